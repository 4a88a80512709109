//! Tools for level designers: the report on a level, suggested changes, and the level generators.

mod advice;
mod curve;
mod generator;
mod greedy;
mod overlay;
mod players;
mod report;
mod report_builder;
mod rounds;
mod solution_check;
mod survey;
mod untouched;
mod warnings;
mod worth;

pub use advice::{Advice, Aim, Steering, Suggestion, suggest};
pub use curve::{Curve, Placing};
pub use generator::{Difficulty, Recipe, Variety, generator};
pub use greedy::{PlayerKind, PlayerRun};
#[cfg(test)]
pub use greedy::{greedy_moves, greedy_steps};
pub use overlay::ReportOverlay;
pub use players::runs_within;
pub use report::Report;
pub use report_builder::{Depth, ReportBuilder, TimedReport};
pub use solution_check::SolutionCheck;
pub use survey::{Figures, survey};
pub use warnings::{Concern, Warning};
pub use worth::Part;
