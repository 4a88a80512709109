//! Visits the positions of a graph in order of steps, without those that another outdoes.

use rustc_hash::FxHashMap;

use super::frontier::Frontier;
use super::graph::{Arrival, Graph};
use super::position::{Flag, count};
use crate::solver::effort::Meter;

pub struct Sweep<'a> {
    graph: &'a Graph<'a>,
    pub frontier: Frontier,
    most_bytes: usize,
    /// How often a narrow sweep goes on from one stop with as many gains, and how often it has.
    width: Option<u32>,
    visits: FxHashMap<(usize, bool, u32), u32>,
    /// Whether the width has kept it from some position.
    pub has_cut: bool,
    here: Vec<u64>,
    next: Vec<u64>,
}

pub struct Visit {
    pub id: u32,
    pub steps: u32,
    /// The documents taken, if it is on the street.
    pub escapes_with: Option<u32>,
}

impl<'a> Sweep<'a> {
    pub fn new(graph: &'a Graph<'a>, width: Option<u32>, most_bytes: usize) -> Self {
        let (frontier, [here, next]) = (Frontier::new(&graph.start), [(); 2].map(|()| graph.start.clone()));
        Self { graph, frontier, most_bytes, width, visits: FxHashMap::default(), has_cut: false, here, next }
    }

    pub fn is_full(&self) -> bool {
        self.frontier.bytes() > self.most_bytes
    }

    /// `None` when every position has been visited, or it is full.
    pub async fn next(&mut self, meter: &Meter) -> Option<Visit> {
        let graph = self.graph;
        while !self.is_full() {
            let (id, steps) = self.frontier.pop()?;
            self.here.copy_from_slice(self.frontier.position(id));
            let links = graph.links(&self.here);
            let mut looks = 1;
            let goes_on = !is_outdone(graph, &self.frontier, &mut self.here, steps, &mut looks) && self.has_room();
            for &(stop, further) in if goes_on { links } else { &[] } {
                self.next.iter_mut().zip(&self.here).for_each(|(next, here)| *next = *here);
                if graph.arrive(&mut self.next, stop) != Arrival::Blocked {
                    self.frontier.reach(&self.next, steps + further, id);
                    looks += 1;
                }
            }
            meter.spend(looks * work_per_look(&self.frontier, &self.here)).await;
            if goes_on {
                let escapes_with = graph.is_on_street(&self.here).then(|| count(&self.here, &graph.documents));
                return Some(Visit { id, steps, escapes_with });
            }
        }
        None
    }

    fn has_room(&mut self) -> bool {
        let (Some(width), graph) = (self.width, self.graph) else { return true };
        let kind = (graph.packing.stop(&self.here), graph.flipped.is_in(&self.here), count(&self.here, &graph.gains));
        let visits = self.visits.entry(kind).or_default();
        *visits += 1;
        self.has_cut |= *visits > width;
        *visits <= width
    }

    pub fn stops_to(&self, id: u32) -> Vec<usize> {
        self.frontier.path_to(id).into_iter().map(|position| self.graph.packing.stop(position)).collect()
    }
}

/// More once the positions no longer fit the processor's cache.
pub fn work_per_look(frontier: &Frontier, position: &[u64]) -> usize {
    3 * position.len() + if frontier.len() < 50_000 { 25 } else { 70 }
}

/// Whether the same position has been reached within `steps` with one more shutter open, or with a pick in hand in
/// place of an open door. That one can make every move that this one can, and takes the same things by them.
pub fn is_outdone(graph: &Graph, frontier: &Frontier, position: &mut [u64], steps: u32, looks: &mut usize) -> bool {
    let mut is_known_without = |flag: Flag, picks| {
        flag.is_in(position) && {
            *looks += 1;
            flag.flip(position);
            graph.packing.add_picks(position, picks);
            let is_known = frontier.steps_to(position).is_some_and(|other| other <= steps);
            graph.packing.add_picks(position, -picks);
            flag.flip(position);
            is_known
        }
    };
    graph.shutters.iter().any(|&flag| is_known_without(flag, 0))
        || graph.picked_doors.iter().any(|&(_, flag)| is_known_without(flag, 1))
}
