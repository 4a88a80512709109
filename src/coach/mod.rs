//! The coach puts what the solver knows in a player's words: hints, blunders, the review of a run, and leftovers.

mod blunder;
mod consequence;
mod errand;
mod harm;
mod hint;
mod leftovers;
mod review;

pub use blunder::{Blunder, what_lost_a_document, what_shut_in};
pub use consequence::Reason;
pub use hint::{Detail, Hint};
pub use leftovers::{Leftover, explain_leftovers};
pub use review::{Loss, Losses, REVIEW_MS, review};
