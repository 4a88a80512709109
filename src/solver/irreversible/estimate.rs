//! Estimates the steps that are left from a position, by supposing that the thief does the errands of a lead in turn.
//!
//! The estimate sees closed shutters, and takes gates to be open. It only ranks positions, and proves nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::leads::Lead;
use crate::effort::Meter;
use crate::rules::Tile;
use crate::solver::positions::{Graph, OUTSIDE, Space};

/// What it costs to pass a door before the lead has opened it. The cost is finite, so that such a way is still ranked.
const LOCKED_DOOR: u32 = 1 << 12;
/// What it costs to leave a document that closed shutters have cut off.
const LOST_DOCUMENT: u64 = 1 << 24;
const NONE: u32 = u32::MAX;
const MOST_BYTES: usize = 24 << 20;

/// The shortest ways from every stop to one errand, while some shutters are closed.
struct Table {
    /// For each stop, the steps to the errand and the first shutter on the way there.
    ways: Vec<(u32, u32)>,
    closed: Vec<u32>,
    /// The tables for the same errand with one more shutter closed, each with that shutter.
    detours: Vec<(u32, usize)>,
}

pub struct Estimator<'a> {
    graph: &'a Graph<'a>,
    /// The stop of each errand. The last is the street.
    errands: Vec<usize>,
    /// For each stop, how many errands are done before it is open. It is 0 for all but doors.
    opens_after: Vec<usize>,
    /// The first tables are those with no shutter closed, one for each errand.
    tables: Vec<Table>,
}

impl<'a> Estimator<'a> {
    pub async fn new(graph: &'a Graph<'a>, lead: &Lead, meter: &Meter) -> Self {
        let (mut errands, mut keys) = (Vec::new(), Vec::new());
        // `stops_after[n]` is how many stops the lead's first `n` errands make, since some errands are not stops.
        let mut stops_after = vec![0];
        for &pos in &lead.errands {
            errands.extend(graph.stop_at(pos));
            stops_after.push(errands.len());
            if let Tile::Key(letter) = graph.plan().tile(pos) {
                keys.push((letter, errands.len()));
            }
        }
        errands.push(OUTSIDE);
        let opens_after = graph.places().iter().map(|pos| match graph.plan().tile(*pos) {
            Tile::Door(letter) => {
                let by_key = keys.iter().find(|(key, _)| *key == letter).map(|&(_, done)| done);
                by_key.into_iter().chain(lead.doors.get(pos).map(|&done| stops_after[done])).min().unwrap_or(usize::MAX)
            }
            _ => 0,
        });
        let mut estimator = Self { graph, errands, opens_after: opens_after.collect(), tables: Vec::new() };
        for errand in 0..estimator.errands.len() {
            let table = estimator.measure(errand, Vec::new(), meter).await;
            estimator.tables.push(table);
        }
        estimator
    }

    /// Whether the tables for a lead with so many errands fit the memory, and take no longer than a moment to make.
    pub fn can_afford(graph: &Graph, errands: usize) -> bool {
        16 * errands * graph.places().len() <= MOST_BYTES && errands * graph.link_count() <= 50_000_000
    }

    /// Returns `None` if closed shutters have cut the thief off from the street.
    pub async fn steps_left(&mut self, position: &[u64], meter: &Meter) -> Option<u64> {
        if 8 * self.tables.len() * self.opens_after.len() > MOST_BYTES {
            self.tables.truncate(self.errands.len());
            self.tables.iter_mut().for_each(|table| table.detours.clear());
        }
        meter.charge(20 + 8 * self.errands.len());
        let (mut at, mut total) = (self.graph.place(position), 0);
        for errand in 0..self.errands.len() {
            let stop = self.errands[errand];
            if self.graph.has_taken(position, stop) {
                continue;
            }
            let mut table = errand;
            while let Some(shutter) = self.closed_shutter_on_way(table, at, position) {
                table = match self.tables[table].detours.iter().find(|detour| detour.0 == shutter) {
                    Some(&(_, known)) => known,
                    None => self.add_detour(errand, table, shutter, meter).await,
                };
            }
            match self.tables[table].ways[at].0 {
                NONE if stop == OUTSIDE => return None,
                NONE => {
                    total += LOST_DOCUMENT * u64::from(self.graph.plan().tile(self.graph.places()[stop]).is_document())
                }
                steps => (at, total) = (stop, total + u64::from(steps)),
            }
        }
        Some(total)
    }

    fn closed_shutter_on_way(&self, table: usize, from: usize, position: &[u64]) -> Option<u32> {
        let after = |stop: usize| Some(self.tables[table].ways[stop].1).filter(|&shutter| shutter != NONE);
        let mut shutters = std::iter::successors(after(from), |&shutter| after(shutter as usize));
        shutters.find(|&shutter| self.graph.is_closed(position, shutter as usize))
    }

    async fn add_detour(&mut self, errand: usize, table: usize, shutter: u32, meter: &Meter) -> usize {
        let detour = self.measure(errand, [&self.tables[table].closed[..], &[shutter]].concat(), meter).await;
        let number = self.tables.len();
        self.tables.push(detour);
        self.tables[table].detours.push((shutter, number));
        number
    }

    /// Measures outwards from an errand (Dijkstra). A way may begin on a closed shutter, where the thief may stand.
    async fn measure(&self, errand: usize, closed: Vec<u32>, meter: &Meter) -> Table {
        let (goal, mut ways) = (self.errands[errand], vec![(NONE, NONE); self.opens_after.len()]);
        ways[goal].0 = 0;
        let mut nearest = BinaryHeap::from([Reverse((0, goal as u32))]);
        while let Some(Reverse((steps, stop))) = nearest.pop() {
            let (known, shutter) = ways[stop as usize];
            if known < steps || closed.contains(&stop) {
                continue;
            }
            let shutter = if self.graph.is_shutter(stop as usize) { stop } else { shutter };
            let steps = steps + if self.opens_after[stop as usize] > errand { LOCKED_DOOR } else { 0 };
            let links = self.graph.links(stop as usize);
            for &(next, further) in links {
                if steps + further < ways[next as usize].0 {
                    ways[next as usize] = (steps + further, shutter);
                    nearest.push(Reverse((steps + further, next)));
                }
            }
            meter.spend(60 + 4 * links.len()).await;
        }
        Table { ways, closed, detours: Vec::new() }
    }
}
