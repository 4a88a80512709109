//! Why each document that a run left behind could, or could not, have been taken.

mod gadgets;
mod rooms;
mod wording;

#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BTreeMap;

pub use self::gadgets::{Cause, Turn};
use self::rooms::Rooms;
use super::Meter;
use crate::rules::{Direction, Keys, Letter, Level, Pos, State, Tile};

/// How many rooms may be visited in all to find the keys that are needed, which keeps the worst plans quick.
const PATIENCE: usize = 3_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leftover {
    /// In reading order.
    pub documents: Vec<Pos>,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// Finding these keys is enough, and none of them can be spared. Those held at the start are not named.
    WithKeys(Keys),
    /// The same, where the run found them all. Otherwise only those that it did not find are named.
    WithKeysHeld(Keys),
    /// In reach, on a plan with too many different needs to work them all out.
    WithManyKeys,
    /// Out of reach even with every door open.
    WalledIn,
    /// Every way there passes one of these doors, which nobody can open.
    Locked(Vec<(Letter, KeyFate)>),
    /// It could still have been fetched at the end.
    StillThere,
    // The rest are for levels with gadgets.
    /// Until this move it could have been fetched.
    LostAt(Turn),
    /// A route can take it, but no route takes more documents than this run did.
    Instead,
    /// No route takes it and ends on the street.
    NoWayBack,
    /// The plan is too large to work it out.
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

    /// Whether the reason says no more than that it was lost, or not fetched.
    pub fn is_a_matter_of_when(&self) -> bool {
        matches!(self.reason, Reason::StillThere | Reason::LostAt(_))
    }

    /// The move that lost it for good.
    pub fn turn(&self) -> Option<Turn> {
        if let Reason::LostAt(turn) = self.reason { Some(turn) } else { None }
    }

    pub fn sentence(&self) -> String {
        wording::sentence(self.documents.len(), &self.reason)
    }
}

/// Every document that a run leaves behind, grouped by reason. `has_most` says that no route takes more than it does.
pub async fn explain_leftovers(level: &Level, moves: &[Direction], has_most: bool, meter: &Meter) -> Vec<Leftover> {
    let mut end = State::start(level);
    let strides = end.walk(&level.plan, moves.iter().copied());
    if level.plan.has_gadgets() {
        gadgets::leftovers(level, &strides, &end, has_most, meter).await
    } else {
        leftovers(level, &end)
    }
}

fn left_behind(level: &Level, state: &State) -> Vec<Pos> {
    let is_left = |&(pos, tile): &(Pos, Tile)| tile.is_document() && !state.has_used(pos);
    level.plan.tiles().filter(is_left).map(|(pos, _)| pos).collect()
}

/// Those in reach first, then larger groups first.
fn grouped<'a>(documents: impl Iterator<Item = (Pos, &'a Reason)>) -> Vec<Leftover> {
    let mut groups: BTreeMap<&Reason, Vec<Pos>> = BTreeMap::new();
    documents.for_each(|(pos, reason)| groups.entry(reason).or_default().push(pos));
    let mut leftovers: Vec<_> =
        groups.into_iter().map(|(reason, documents)| Leftover { documents, reason: reason.clone() }).collect();
    // A loss for good goes by when it happened, since the earliest is the one to play on from.
    leftovers.sort_by_key(|it| {
        (!it.is_in_reach(), it.turn().map_or(usize::MAX, |turn| turn.index), Reverse(it.documents.len()))
    });
    leftovers
}

/// As if gadgets were floor.
fn leftovers(level: &Level, state: &State) -> Vec<Leftover> {
    let documents = left_behind(level, state);
    if documents.is_empty() {
        return Vec::new();
    }
    let rooms = Rooms::new(level);
    let mut wanted: Vec<usize> = documents.iter().map(|&pos| rooms.at(pos)).collect();
    wanted.sort_unstable();
    wanted.dedup();

    let (reach, unlocked) = (rooms.fill(Keys::NONE, Keys::ALL), rooms.fill(Keys::ALL, Keys::ALL));
    let mut reasons = vec![Reason::WalledIn; rooms.len()];
    let (in_reach, out_of_reach): (Vec<_>, Vec<_>) = wanted.into_iter().partition(|&room| reach.includes[room]);
    explain_needs(&rooms, in_reach, reach.keys, state.keys(), &mut reasons);
    let barriers = rooms.barriers(&reach);
    let mut fates = [None; Letter::COUNT];
    for room in out_of_reach.into_iter().filter(|&room| unlocked.includes[room]) {
        let doors = barriers[room]
            .iter()
            .map(|letter| (letter, *fates[letter.index()].get_or_insert_with(|| fate(&rooms, letter, unlocked.keys))));
        reasons[room] = Reason::Locked(doors.collect());
    }

    grouped(documents.into_iter().map(|pos| (pos, &reasons[rooms.at(pos)])))
}

/// Tries to do without each letter in turn. Rooms that agree so far share the next trial.
fn explain_needs(rooms: &Rooms, wanted: Vec<usize>, found: Keys, held: Keys, reasons: &mut [Reason]) {
    let (mut patience, unlocked) = (PATIENCE, rooms.fill(held, held));
    let mut groups = vec![(wanted, found & rooms.doors, Keys::NONE)];
    while let Some((group, allowed, needed)) = groups.pop() {
        // Keys that the player never found go first, so that the answer names those in hand where it can.
        let untried = (allowed - needed).iter().min_by_key(|&letter| held.has(letter));
        match untried {
            _ if group.is_empty() => {}
            None => {
                let is_held = !allowed.is_empty() && (allowed - held).is_empty();
                let reason = if is_held { Reason::WithKeysHeld(allowed) } else { Reason::WithKeys(allowed - held) };
                group.into_iter().for_each(|room| reasons[room] = reason.clone());
            }
            Some(_) if patience == 0 => group.into_iter().for_each(|room| {
                reasons[room] = if unlocked.includes[room] { Reason::StillThere } else { Reason::WithManyKeys };
            }),
            Some(letter) => {
                let fill = rooms.fill(Keys::NONE, allowed.without(letter));
                patience = patience.saturating_sub(fill.visited + rooms.len() / 32);
                let (spared, stuck) = group.into_iter().partition(|&room| fill.includes[room]);
                groups.push((stuck, allowed, needed.with(letter)));
                groups.push((spared, allowed.without(letter) & fill.keys, needed));
            }
        }
    }
}

fn fate(rooms: &Rooms, letter: Letter, not_walled_in: Keys) -> KeyFate {
    let others = Keys::ALL.without(letter);
    if !rooms.keys.has(letter) {
        KeyFate::Absent
    } else if !not_walled_in.has(letter) {
        KeyFate::WalledIn
    } else if rooms.fill(others, others).keys.has(letter) {
        KeyFate::LockedAway
    } else {
        KeyFate::BehindOwnDoor
    }
}
