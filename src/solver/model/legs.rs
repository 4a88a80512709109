//! How far it is from stop to stop, for any keys held.
//!
//! A short locked way and a long open one both matter, so each pair keeps every way that no other beats in both
//! steps and keys needed. With many stops only near pairs are kept: enough to improve a route, not to prove one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::portals::Portals;
use super::{Maze, STREET, Stops};
use crate::rules::Keys;
use crate::solver::effort::Meter;

/// Longer than any leg, yet small enough to add a few up.
pub const NO_WAY: u32 = 1 << 22;

/// The most stops for which every pair is measured.
const MAX_FULL_TABLE: usize = 400;
/// How many ways are kept in all, which bounds both time and memory.
const MAX_WAYS: usize = 6_000_000;
/// How many pairs are kept when not all are.
const NEAR_PAIRS: usize = 150_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Way {
    pub steps: u32,
    /// Besides the keys that are sure to be held at either end.
    pub needs: Keys,
}

impl Way {
    const NONE: Self = Self { steps: NO_WAY, needs: Keys::NONE };
}

/// The shortest way, and where the others are in the row's `longer`, shortest first.
#[derive(Clone, Copy)]
struct Leg {
    shortest: Way,
    longer: (u32, u32),
}

impl Leg {
    const NONE: Self = Self { shortest: Way::NONE, longer: (0, 0) };
}

/// The legs from one stop: `to_all` in a full table, else `to_some`.
#[derive(Default)]
struct Row {
    to_all: Vec<Leg>,
    to_some: FxHashMap<u32, Leg>,
    longer: Vec<Way>,
    /// The stops in order of distance, as far as the first few.
    nearest: Vec<u32>,
}

impl Row {
    fn leg(&self, to: usize) -> &Leg {
        self.to_all.get(to).or_else(|| self.to_some.get(&(to as u32))).unwrap_or(&Leg::NONE)
    }

    fn set(&mut self, to: usize, ways: &[Way]) {
        let Some((&shortest, longer)) = ways.split_first() else { return };
        let first = self.longer.len() as u32;
        self.longer.extend(longer);
        let leg = Leg { shortest, longer: (first, self.longer.len() as u32) };
        match self.to_all.get_mut(to) {
            Some(slot) => *slot = leg,
            None => drop(self.to_some.insert(to as u32, leg)),
        }
    }

    fn longer(&self, leg: &Leg) -> &[Way] {
        &self.longer[leg.longer.0 as usize..leg.longer.1 as usize]
    }
}

pub struct Legs {
    rows: Vec<Row>,
    /// Whether every way between every pair is here. If not, a leg may be shorter than it seems.
    pub is_exact: bool,
}

impl Legs {
    const NEAREST: usize = 24;

    pub async fn new(maze: &Maze, stops: &Stops, meter: &Meter) -> Self {
        let count = stops.all.len();
        let is_full = count <= MAX_FULL_TABLE;
        let pairs_each = if is_full { count } else { (NEAR_PAIRS / count).max(12) };
        let portals = Portals::new(maze, stops, if is_full { usize::MAX } else { pairs_each.min(32) }, meter).await;
        let ways_each = if is_full { (MAX_WAYS / count / portals.len()).clamp(2, 512) } else { 3 };
        let mut legs = Self { rows: Vec::with_capacity(count), is_exact: is_full && portals.is_complete };
        let mut spread = Spread::new(&portals, ways_each);

        for from in 0..count {
            spread.run(stops, from, if is_full { usize::MAX } else { pairs_each }, meter).await;
            let mut row = Row { to_all: vec![Leg::NONE; if is_full { count } else { 0 }], ..Row::default() };
            let mut ways = Vec::new();
            for &to in spread.reached.iter().filter(|&&to| (to as usize) < count) {
                let stop = stops.all[to as usize];
                ways.clear();
                for way in spread.ways[to as usize].iter().filter(|way| (way.needs & stop.unheld).is_empty()) {
                    let needs = way.needs - stop.held;
                    if !is_beaten(&ways, needs) {
                        ways.push(Way { needs, ..*way });
                    }
                }
                row.set(to as usize, &ways);
                if to as usize != from && row.nearest.len() < Self::NEAREST.min(pairs_each) {
                    row.nearest.push(to);
                }
                meter.spend(30 + ways.len() * ways.len()).await;
            }
            legs.rows.push(row);
        }
        legs.is_exact &= !spread.has_overflowed;
        legs
    }

    /// The shortest way that `keys` open, of [`NO_WAY`] steps if there is none.
    pub fn way(&self, from: usize, to: usize, keys: Keys) -> Way {
        let row = &self.rows[from];
        let leg = row.leg(to);
        if keys.includes(leg.shortest.needs) {
            return leg.shortest;
        }
        row.longer(leg).iter().copied().find(|way| keys.includes(way.needs)).unwrap_or(Way::NONE)
    }

    /// The steps with the best keys that could be held by then.
    pub fn least(&self, from: usize, to: usize) -> u32 {
        self.rows[from].leg(to).shortest.steps
    }

    pub fn nearest(&self, from: usize) -> &[u32] {
        &self.rows[from].nearest
    }

    /// Adds a way that was found by other means.
    pub fn learn(&mut self, from: usize, to: usize, way: Way) {
        let row = &mut self.rows[from];
        let leg = row.leg(to);
        let mut ways = [&[way, leg.shortest], row.longer(leg)].concat();
        ways.retain(|way| way.steps < NO_WAY);
        ways.sort_unstable();
        row.set(to, &ways);
    }
}

/// Whether one of `ways`, none of which is longer, makes do with `keys`.
fn is_beaten(ways: &[Way], keys: Keys) -> bool {
    ways.iter().any(|way| keys.includes(way.needs))
}

/// Dijkstra's search over pairs of a portal and the keys needed to get there.
struct Spread<'a> {
    portals: &'a Portals,
    ways: Vec<Vec<Way>>,
    ways_each: usize,
    /// The portals with a way, nearest first.
    reached: Vec<u32>,
    heap: BinaryHeap<Reverse<(Way, u32)>>,
    has_overflowed: bool,
}

impl<'a> Spread<'a> {
    fn new(portals: &'a Portals, ways_each: usize) -> Self {
        let ways = vec![Vec::new(); portals.len()];
        Self { portals, ways, ways_each, reached: Vec::new(), heap: BinaryHeap::new(), has_overflowed: false }
    }

    async fn run(&mut self, stops: &Stops, from: usize, most_stops: usize, meter: &Meter) {
        self.reached.drain(..).for_each(|portal| self.ways[portal as usize].clear());
        self.heap.clear();
        let source = stops.all[from];
        let held = source.held | source.gives;
        let portal = if source.cell == STREET { stops.exit() } else { from };
        self.heap.push(Reverse((Way { steps: 0, needs: Keys::NONE }, portal as u32)));
        let mut stops_reached = 0;
        while let Some(Reverse((way, portal))) = self.heap.pop() {
            let ways = &mut self.ways[portal as usize];
            meter.spend(35 + ways.len()).await;
            if is_beaten(ways, way.needs) {
                continue;
            }
            if ways.len() == self.ways_each {
                self.has_overflowed = true;
                continue;
            }
            ways.push(way);
            if ways.len() == 1 {
                self.reached.push(portal);
                stops_reached += usize::from((portal as usize) < stops.all.len());
                if stops_reached > most_stops {
                    break;
                }
            }
            for link in self.portals.links(portal as usize) {
                let (known, needs) = (&self.ways[link.to as usize], way.needs | (link.lock - held));
                meter.charge(6 + known.len() / 2);
                if !is_beaten(known, needs) {
                    self.heap.push(Reverse((Way { steps: way.steps + link.steps, needs }, link.to)));
                }
            }
            if self.heap.len() > MAX_WAYS / 4 {
                self.has_overflowed = true;
                break;
            }
        }
    }
}
