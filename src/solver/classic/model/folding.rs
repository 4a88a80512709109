//! Folds away each part of a maze that is entered through one tile, its *entrance*, wherever that cannot change par.
//!
//! A part with nothing in it is never entered. A part without doors costs the same whenever it is emptied, and a key is
//! never worse for coming early. So all that must be fetched from one counts as lying at its entrance, for a fixed
//! trip.

use super::round_trip::RoundTrips;
use super::{Locks, Parts};
use crate::effort::Meter;
use crate::rules::Keys;
use crate::solver::maze::{Cell, Maze, STREET, Spot};

pub struct Folded {
    /// The maze that is left. A cell has a document if every route must stop there, and has every key gained there.
    pub maze: Maze,
    /// The essential letters that have one key only.
    pub sole: Keys,
    /// The total steps of the round trips into the folded parts.
    pub steps: u32,
    trips: Trips,
}

/// For each entrance, a list of the cells to step on, which ends at that entrance again.
struct Trips {
    /// For each entrance, the index in `links` at which its list begins. The index 0 ends a list.
    first: Vec<u32>,
    links: Vec<(Cell, u32)>,
}

struct Folding<'a> {
    maze: &'a Maze,
    locks: &'a Locks,
    spots: Vec<Spot>,
    is_kept: Vec<bool>,
    round_trips: RoundTrips<'a>,
    trips: Trips,
}

impl Folded {
    pub async fn new(maze: &Maze, locks: &Locks, meter: &Meter) -> Self {
        let is_kept: Vec<_> = maze.cells().map(|cell| locks.is_in_reach(cell)).collect();
        let (mut spots, mut once, mut twice) = (vec![Spot::default(); maze.len()], Keys::NONE, Keys::NONE);
        for cell in maze.cells().filter(|&cell| is_kept[cell as usize]) {
            // A key behind its own door is never the first of its letter.
            let key = maze.spot(cell).key - locks.held_at(cell);
            twice |= once & key;
            once |= key;
            spots[cell as usize] = Spot { key, ..maze.spot(cell) };
        }
        let sole = locks.essential - twice;
        spots.iter_mut().for_each(|spot| spot.has_document |= !(spot.key & sole).is_empty());
        meter.spend(10 * maze.len()).await;

        let trips = Trips { first: vec![0; maze.len()], links: vec![(STREET, 0)] };
        let mut folding = Folding { maze, locks, spots, is_kept, round_trips: RoundTrips::new(maze), trips };
        // A key whose last door was folded away counts as floor, which may let more parts be folded.
        let mut doors = folding.doors();
        loop {
            folding.spots.iter_mut().for_each(|spot| spot.key = spot.key & doors);
            folding.fold_parts(meter).await;
            if std::mem::replace(&mut doors, folding.doors()) == doors {
                break;
            }
        }
        let Folding { spots, is_kept, trips, .. } = folding;
        Self { maze: maze.part(spots, &is_kept, meter).await, sole, steps: trips.links.len() as u32 - 1, trips }
    }

    /// Expands a path through the folded maze into a full one, making each trip when its entrance is first stepped on.
    pub async fn unfold(&self, path: &[Cell], meter: &Meter) -> Vec<Cell> {
        let (mut first, mut whole) = (self.trips.first.clone(), Vec::with_capacity(path.len() + self.steps as usize));
        // Trips from the street come last, since a path need not step on the street before its end.
        let from_street = std::mem::take(&mut first[STREET as usize]);
        let mut ahead = Vec::new();
        for start in path.iter().map(Some).chain([None]) {
            whole.extend(start);
            ahead.push(start.map_or(from_street, |&cell| std::mem::take(&mut first[cell as usize])));
            while let Some(link) = ahead.pop() {
                if link != 0 {
                    let (cell, next) = self.trips.links[link as usize];
                    whole.push(cell);
                    ahead.extend([next, std::mem::take(&mut first[cell as usize])]);
                }
            }
        }
        meter.spend(self.maze.len() + 8 * whole.len()).await;
        whole
    }
}

impl Folding<'_> {
    fn doors(&self) -> Keys {
        self.spots.iter().fold(Keys::NONE, |doors, spot| doors | spot.lock)
    }

    async fn fold_parts(&mut self, meter: &Meter) {
        let (maze, mut parts) = (self.maze, Parts::new(self.maze));
        // A cell is pinned if the thief is on it, or if the thief or a part that could not be folded is behind it.
        let mut is_pinned = vec![false; maze.len()];
        is_pinned[maze.start as usize] = true;
        while let Some((entrance, part)) = parts.next(&self.is_kept, meter).await {
            let is_free = part.iter().all(|&cell| !is_pinned[cell as usize]);
            is_pinned[entrance as usize] |= !(is_free && self.fold(part, entrance, meter).await);
        }
    }

    /// Folds a part into its entrance if that cannot change par, and returns whether it did.
    async fn fold(&mut self, part: &[Cell], entrance: Cell, meter: &Meter) -> bool {
        let (mut locks, mut keys, mut stops) = (Keys::NONE, Keys::NONE, 0);
        for spot in part.iter().map(|&cell| self.spots[cell as usize]) {
            // This key is optional, so the search must decide whether to fetch it.
            if !spot.has_document && !spot.key.is_empty() {
                return false;
            }
            (locks, keys, stops) = (locks | spot.lock, keys | spot.key, stops + usize::from(spot.has_document));
        }
        if stops > 0 {
            // The start is no stop, and the street's trips come too late for a key to be of use.
            let can_be_entrance = if entrance == STREET { keys.is_empty() } else { entrance != self.maze.start };
            if !can_be_entrance || !self.locks.held_at(entrance).includes(locks) || stops > RoundTrips::MOST_STOPS {
                return false;
            }
            let is_stop = |cell: Cell| self.spots[cell as usize].has_document;
            for &cell in self.round_trips.shortest(entrance, part, is_stop, meter).await.iter().rev() {
                let first = &mut self.trips.first[entrance as usize];
                let next = std::mem::replace(first, self.trips.links.len() as u32);
                self.trips.links.push((cell, next));
            }
            let spot = &mut self.spots[entrance as usize];
            (spot.has_document, spot.key) = (entrance != STREET, spot.key | keys);
        }
        for &cell in part {
            (self.is_kept[cell as usize], self.spots[cell as usize]) = (false, Spot::default());
        }
        true
    }
}
