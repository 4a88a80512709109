//! Finds par on a classic level. Every move can be walked back, so only the order of the pick-ups has to be chosen.

mod fallback_route;
mod improve;
mod model;
mod nearest_first;
mod problem;
mod proof;
mod strategy;
mod unlocked;

#[cfg(test)]
mod tests;

pub use model::Parts;
pub use strategy::{Cores, solve};
