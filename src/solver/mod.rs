//! What can be taken from a level, and in how few steps. `docs/solver.md` explains the method.

mod effort;
mod greedy;
mod improve;
mod leftovers;
mod model;
mod problem;
mod proof;
mod reach;
mod record;
mod review;
mod search;
mod strategy;
mod unlocked;

#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use effort::WORK_PER_MS;
pub use leftovers::{Leftover, leftovers};
pub use model::{Maze, STREET};
pub use reach::{Reach, most_documents};
pub use review::{Losses, Review, Stretch};
#[cfg(test)]
pub use search::par_within;
pub use search::{Search, Solution, par_by};
