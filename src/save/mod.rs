//! Progress and settings as versioned RON, over a storage that is passed in.

mod files;
mod level_id;
mod progress;
mod settings;
mod storage;
mod version;

#[cfg(test)]
mod tests;

pub use files::Saves;
pub use level_id::LevelId;
pub use progress::{Bookmark, Origin, Record};
pub use settings::{Repeat, Settings, ShowPar, TextSize};
pub use storage::{Folder, Memory, Storage, home};
