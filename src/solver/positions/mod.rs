//! The search over whole positions, which suits any level, and the spaces (models of a level) that it runs in.

mod flags;
mod frontier;
mod graph;
mod guarded;
mod plain;
mod regions;
mod space;
mod sweep;

pub use self::frontier::{Frontier, is_same};
pub use self::graph::Graph;
use self::guarded::Guarded;
use self::plain::Plain;
pub use self::regions::Regions;
pub use self::space::{Goal, OUTSIDE, Space, TooLarge};
pub use self::sweep::{SMALL_SWEEP_BYTES, Sweep};
use crate::effort::Meter;
use crate::rules::{Kind, Level, State};

/// A space, whose kind can still be told. The methods for large plans work only on a graph.
pub enum AnySpace<'a> {
    Graph(Box<Graph<'a>>),
    Guarded(Box<Guarded<'a>>),
    Plain(Box<Plain<'a>>),
}

impl AnySpace<'_> {
    /// Whether going from one position to the next is an *event*: something is picked up or worked, or a guard stirs.
    pub fn is_event(&self, from: &[u64], to: &[u64]) -> bool {
        match self {
            Self::Graph(graph) => graph.is_event(from, to),
            Self::Guarded(guarded) => guarded.is_event(from, to),
            Self::Plain(plain) => plain.is_event(from, to),
        }
    }
}

impl<'a> std::ops::Deref for AnySpace<'a> {
    type Target = dyn Space + 'a;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Graph(graph) => &**graph,
            Self::Guarded(guarded) => &**guarded,
            Self::Plain(plain) => &**plain,
        }
    }
}

/// The fastest space that is right for a level of this `kind`.
pub async fn space<'a>(
    kind: Kind,
    level: &'a Level,
    from: &'a State,
    goal: Goal,
    meter: &Meter,
) -> Result<AnySpace<'a>, TooLarge> {
    Ok(match kind {
        Kind::Classic | Kind::StaticGadgets => AnySpace::Graph(Graph::new(level, from, goal, meter).await?.into()),
        Kind::Guarded if goal != Goal::ParWithoutFiddling => {
            AnySpace::Guarded(Guarded::new(level, from, goal, meter).await.into())
        }
        Kind::Guarded | Kind::Other => AnySpace::Plain(Plain::new(level, from, goal, meter).await.into()),
    })
}
