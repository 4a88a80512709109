//! The coach puts what the solver knows in a player's words: hints, the review of a run, and why documents were left.

mod errand;
mod hint;
mod leftovers;
mod review;

pub use hint::{Detail, Hint};
pub use leftovers::{Leftover, explain_leftovers};
pub use review::{Loss, Losses, REVIEW_MS, review};
