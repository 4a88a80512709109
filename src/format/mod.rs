//! Levels as files: RON, contest files and packs, with errors that point into the source.

pub mod contest;
mod diagnostic;
pub mod pack;
pub mod ron_level;
mod rows;
mod source;

#[cfg(test)]
mod tests;

pub use diagnostic::Diagnostic;
pub use source::{Format, ParsedLevel, Source};
