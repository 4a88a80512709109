//! The menu screens, such as the title, the town, the settings and the help.

pub mod case_file;
pub mod chapter_end;
pub mod daily;
pub mod ending;
pub mod endless;
pub mod help;
pub mod keys;
pub mod settings;
mod tally;
pub mod title;
pub mod town;
