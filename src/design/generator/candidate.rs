//! The doorways, locks, keys and documents of a generated classic level, which the search changes one at a time.

use super::building::{Building, distance};
use super::dice::Dice;
use super::difficulty::Requirements;
use super::doorways::{Doorway, Doorways};
use super::layout::OUTSIDE;
use crate::rules::{Keys, Letter, Level, Pos, Tile};

/// Letters whose two cases are easy to tell apart, and which are drawn in different colours.
const LETTERS: &str = "abdefgh";
const ITEMS_APART: i32 = 4;
/// The least distance from a key to its door, because a key beside its door asks nothing of the player.
const KEY_FROM_DOOR: i32 = 6;
const MOST_DOORS_A_LOCK: usize = 3;
/// A room further than this from every item is in a wing that nobody needs.
const FURTHEST_ROOM: i32 = 6;

#[derive(Clone, Copy)]
struct Item {
    /// The lock that this item opens, or `None` if it is a document.
    key: Option<usize>,
    room: usize,
    at: Pos,
}

#[derive(Clone)]
pub struct ClassicCandidate {
    doorways: Doorways,
    items: Vec<Item>,
    /// The letter of each lock. Locks are numbered from 1, so lock `n` has `letters[n - 1]`.
    letters: Vec<Letter>,
}

impl ClassicCandidate {
    /// Makes a candidate with each key behind the lock before its own. Returns `None` if the building has too few
    /// rooms.
    pub fn new(building: &Building, requirements: &Requirements, dice: &mut Dice) -> Option<Self> {
        let doorways = Doorways::new(building, requirements, dice)?;
        let mut letters: Vec<_> = LETTERS.chars().filter_map(Letter::new).collect();
        dice.shuffle(&mut letters);
        let (locks, spare_lock) = (doorways.locks, doorways.spare_lock);
        let mut candidate = Self { doorways, items: Vec::new(), letters };
        for lock in 1..=locks {
            candidate.place(building, Some(lock), |ward| ward == lock - 1, dice)?;
        }
        candidate.place(building, None, |ward| ward == locks, dice)?;
        if let Some(lock) = spare_lock {
            candidate.place(building, Some(lock), |_| true, dice)?;
        }
        for _ in 1..dice.within(requirements.documents.clone()) {
            candidate.place(building, None, |_| true, dice)?;
        }
        Some(candidate)
    }

    /// Returns a copy with an item or a doorway moved, or two items swapped, or `None` if that spoils the candidate.
    pub fn varied(&self, building: &Building, dice: &mut Dice) -> Option<Self> {
        let mut candidate = self.clone();
        let index = dice.below(candidate.items.len());
        match dice.below(10) {
            0..5 => {
                let item = candidate.items.swap_remove(index);
                candidate.place(building, item.key, |_| true, dice)?;
            }
            5..7 => {
                let (key, other) = (candidate.items[index].key, dice.below(candidate.items.len()));
                candidate.items[index].key = Some(candidate.items[other].key).filter(|&other| other != key)?;
                candidate.items[other].key = key;
            }
            7 => candidate.doorways.slide_one(building, dice)?,
            _ => candidate.doorways.move_one(building, dice)?,
        }
        let is_worth_opening = |lock| candidate.items.iter().any(|item| candidate.doorways.wards[item.room] == lock);
        let is_tidy = candidate.items.iter().all(|item| !candidate.is_by_doorway(item.at));
        (is_tidy && (1..=candidate.doorways.locks).all(is_worth_opening)).then_some(candidate)
    }

    fn place(
        &mut self,
        building: &Building,
        key: Option<usize>,
        is_wanted: impl Fn(usize) -> bool,
        dice: &mut Dice,
    ) -> Option<()> {
        let room = dice.pick_from((OUTSIDE + 1..building.rooms.len()).filter(|&room| {
            let ward = self.doorways.wards[room];
            let held = self.items.iter().filter(|item| item.room == room).count();
            ward <= self.doorways.locks && is_wanted(ward) && held < building.rooms[room].capacity
        }))?;
        let is_free = |&at: &Pos| self.items.iter().all(|item| item.at != at) && !self.is_by_doorway(at);
        let at = dice.pick_from(building.rooms[room].spots.iter().copied().filter(is_free))?;
        self.items.push(Item { key, room, at });
        Some(())
    }

    fn is_by_doorway(&self, pos: Pos) -> bool {
        self.doorways.all.iter().any(|doorway| distance(doorway.at, pos) == 1)
    }

    /// Counts what would make the level look careless, however well it plays.
    pub fn blemishes(&self, building: &Building) -> u32 {
        let items = || self.items.iter().enumerate();
        let doors = |lock| self.doorways.all.iter().filter(move |doorway| doorway.lock == Some(lock));
        let crowded = items()
            .filter(|&(index, item)| self.items[..index].iter().any(|other| distance(item.at, other.at) < ITEMS_APART));
        let keys = || self.items.iter().filter_map(|item| Some((item.key?, item.at)));
        let handy_keys = keys().filter(|&(lock, at)| doors(lock).any(|door| distance(door.at, at) < KEY_FROM_DOOR));
        let surplus_doors = keys().flat_map(|(lock, _)| doors(lock).skip(MOST_DOORS_A_LOCK));
        let is_remote = |&spot: &Pos| self.items.iter().all(|item| distance(item.at, spot) > FURTHEST_ROOM);
        let bare_rooms =
            building.rooms.iter().filter(|room| !room.spots.is_empty() && room.spots.iter().all(is_remote));
        (crowded.count() + handy_keys.count() + surplus_doors.count() + bare_rooms.count()) as u32
    }

    /// The position of the key that opens only shortcuts, if there is one.
    pub fn shortcut_key(&self) -> Option<Pos> {
        let lock = self.doorways.shortcut_lock()?;
        self.items.iter().find(|item| item.key == Some(lock)).map(|item| item.at)
    }

    pub fn level(&self, building: &Building) -> Level {
        let mut plan = building.walls.clone();
        for &Doorway { at, lock, .. } in &self.doorways.all {
            plan.set(at, lock.map_or(Tile::Floor, |lock| Tile::Door(self.letters[lock - 1])));
        }
        for item in &self.items {
            plan.set(item.at, item.key.map_or(Tile::Document, |lock| Tile::Key(self.letters[lock - 1])));
        }
        Level::unnamed(plan, Keys::NONE)
    }
}
