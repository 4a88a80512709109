//! How many steps a position needs at the least, to take the documents that it must and leave.

use rustc_hash::FxHashMap;

use crate::rules::Pos;
use crate::solver::effort::Meter;
use crate::solver::gadgets::graph::{Graph, Stop};
use crate::solver::gadgets::position::Flag;

const FAR: u32 = u32::MAX / 1024;

pub struct Bound {
    /// Between any two stops, with every door and gate open.
    distances: Vec<Vec<u32>>,
    /// Up to 64 documents that every route with most documents takes.
    needed: Vec<(usize, Flag)>,
    /// For a set of those: a spanning tree of it, and the way from it to the street.
    trees: FxHashMap<u64, u32>,
}

impl Bound {
    pub async fn new(graph: &Graph<'_>, needed: &[Pos], meter: &Meter) -> Self {
        let count = graph.stop_count();
        let mut distances = vec![vec![FAR; count]; count];
        for (from, row) in distances.iter_mut().enumerate() {
            graph.links_of(from).iter().for_each(|&(to, steps)| row[to as usize] = steps);
            row[from] = 0;
        }
        for by in 0..count {
            let onward = distances[by].clone();
            for row in &mut distances {
                let first = row[by];
                row.iter_mut().zip(&onward).for_each(|(steps, rest)| *steps = (*steps).min(first + rest));
            }
            meter.spend(count * count).await;
        }
        let needed = (0..count).filter_map(|number| match graph.stop(number) {
            (Stop::Document { taken, .. }, pos) if needed.contains(&pos) => Some((number, taken)),
            _ => None,
        });
        Self { distances, needed: needed.take(64).collect(), trees: FxHashMap::default() }
    }

    pub fn steps_left(&mut self, stop: usize, position: &[u64], meter: &Meter) -> u32 {
        let (distances, here) = (&self.distances, &self.distances[stop]);
        let left = || self.needed.iter().enumerate().filter(|(_, (_, taken))| !taken.is_in(position));
        let (mut set, mut nearest, mut errand) = (0, FAR, here[0]);
        for (index, &(document, _)) in left() {
            (set, nearest) = (set | 1 << index, nearest.min(here[document]));
            errand = errand.max(here[document] + distances[document][0]);
        }
        meter.charge(20 + 3 * self.needed.len());
        let tree = self.trees.entry(set).or_insert_with(|| {
            let mut outside: Vec<_> = left().map(|(_, &(document, _))| (FAR, document)).collect();
            meter.charge(100 + 2 * outside.len().pow(2));
            let mut total = outside.iter().map(|&(_, document)| distances[document][0]).min().unwrap_or(0);
            while let Some((_, joined)) = outside.pop() {
                outside.iter_mut().for_each(|(steps, other)| *steps = distances[joined][*other].min(*steps));
                outside.sort_unstable_by(|a, b| b.cmp(a));
                total += outside.last().map_or(0, |&(steps, _)| steps);
            }
            total
        });
        if set == 0 { errand } else { errand.max(nearest + *tree) }
    }
}
