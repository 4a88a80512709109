//! A lower bound on the steps that a thief needs to take the remaining documents and leave.

use rustc_hash::FxHashMap;

use crate::effort::Meter;
use crate::rules::{Keys, Level, Pos, State};
use crate::solver::flood::Flood;
use crate::solver::maze::Maze;
use crate::solver::positions::OUTSIDE;

const FAR: u32 = u32::MAX / 1024;

pub struct Bound {
    /// The places of up to 64 documents that every route with most documents takes. A set of them is a bit mask.
    needed: Vec<usize>,
    /// For each place, the steps to each needed document and then to the street, with every door and gate open.
    distances: Vec<Vec<u32>>,
    /// For a set of documents, the steps of a spanning tree of it and of the way from it to the street.
    trees: FxHashMap<u64, u32>,
}

impl Bound {
    pub async fn new(level: &Level, places: &[Pos], needed: &[Pos], meter: &Meter) -> Self {
        let is_needed =
            |&place: &usize| level.plan.tile(places[place]).is_document() && needed.contains(&places[place]);
        let needed: Vec<_> = (0..places.len()).filter(is_needed).take(64).collect();
        let maze = Maze::new(&level.plan, &State::start(level), meter).await;
        let (mut flood, mut distances) = (Flood::new(&maze), vec![Vec::new(); places.len()]);
        for &goal in needed.iter().chain(&[OUTSIDE]) {
            flood.seek(maze.cell(&level.plan, places[goal]), Keys::ALL, |_| false, meter).await;
            for (row, &pos) in distances.iter_mut().zip(places) {
                row.push(flood.steps_to(maze.cell(&level.plan, pos)).unwrap_or(FAR));
            }
        }
        Self { needed, distances, trees: FxHashMap::default() }
    }

    /// The set of all needed documents.
    pub fn all(&self) -> u64 {
        (0..self.needed.len()).fold(0, |set, bit| set | 1 << bit)
    }

    /// Returns the set `left` without the document at `place`, if there is one.
    pub fn left_after(&self, left: u64, place: usize) -> u64 {
        self.needed.binary_search(&place).map_or(left, |bit| left & !(1 << bit))
    }

    pub fn steps_left(&mut self, place: usize, left: u64, meter: &Meter) -> u32 {
        let (street, here) = (self.needed.len(), &self.distances[place]);
        let documents = || (0..street).filter(|bit| left >> bit & 1 == 1);
        let from = |document: usize| &self.distances[self.needed[document]];
        let (mut nearest, mut errand) = (FAR, here[street]);
        for document in documents() {
            nearest = nearest.min(here[document]);
            errand = errand.max(here[document] + from(document)[street]);
        }
        meter.charge(20 + 3 * street);
        let tree = self.trees.entry(left).or_insert_with(|| {
            let mut outside: Vec<_> = documents().map(|document| (FAR, document)).collect();
            meter.charge(100 + 2 * outside.len().pow(2));
            let mut total = documents().map(|document| from(document)[street]).min().unwrap_or(0);
            while let Some((_, joined)) = outside.pop() {
                outside.iter_mut().for_each(|(steps, other)| *steps = from(joined)[*other].min(*steps));
                outside.sort_unstable_by(|a, b| b.cmp(a));
                total += outside.last().map_or(0, |&(steps, _)| steps);
            }
            total
        });
        if left == 0 { errand } else { errand.max(nearest + *tree) }
    }
}
