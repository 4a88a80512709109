//! Explains why each document that a run left behind could, or could not, have been taken.

mod locks;
mod lost;
mod wording;

#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BTreeMap;

pub use self::lost::{Cause, Turn};
use crate::effort::Meter;
use crate::format::capitalised;
use crate::rules::{Direction, Keys, Letter, Level, Pos, State};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leftover {
    /// The documents that share this reason, in reading order.
    pub documents: Vec<Pos>,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// Finding these keys is enough, and none can be spared. Keys that the run already holds are not named.
    WithKeys(Keys),
    /// These keys are enough and none can be spared, and the run found them all.
    WithKeysHeld(Keys),
    /// The document is in reach, but the plan has too many different key sets to work out which it needs.
    WithManyKeys,
    /// The document is out of reach even with every door open.
    WalledIn,
    /// Every way there passes one of these doors, which nobody can open.
    Locked(Vec<(Letter, KeyFate)>),
    /// The document could still have been fetched at the end of the run.
    StillThere,
    // The remaining reasons arise only on levels with gadgets.
    /// The document could have been fetched until this move.
    LostAt(Turn),
    /// A route can take the document, but only in place of another, since this run has most documents.
    Instead,
    /// No route takes the document and ends on the street.
    NoWayBack,
    /// The search ran out of work or memory before it could tell.
    Unsettled,
}

/// Why no key of some letter can be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum KeyFate {
    Absent,
    WalledIn,
    BehindOwnDoor,
    LockedAway,
}

impl Leftover {
    pub fn is_in_reach(&self) -> bool {
        matches!(
            self.reason,
            Reason::WithKeys(_)
                | Reason::WithKeysHeld(_)
                | Reason::WithManyKeys
                | Reason::StillThere
                | Reason::LostAt(_)
        )
    }

    pub fn is_out_of_anyones_reach(&self) -> bool {
        matches!(self.reason, Reason::WalledIn | Reason::Locked(_) | Reason::NoWayBack)
    }

    /// Whether the reason says only that the document was lost or not fetched, which a review also tells.
    pub fn is_a_matter_of_when(&self) -> bool {
        matches!(self.reason, Reason::StillThere | Reason::LostAt(_))
    }

    pub fn turn(&self) -> Option<Turn> {
        if let Reason::LostAt(turn) = self.reason { Some(turn) } else { None }
    }

    pub fn sentence(&self) -> String {
        capitalised(&self.words())
    }

    /// The sentence without its capital.
    pub fn words(&self) -> String {
        wording::words(self.documents.len(), &self.reason)
    }
}

/// Every document that a run leaves behind, grouped by reason. `has_most` says that no route takes more than it does.
pub async fn explain_leftovers(level: &Level, moves: &[Direction], has_most: bool, meter: &Meter) -> Vec<Leftover> {
    let mut end = State::start(level);
    let strides = end.walk(&level.plan, moves.iter().copied());
    let left = level.plan.tiles().filter(|&(pos, tile)| tile.is_document() && !end.has_used(pos)).map(|(pos, _)| pos);
    let mut reasons = locks::explain(level, left.collect(), end.keys(), meter).await;
    if !level.plan.is_classic() {
        lost::explain(level, &strides, &end, has_most, &mut reasons, meter).await;
    }

    let mut groups: BTreeMap<Reason, Vec<Pos>> = BTreeMap::new();
    for (pos, reason) in reasons {
        groups.entry(reason).or_default().push(pos);
    }
    let mut leftovers: Vec<_> = groups.into_iter().map(|(reason, documents)| Leftover { documents, reason }).collect();
    // Groups in reach come first. Lost ones are sorted by move, since the earliest is the one to play on from.
    leftovers.sort_by_key(|it| {
        (!it.is_in_reach(), it.turn().map_or(usize::MAX, |turn| turn.index), Reverse(it.documents.len()))
    });
    leftovers
}
