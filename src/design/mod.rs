//! The designer's tools: a report on a level, edits to a plan, and the generator.

mod greedy;
mod maze;
mod rounds;

pub use greedy::{GreedyRun, Habit, greedy_steps};
