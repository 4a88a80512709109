//! What can be taken from a level, and in how few steps.

mod reach;

pub use reach::{Reach, most_documents};
