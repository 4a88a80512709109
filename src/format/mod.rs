//! Levels as files: RON, bare plans, contest files, packs and links, with errors that point into the source.

mod bare;
pub mod contest;
mod diagnostic;
mod follow;
mod gather;
pub mod link;
mod look;
mod message;
mod new_file;
pub mod pack;
mod rewrite;
mod ron_errors;
mod ron_level;
mod ron_pack;
mod ron_tokens;
pub mod route;
mod rows;
mod source;
mod words;
mod write;

#[cfg(test)]
mod pasted_tests;
#[cfg(test)]
mod tests;

pub use diagnostic::Diagnostic;
pub use follow::{follow_level, numbered_name, without_numbered_name};
pub use gather::{as_ron, cargo_of, gather};
pub use new_file::{file_stem, unused_level_path, unwritable, write_level_once, write_new_level};
pub use rewrite::{PackEdit, edit_pack, rewrite};
pub use source::{Format, MAX_BYTES, ParsedLevel, Source};
pub use words::{abridged, counted, one_line};
pub use write::{contest_case, pack_text, ron_text};
