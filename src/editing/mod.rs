//! The editor's logic, without its screen: a draft with undo, the pen, the ways to reshape a level, and its file.

mod draft;
mod level_file;
mod open_level;
mod pack;
mod pen;
pub mod reshape;
pub mod shapes;
mod solution;

pub use draft::Draft;
pub use level_file::{DiskChange, Histories, LevelFile, Renames, SaveError};
pub use open_level::OpenLevel;
pub use pack::{Arrangement, PackDraft, Spot};
pub use pen::{Pen, SizeLimit, Tool};
