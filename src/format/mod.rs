//! Reads and writes levels as text: RON, bare plans, contest files, packs and links. Errors point into the text.

mod bare;
pub mod contest;
mod diagnostic;
mod follow;
mod gather;
mod levels;
pub mod link;
mod look;
mod message;
mod new_file;
mod open;
pub mod outline;
pub mod pack;
mod parsed;
mod rewrite;
mod ron_errors;
mod ron_level;
mod ron_pack;
mod ron_tokens;
pub mod route;
mod rows;
mod source;
mod story;
mod words;
mod write;

#[cfg(test)]
mod pasted_tests;
#[cfg(test)]
mod tests;

pub use diagnostic::Diagnostic;
pub use follow::{follow_level, numbered_name, without_numbered_name};
pub use gather::{as_ron, gather, payload_of};
pub use new_file::{file_stem, unused_level_path, unused_path, unwritable, write_level_once, write_new_level};
#[cfg(test)]
pub use open::MAX_BYTES;
pub use open::check_size;
pub use parsed::ParsedLevel;
pub use rewrite::{PackEdit, edit_pack, rewrite};
pub use source::{Format, Source};
pub use story::Story;
pub use words::{abridged, capitalised, counted, one_line, sentence};
pub use write::{contest_case, pack_text, ron_text};
