//! The `Space` trait is all that the search knows of a level: its start, what follows a position, and when to stop.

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
    Par,
    /// The search is for par by a thief who never steps off a switch and back onto it over floor alone.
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
pub struct Link {
    pub steps: u32,
    /// The number of the place where the link ends.
    pub place: usize,
    /// Whether the link ends by taking a document, a pick or a new key.
    pub picks_up: bool,
}

pub type FutureMoves<'a> = Pin<Box<dyn Future<Output = Option<Vec<Direction>>> + Send + 'a>>;

/// The positions of one level, each packed into the same number of words. Counts leave out what came before the start.
pub trait Space: Send + Sync {
    fn start(&self) -> &[u64];

    /// Builds each successor of `from` in `next` and passes it to `found`. Returns any extra work to be counted.
    fn successors(&self, from: &[u64], next: &mut [u64], found: &mut dyn FnMut(&[u64], Link)) -> usize;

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

    /// The moves that lead through these positions in turn, from the start.
    fn moves<'a>(&'a self, path: Vec<&'a [u64]>, meter: &'a Meter) -> FutureMoves<'a>;

    /// Whether some position that `is_reached` can do all that this one can. The position is left as it was.
    fn is_outdone(&self, _position: &mut [u64], _is_reached: &mut dyn FnMut(&[u64]) -> bool) -> bool {
        false
    }
}
