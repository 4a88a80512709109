//! The game's rules: tiles, plans, the one step function, a run with its history, scores.

mod direction;
mod edits;
mod keys;
mod level;
mod look;
mod passage;
mod plan;
mod run;
mod score;
mod state;
mod tile;
mod ways;

#[cfg(test)]
pub mod testing;

pub use direction::{Direction, Pos};
pub use keys::{Keys, Letter};
pub use level::Level;
pub use look::{Prop, Theme};
pub use passage::Passage;
pub use plan::{Grid, MAX_SIDE, Plan};
pub use run::{Change, History, Run};
pub use score::Score;
pub use state::{Blocked, Pickup, State, Stride};
pub use tile::Tile;
pub use ways::Ways;
