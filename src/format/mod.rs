//! Levels as files: RON, contest files and packs, with errors that point into the source.

pub mod contest;
mod diagnostic;
mod disk;
mod look;
pub mod pack;
mod rewrite;
pub mod ron_level;
pub mod route;
mod rows;
mod source;
mod words;
mod write;

#[cfg(test)]
mod tests;

pub use diagnostic::Diagnostic;
pub use disk::{create_file, file_stem, unused_level_path, unwritable, write_atomically, write_new_level};
pub use rewrite::rewrite;
pub use source::{Format, ParsedLevel, Source};
pub use words::{counted, one_line};
pub use write::{contest_case, ron_text};
