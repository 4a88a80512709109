//! Finds the ways from one stop to the others, by Dijkstra's search over pairs of a portal and the keys needed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Stops;
use super::portals::Portals;
use crate::effort::Meter;
use crate::rules::Keys;
use crate::solver::maze::STREET;

/// This limit keeps the queue within 24 MiB.
const MAX_QUEUED: usize = 1_500_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Way {
    pub steps: u32,
    /// The keys that the way needs, apart from those that are sure to be held at either end.
    pub needs: Keys,
}

/// Whether one of `ways` needs no keys beyond `keys`. The caller must know that none of them is longer.
pub fn is_beaten(ways: &[Way], keys: Keys) -> bool {
    ways.iter().any(|way| keys.includes(way.needs))
}

pub struct WayFinder<'a> {
    portals: &'a Portals,
    /// The portals that have been reached, nearest first.
    pub reached: Vec<u32>,
    /// Each portal's rank, which is its place in `reached` counted from 1, or 0 if it has not been reached.
    ranks: Vec<u32>,
    /// For each rank, the ways to that portal, shortest first. The list of rank 0 stays empty.
    ways: Vec<Vec<Way>>,
    ways_each: usize,
    queue: BinaryHeap<Reverse<(Way, u32)>>,
    /// Whether any call of `run` has lacked room for a way that no other beats.
    pub has_overflowed: bool,
}

impl<'a> WayFinder<'a> {
    pub fn new(portals: &'a Portals, ways_each: usize) -> Self {
        let (ranks, ways) = (vec![0; portals.len()], vec![Vec::new()]);
        Self { portals, reached: Vec::new(), ranks, ways, ways_each, queue: BinaryHeap::new(), has_overflowed: false }
    }

    pub fn ways(&self, portal: u32) -> &[Way] {
        &self.ways[self.ranks[portal as usize] as usize]
    }

    /// Finds the ways from a stop, until it has reached `most_stops` others.
    pub async fn run(&mut self, stops: &Stops, from: usize, most_stops: usize, meter: &Meter) {
        self.reached.drain(..).for_each(|portal| self.ranks[portal as usize] = 0);
        self.queue.clear();
        let source = stops.all[from];
        let held = source.held | source.gives;
        let portal = if source.cell == STREET { stops.exit() } else { from };
        self.queue.push(Reverse((Way { steps: 0, needs: Keys::NONE }, portal as u32)));
        let mut stops_reached = 0;
        while let Some(Reverse((way, portal))) = self.queue.pop() {
            let known = self.ways(portal).len();
            meter.spend(55 + known).await;
            if is_beaten(self.ways(portal), way.needs) {
                continue;
            }
            if known == self.ways_each || self.queue.len() > MAX_QUEUED {
                self.has_overflowed = true;
                continue;
            }
            self.keep(portal, way);
            stops_reached += usize::from(known == 0 && (portal as usize) < stops.all.len());
            if stops_reached > most_stops {
                break;
            }
            for link in self.portals.links(portal as usize) {
                let (known, needs) = (self.ways(link.to), way.needs | (link.lock - held));
                meter.charge(12 + known.len() / 2);
                if !is_beaten(known, needs) {
                    self.queue.push(Reverse((Way { steps: way.steps + link.steps, needs }, link.to)));
                }
            }
        }
    }

    fn keep(&mut self, portal: u32, way: Way) {
        let rank = &mut self.ranks[portal as usize];
        if *rank == 0 {
            self.reached.push(portal);
            *rank = self.reached.len() as u32;
            match self.ways.get_mut(*rank as usize) {
                Some(stale) => stale.clear(),
                None => self.ways.push(Vec::new()),
            }
        }
        self.ways[*rank as usize].push(way);
    }
}
