//! Tools for level designers: the report on a level, suggested changes, and the level generators.

mod advice;
mod generator;
mod greedy;
mod overlay;
mod players;
mod report;
mod report_builder;
mod rounds;
mod solution_check;
mod untouched;
mod warnings;
mod worth;

pub use advice::{Advice, Suggestion, suggest};
pub use generator::{Difficulty, Recipe, Variety, generator};
pub use greedy::{PlayerKind, PlayerRun};
#[cfg(test)]
pub use greedy::{greedy_moves, greedy_steps};
pub use overlay::ReportOverlay;
pub use report::Report;
pub use report_builder::{Depth, ReportBuilder, TimedReport};
pub use solution_check::SolutionCheck;
pub use warnings::{Concern, Warning};
pub use worth::Part;
