//! Why each document that a run left behind could, or could not, have been taken.

mod rooms;
mod wording;

#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use self::rooms::Rooms;
use crate::rules::{Keys, Letter, Level, Pos, State, Tile};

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
    /// In reach, on a plan with too many different needs to work them all out.
    WithManyKeys,
    /// Out of reach even with every door open.
    WalledIn,
    /// Every way there passes one of these doors, which nobody can open.
    Locked(Vec<(Letter, KeyFate)>),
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
        matches!(self.reason, Reason::WithKeys(_) | Reason::WithManyKeys)
    }

    pub fn sentence(&self) -> String {
        wording::sentence(self.documents.len(), &self.reason)
    }
}

/// Every document that `state` has not taken, grouped by reason: those in reach first, then larger groups first.
pub fn leftovers(level: &Level, state: &State) -> Vec<Leftover> {
    let is_left = |&(pos, tile): &(Pos, Tile)| tile == Tile::Document && !state.has_taken(pos);
    let documents: Vec<Pos> = level.plan.tiles().filter(is_left).map(|(pos, _)| pos).collect();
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

    let mut groups: BTreeMap<&Reason, Vec<Pos>> = BTreeMap::new();
    documents.into_iter().for_each(|pos| groups.entry(&reasons[rooms.at(pos)]).or_default().push(pos));
    let mut leftovers: Vec<_> =
        groups.into_iter().map(|(reason, documents)| Leftover { documents, reason: reason.clone() }).collect();
    leftovers.sort_by_key(|leftover| Reverse((leftover.is_in_reach(), leftover.documents.len())));
    leftovers
}

/// Tries to do without each letter in turn. Rooms that agree so far share the next trial.
fn explain_needs(rooms: &Rooms, wanted: Vec<usize>, found: Keys, held: Keys, reasons: &mut [Reason]) {
    let mut patience = PATIENCE;
    let mut groups = vec![(wanted, found & rooms.doors, Keys::NONE)];
    while let Some((group, allowed, needed)) = groups.pop() {
        // Keys that the player never found go first, so that the answer names those in hand where it can.
        let untried = (allowed - needed).iter().min_by_key(|&letter| held.has(letter));
        match untried {
            _ if group.is_empty() => {}
            None => group.into_iter().for_each(|room| reasons[room] = Reason::WithKeys(allowed)),
            Some(_) if patience == 0 => group.into_iter().for_each(|room| reasons[room] = Reason::WithManyKeys),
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
