//! The menu screens, such as the title, the level select, the settings and the help.

pub mod chapter_end;
pub mod daily;
pub mod ending;
pub mod endless;
pub mod help;
pub mod keys;
pub mod levels;
pub mod settings;
mod tally;
pub mod title;
