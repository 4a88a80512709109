//! The designer's tools: a report on a level, edits to a plan, and the generator.

mod advice;
mod claim;
mod draft;
mod generator;
mod greedy;
mod level_file;
mod report;
pub mod reshape;
mod rounds;
pub mod shapes;
mod solution;
mod survey;
mod untouched;
mod warnings;
mod worth;
mod yards;

pub use advice::{Advice, Adviser, Suggestion};
pub use claim::Claim;
pub use draft::Draft;
pub use generator::{Difficulty, Recipe, generator};
pub use greedy::{GreedyRun, Habit};
#[cfg(test)]
pub use greedy::{greedy_moves, greedy_steps};
pub use level_file::{Histories, LevelFile, Outside, Renames, SaveError};
pub use report::Report;
pub use survey::{Depth, Survey, report_by};
pub use warnings::{Concern, Warning};
pub use worth::Part;
pub use yards::yards;
