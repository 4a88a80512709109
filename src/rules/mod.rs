//! The game's rules: tiles, floor plans, the step function that makes a move, runs with undo history, and scores.

mod direction;
mod edits;
mod guard;
mod keys;
mod kind;
mod level;
mod look;
mod loot;
mod packer;
mod passage;
mod plan;
mod routes_to_goal;
mod run;
mod score;
mod state;
mod tile;
mod watch;
mod yards;

#[cfg(test)]
pub mod testing;

pub use direction::{Direction, Pos};
pub use guard::{Guard, GuardMove, GuardMoves, Mark, Reaction};
pub use keys::{Keys, Letter};
pub use kind::Kind;
pub use level::Level;
pub use look::{Prop, Theme};
pub use packer::StatePacker;
pub use passage::Passage;
pub use plan::{Grid, MAX_SIDE, MOST_GUARDS, Plan};
pub use routes_to_goal::RoutesToGoal;
pub use run::{Change, History, Run};
pub use score::Score;
pub use state::{Blocked, Pickup, State, Stride};
pub use tile::Tile;
pub use yards::yards;
