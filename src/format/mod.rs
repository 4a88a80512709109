//! Levels as files: RON, contest files and packs, with errors that point into the source.

pub mod contest;
mod diagnostic;
pub mod pack;
mod rewrite;
pub mod ron_level;
pub mod route;
mod rows;
mod source;
mod write;

#[cfg(test)]
mod tests;

pub use diagnostic::Diagnostic;
pub use rewrite::rewrite;
pub use source::{Format, ParsedLevel, Source};
pub use write::{contest_case, ron_text};
