//! Reduces a position to what the classic search needs: a maze, its stops, and the legs between them.

mod folding;
mod legs;
mod locks;
mod parts;
mod portals;
mod round_trip;
mod samples;
mod spread;
mod stops;

pub use folding::Folded;
pub use legs::{Legs, NO_WAY};
pub use locks::Locks;
pub use parts::Parts;
pub use stops::Stops;
