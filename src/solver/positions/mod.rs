//! The search over whole positions, which suits any level, and the two spaces (models of a level) that it runs in.

mod flags;
mod frontier;
mod graph;
mod plain;
mod space;
mod sweep;

pub use self::frontier::{Frontier, is_same};
use self::graph::Graph;
use self::plain::Plain;
pub use self::space::{Goal, OUTSIDE, Space, TooLarge};
pub use self::sweep::{SMALL_SWEEP_BYTES, Sweep};
use crate::effort::Meter;
use crate::rules::{Kind, Level, State};

/// The fastest space that is right for a level of this `kind`.
pub async fn space<'a>(
    kind: Kind,
    level: &'a Level,
    from: &'a State,
    goal: Goal,
    meter: &Meter,
) -> Result<Box<dyn Space + 'a>, TooLarge> {
    Ok(match kind {
        Kind::Classic | Kind::StaticGadgets => Box::new(Graph::new(level, from, goal, meter).await?),
        Kind::Other => Box::new(Plain::new(level, from, goal, meter).await),
    })
}
