//! The solver finds how many documents a level allows, and in how few steps. `docs/solver.md` explains the methods.
//!
//! | Question | Ask |
//! |---|---|
//! | What is the best route from here? | [`Search`], or [`par_by`] from the start |
//! | What is the best score towards some [`Goal`]? | [`best_score`] |
//! | How does a player fare who takes only shortest ways? | [`planner`] |
//! | How many orders of pick-ups make par? | [`count_orders`] |
//! | How hard is it to make par? | [`bits`] |
//! | What are the short routes of a level with guards like? | [`best_score_within`], [`dawdling_at_par`] |
//! | What can be walked to, if gadgets are floor? | [`Reach`], and [`Maze`] for the plan as a graph |

mod best;
mod bits;
mod classic;
mod flood;
mod goals;
mod irreversible;
mod maze;
mod orders;
mod planner;
mod positions;
mod reach;
mod replay;
mod search;
mod short_routes;

#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

pub use best::Solution;
pub use bits::{Bits, bits};
pub use goals::{best_score, is_shut_in, positions_kept};
pub use irreversible::safe_part;
pub use maze::{Maze, STREET};
pub use orders::{OrderCounts, Route, count_orders};
pub use planner::{Foresight, dead_end, planner};
pub use positions::{Goal, TooLarge};
pub use reach::{Reach, most_documents};
pub use search::{Search, most_documents_by, par_before, par_by};
pub use short_routes::{Dawdling, Limits, best_score_within, dawdling_at_par};
#[cfg(test)]
pub use testing::par_within;
