//! Finds better routes by local search on the order of the stops.

pub mod anneal;
mod change;
mod tour;
