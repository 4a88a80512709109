//! The designer's tools: a report on a level, edits to a plan, and the generator.

mod generator;
mod greedy;
mod maze;
mod rounds;
mod survey;
mod warnings;
mod worth;

pub use generator::{Difficulty, Generator, generate};
pub use greedy::{GreedyRun, Habit, greedy_steps};
pub use survey::{Report, Survey, report_by};
pub use warnings::{Concern, Warning};
pub use worth::Part;
