//! Measures the distances within blocks, with every door open that can be opened.

use super::blocks::Block;
use super::savings::Savings;
use crate::effort::Meter;
use crate::solver::classic::problem::Problem;
use crate::solver::flood::Flood;
use crate::solver::maze::{Cell, STREET};

pub struct BlockDistances<'a> {
    problem: &'a Problem<'a>,
    meter: &'a Meter,
    flood: Flood<'a>,
    /// The cells being looked for. None is marked between calls.
    is_marked: Vec<bool>,
}

impl<'a> BlockDistances<'a> {
    pub fn new(problem: &'a Problem<'a>, meter: &'a Meter) -> Self {
        Self { problem, meter, flood: Flood::new(problem.maze), is_marked: vec![false; problem.maze.len()] }
    }

    /// A quick lower bound on the block's tours: each stop is entered and left, at best from its two nearest stops.
    pub async fn neighbour_bound(&mut self, block: &Block) -> u32 {
        self.mark(block, true);
        let mut ends = 0;
        for (index, &stop) in block.stops.iter().enumerate() {
            // The stop itself is the first to be met.
            let legs = if block.start == Some(index) { 1 } else { block.stops.len().min(2) };
            for rank in 1..=legs {
                ends += self.spread(stop, rank + 1).await;
            }
        }
        self.mark(block, false);
        ends / 2
    }

    pub async fn savings(&mut self, block: &Block) -> Savings {
        let (mut to_entrance, mut between) = (Vec::new(), Vec::new());
        self.is_marked[block.entrance as usize] = true;
        for (index, &stop) in block.stops.iter().enumerate() {
            self.spread(stop, index + 1).await;
            let steps_to = |cell| self.flood.steps_to(cell).unwrap_or(0);
            to_entrance.push(steps_to(block.entrance));
            between.push(block.stops[..index].iter().map(|&other| steps_to(other)).collect());
            self.is_marked[stop as usize] = true;
            self.meter.spend(60 + 4 * index).await;
        }
        self.mark(block, false);
        Savings::new(
            to_entrance,
            between,
            block.start,
            if block.entrance == STREET { self.problem.step_multiple } else { 2 },
        )
    }

    /// Spreads until it has met `count` marked cells, and tells how far that was.
    async fn spread(&mut self, from: Cell, mut count: usize) -> u32 {
        let is_last = |cell| {
            count -= usize::from(self.is_marked[cell as usize]);
            count == 0
        };
        let last = self.flood.seek(from, self.problem.keys_in_reach, is_last, self.meter).await;
        last.and_then(|cell| self.flood.steps_to(cell)).unwrap_or(0)
    }

    fn mark(&mut self, block: &Block, is_marked: bool) {
        block.stops.iter().chain([&block.entrance]).for_each(|&cell| self.is_marked[cell as usize] = is_marked);
    }
}
