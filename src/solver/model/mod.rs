//! A position, shrunk step by step to what a search needs: a maze, its stops, and the legs between them.

mod flood;
mod folding;
mod legs;
mod locks;
mod maze;
mod parts;
mod portals;
mod round_trip;
mod samples;
mod spread;
mod stops;

pub use flood::Flood;
pub use folding::Folded;
pub use legs::{Legs, NO_WAY};
pub use locks::Locks;
pub use maze::{Cell, Maze, STREET};
pub use parts::Parts;
pub use stops::Stops;
