//! The designer's tools: a report on a level, edits to a plan, and the generator.

mod draft;
mod generator;
mod greedy;
mod level_file;
mod rounds;
pub mod shapes;
mod survey;
mod warnings;
mod worth;

pub use draft::Draft;
pub use generator::{Difficulty, Recipe, generator};
pub use greedy::{GreedyRun, Habit};
#[cfg(test)]
pub use greedy::{greedy_moves, greedy_steps};
pub use level_file::{LevelFile, SaveError};
pub use survey::{Report, Survey, report_by};
pub use warnings::{Concern, Warning};
pub use worth::Part;
