//! A guard, his mark, and the record of what the guards did after a step. `watch.rs` has their rules.

use std::num::NonZeroU16;

use super::{Direction, MOST_GUARDS, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Guard {
    pub at: Pos,
    /// Where he last saw the thief, until he gets there.
    pub mark: Option<Mark>,
}

/// A tile in a guard's row or column, measured from where he stands. It is packed, since every move keeps the marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mark(NonZeroU16);

impl Mark {
    /// Returns `None` for a mark that is no tiles away, since a guard forgets a mark when he reaches it.
    pub fn new(direction: Direction, tiles: i32) -> Option<Self> {
        NonZeroU16::new((tiles as u16) << 2 | direction as u16).filter(|_| tiles > 0).map(Self)
    }

    pub fn direction(self) -> Direction {
        Direction::ALL[usize::from(self.0.get() & 3)]
    }

    pub fn tiles(self) -> i32 {
        (self.0.get() >> 2).into()
    }

    /// The same tile, as it lies after the guard has walked one tile towards it.
    pub fn after_a_step(self) -> Option<Self> {
        Self::new(self.direction(), self.tiles() - 1)
    }

    /// Returns a number for a mark, which is 0 for none and less than `4 * (tiles + 1)`.
    pub fn pack(mark: Option<Self>) -> u16 {
        mark.map_or(0, |mark| mark.0.get())
    }

    pub fn unpack(number: u16) -> Option<Self> {
        NonZeroU16::new(number).map(Self)
    }
}

impl Guard {
    /// The tile that he has marked.
    pub fn goal(self) -> Option<Pos> {
        self.mark.map(|mark| self.at.ahead(mark.direction(), mark.tiles()))
    }
}

/// What a step made of a guard. The rules do not depend on it, but the game shows it and the coach speaks of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reaction {
    /// He has not seen the thief in this step, and has not reached his mark.
    #[default]
    None,
    /// He has seen the thief while he had no mark, or has been called away from the way that he was going.
    Startled,
    /// He has seen the thief whom he was already after.
    Follows,
    /// He has reached his mark, and sees nobody.
    Arrives,
}

/// What one guard did after a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GuardMove {
    pub(super) mark_before: Option<Mark>,
    pub walked: Option<Direction>,
    pub reaction: Reaction,
}

/// What each guard did after a step, in the order of [`State::guards`](super::State::guards).
pub type GuardMoves = [GuardMove; MOST_GUARDS];
