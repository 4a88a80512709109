//! Samples a few ways between near stops, for a maze with too many doors to try every set of keys.

use super::Stops;
use super::spread::Way;
use crate::effort::Meter;
use crate::rules::Keys;
use crate::solver::flood::Flood;
use crate::solver::maze::{Cell, Maze};

/// How many stops each flood looks for.
const NEAREST: usize = 24;
/// Of the key sets that the route holds in turn, one in this many is sampled.
const KEYS_APART: usize = 3;

pub struct Samples<'a> {
    maze: &'a Maze,
    flood: Flood<'a>,
    /// The sets of keys to flood with, the largest first.
    sets: Vec<Keys>,
    /// For each cell, the number of the stop on it, if there is one.
    stop_at: Vec<Option<u32>>,
    /// The stops that have been reached, nearest first.
    pub reached: Vec<u32>,
    /// For each stop, the ways to it, shortest first.
    pub ways: Vec<Vec<Way>>,
}

impl<'a> Samples<'a> {
    /// Chooses the key sets to sample: all keys, some of the sets that `route` holds in turn, and no keys.
    pub fn new(maze: &'a Maze, stops: &Stops, route: &[Cell]) -> Self {
        let mut sets = vec![Keys::NONE];
        for keys in route.iter().map(|&cell| maze.spot(cell).key) {
            let held = sets[sets.len() - 1];
            sets.extend((!held.includes(keys)).then_some(held | keys));
        }
        let mut sets = Vec::from_iter(sets.iter().copied().rev().step_by(KEYS_APART).chain([Keys::NONE]));
        sets.insert(0, stops.all.iter().fold(Keys::NONE, |all, stop| all | stop.gives));
        sets.dedup();
        let mut stop_at = vec![None; maze.len()];
        stops.all.iter().zip(0..).for_each(|(stop, number)| stop_at[stop.cell as usize] = Some(number));
        Self {
            maze,
            flood: Flood::new(maze),
            sets,
            stop_at,
            reached: Vec::new(),
            ways: vec![Vec::new(); stops.all.len()],
        }
    }

    pub async fn run(&mut self, stops: &Stops, from: usize, meter: &Meter) {
        self.reached.drain(..).for_each(|stop| self.ways[stop as usize].clear());
        let (source, mut met, mut path) = (stops.all[from], Vec::new(), Vec::new());
        let held = source.held | source.gives;
        for &keys in &self.sets {
            let is_last = |cell: Cell| {
                met.extend(self.stop_at[cell as usize].map(|stop| (stop, cell)));
                met.len() > NEAREST
            };
            self.flood.seek(source.cell, keys | held, is_last, meter).await;
            for (stop, cell) in met.drain(..) {
                path.clear();
                self.flood.trace(cell, &mut path);
                let needs = path.iter().fold(Keys::NONE, |needs, &cell| needs | self.maze.spot(cell).lock) - held;
                self.reached.extend(self.ways[stop as usize].is_empty().then_some(stop));
                self.ways[stop as usize].push(Way { steps: path.len() as u32, needs });
                meter.spend(20 + 10 * path.len()).await;
            }
        }
        self.ways.iter_mut().for_each(|ways| ways.sort_unstable());
        self.reached.sort_by_key(|&stop| self.ways[stop as usize][0].steps);
    }
}
