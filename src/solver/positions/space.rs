//! The `Space` trait is all that the search for the best escape knows of a level.
//!
//! A *position* is all that can change in play: where the thief stands, what is taken, and what is open. A *place* is a
//! tile on which the search lets the thief stand. A space numbers its places, and says which positions follow which.

use std::pin::Pin;

use crate::effort::Meter;
use crate::rules::{Direction, Pos};

/// The number of the place that stands for the whole street, where moves are free.
pub const OUTSIDE: usize = 0;

/// A search ran out of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge;

/// What a search is after. A space may treat whatever has no bearing on that as floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The search is for the most documents that can be taken out, in the fewest steps.
    Par,
    /// The search is for par by a thief who never steps off a switch and straight back on. The generator rejects a
    /// level that needs that trick.
    ParWithoutFiddling,
    /// The search is for par, and reports every pick-up, whether or not it is useful.
    EveryPickup,
    Document(Pos),
    WayOut,
}

impl Goal {
    /// Whether a document that lies `at` this place counts.
    pub fn counts(self, at: Pos) -> bool {
        if let Self::Document(wanted) = self { at == wanted } else { self != Self::WayOut }
    }
}

/// How one position follows from another.
#[derive(Clone, Copy)]
pub struct Transition {
    pub steps: u32,
    /// The number of the place where the transition ends.
    pub place: usize,
    /// Whether the transition ends by taking a document, a pick or a new key.
    pub picks_up: bool,
}

/// Tells whether the search has reached a position.
pub type IsReached<'a> = dyn FnMut(&[u64]) -> bool + 'a;

pub type FutureMoves<'a> = Pin<Box<dyn Future<Output = Option<Vec<Direction>>> + Send + 'a>>;

/// The positions of one level, each packed into the same number of `u64`s.
///
/// The start may lie in the middle of a run. Documents and pick-ups are counted from there on.
pub trait Space: Send + Sync {
    fn start(&self) -> &[u64];

    /// Builds each successor of `from` in `next` and passes it to `found`. Returns any work beyond that, in the
    /// units of a [`Meter`].
    fn successors(&self, from: &[u64], next: &mut [u64], found: &mut dyn FnMut(&[u64], Transition)) -> usize;

    /// The number of the place where the thief stands. A position is an escape if that is [`OUTSIDE`].
    fn place(&self, position: &[u64]) -> usize;

    /// Where each place lies, by its number.
    fn places(&self) -> &[Pos];

    /// How many of the documents that count have been taken.
    fn documents(&self, position: &[u64]) -> u32;

    /// How many documents, picks and new keys have been taken.
    fn pickups(&self, position: &[u64]) -> u32;

    /// An upper bound on the documents of any escape. The search ends at the first escape that has as many.
    fn most_documents(&self) -> u32;

    /// A lower bound on the steps from this position to an escape with [`Self::most_documents`].
    fn least_steps_left(&self, _position: &[u64]) -> u32 {
        0
    }

    /// The moves that lead through these positions in turn, from the start.
    fn moves<'a>(&'a self, path: Vec<&'a [u64]>, meter: &'a Meter) -> FutureMoves<'a>;

    /// Whether this position can be skipped, because the search has reached another that can make all of its moves.
    /// The position is left as it was.
    fn is_outdone(&self, _position: &mut [u64], _is_reached: &mut IsReached) -> bool {
        false
    }
}
