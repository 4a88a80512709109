//! Saves the player's records, runs, drafts and settings as versioned RON files, in a [`Storage`] that is passed in.

mod backup;
mod dailies;
mod drafts;
mod files;
mod habits;
mod level_id;
mod pars;
mod progress;
mod runs;
mod settings;
mod sightings;
mod storage;
mod version;
mod watched;

#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod two_games_tests;

pub use backup::{BackupFile, Imported, is_backup};
pub use dailies::Dailies;
pub use drafts::{AbandonedDraft, OwnDraft};
pub use files::Saves;
pub use habits::{Habits, Lesson};
pub use level_id::LevelId;
pub use pars::KnownPar;
pub use progress::{Bookmark, Origin, Record};
pub use settings::{Repeat, Settings, ShowPar, TextSize};
pub use storage::{Folder, Memory, Storage, usual_storage};
