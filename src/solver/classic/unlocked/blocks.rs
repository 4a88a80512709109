//! Splits a maze into *blocks*: the parts between single tiles that a route must enter, each with its stops.

use crate::effort::Meter;
use crate::solver::classic::model::Parts;
use crate::solver::classic::problem::Problem;
use crate::solver::maze::Cell;

pub struct Block {
    /// The cell through which the block is reached from the street.
    pub entrance: Cell,
    /// The block's required stops, the start if it is here, and the entrances of the blocks behind this one.
    pub stops: Vec<Cell>,
    /// Which of `stops` the thief is at or behind, if any.
    pub start: Option<usize>,
    /// The cells of `stops` in the best order known. It is empty until there is one.
    pub tour: Vec<Cell>,
}

impl Block {
    pub fn follow(&mut self, order: &[usize]) {
        self.tour = order.iter().map(|&stop| self.stops[stop]).collect();
    }
}

pub async fn split(problem: &Problem<'_>, meter: &Meter) -> Vec<Block> {
    let (maze, stops) = (problem.maze, problem.stops);
    let mut is_stop = vec![false; maze.len()];
    stops.all[..stops.required].iter().for_each(|stop| is_stop[stop.cell as usize] = true);
    is_stop[maze.start as usize] = true;
    let (mut blocks, mut towards_start) = (Vec::new(), maze.start);
    let (mut parts, all) = (Parts::new(maze), vec![true; maze.len()]);
    while let Some((entrance, part)) = parts.next(&all, meter).await {
        let stops: Vec<_> = part.iter().copied().filter(|&cell| is_stop[cell as usize]).collect();
        if !stops.is_empty() {
            let start = stops.iter().position(|&stop| stop == towards_start);
            if start.is_some() {
                towards_start = entrance;
            }
            is_stop[entrance as usize] = true;
            blocks.push(Block { entrance, stops, start, tour: Vec::new() });
        }
    }
    blocks
}
