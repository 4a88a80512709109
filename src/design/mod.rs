//! Tools for level designers: the report on a level, suggested changes, and the level generators.

mod advice;
mod claim;
mod exhibit;
mod generator;
mod greedy;
mod players;
mod report;
mod rounds;
mod survey;
mod untouched;
mod warnings;
mod worth;
mod yards;

pub use advice::{Advice, Suggestion, suggest};
pub use claim::Claim;
pub use exhibit::Exhibit;
pub use generator::{Difficulty, Recipe, generator};
pub use greedy::{Habit, PlayerRun};
#[cfg(test)]
pub use greedy::{greedy_moves, greedy_steps};
pub use report::Report;
pub use survey::{Depth, Survey, report_by};
pub use warnings::{Concern, Warning};
pub use worth::Part;
pub use yards::yards;
