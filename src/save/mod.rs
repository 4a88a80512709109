//! Progress and settings as versioned RON, over a storage that is passed in.

mod backup;
mod dailies;
mod drafts;
mod files;
mod level_id;
mod progress;
mod runs;
mod settings;
mod storage;
mod version;

#[cfg(test)]
mod tests;

pub use backup::is_backup;
pub use dailies::Dailies;
pub use drafts::KeptDraft;
pub use files::Saves;
pub use level_id::LevelId;
pub use progress::{Bookmark, Origin, Record};
pub use settings::{Repeat, Settings, ShowPar, TextSize};
pub use storage::{Folder, Memory, Storage, usual_storage};
