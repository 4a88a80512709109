//! What can be taken from a level, and in how few steps. `docs/solver.md` explains the method.

mod effort;
mod gadgets;
mod greedy;
mod improve;
mod leftovers;
mod model;
mod patrol;
mod plain;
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

#[cfg(test)]
pub use effort::unbroken;
pub use effort::{Meter, Pending, Shared, WORK_PER_MS};
pub use gadgets::{
    Foresight, Goal, Orders, Ranking, Route, TooLarge, best_score, planner, positions_kept, without_risk,
};
pub use leftovers::{Leftover, explain_leftovers};
pub use model::{Maze, STREET};
pub use plain::search_plainly;
pub use reach::{Reach, most_documents};
pub use review::{Loss, Losses, REVIEW_MS, Review};
#[cfg(test)]
pub use search::par_within;
pub use search::{Search, Solution, most_documents_by, par_before, par_by};
