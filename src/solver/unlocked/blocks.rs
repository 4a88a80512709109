//! Splits a maze at the tiles that are the only way into some part of it (its biconnected components).

use crate::solver::effort::Meter;
use crate::solver::model::{Cell, STREET};
use crate::solver::problem::Problem;

pub struct Block {
    /// The way to the street.
    pub gate: Cell,
    /// Required stops, and the gates of further blocks that have any.
    pub stops: Vec<Cell>,
    /// Which of `stops` the thief is at or behind, if any.
    pub start: Option<usize>,
    /// `stops` in the best order known, once there is one.
    pub tour: Vec<Cell>,
}

impl Block {
    pub fn follow(&mut self, order: &[usize]) {
        self.tour = order.iter().map(|&stop| self.stops[stop]).collect();
    }
}

/// A cell on the depth-first path.
struct Frame {
    cell: Cell,
    next_neighbour: usize,
    /// The earliest cell that its subtree touches.
    low: u32,
    /// How many stops were waiting for a block when it was entered.
    waiting: usize,
}

/// The blocks that a route must enter.
pub async fn split(problem: &Problem<'_>, meter: &Meter) -> Vec<Block> {
    let (maze, stops) = (problem.maze, problem.stops);
    let mut is_stop = vec![false; maze.len()];
    stops.all[..stops.required].iter().for_each(|stop| is_stop[stop.cell as usize] = true);
    is_stop[maze.start as usize] = true;
    let (mut blocks, mut waiting, mut towards_start) = (Vec::new(), Vec::new(), maze.start);
    let (mut times, mut clock) = (vec![0; maze.len()], 1);
    times[STREET as usize] = clock;
    let mut path = vec![Frame { cell: STREET, next_neighbour: 0, low: clock, waiting: 0 }];

    while let Some(frame) = path.last_mut() {
        if let Some(&cell) = maze.neighbours(frame.cell).get(frame.next_neighbour) {
            frame.next_neighbour += 1;
            if times[cell as usize] != 0 {
                frame.low = frame.low.min(times[cell as usize]);
            } else {
                clock += 1;
                times[cell as usize] = clock;
                path.push(Frame { cell, next_neighbour: 0, low: clock, waiting: waiting.len() });
            }
        } else if let (Some(done), Some(parent)) = (path.pop(), path.last_mut()) {
            waiting.extend(is_stop[done.cell as usize].then_some(done.cell));
            parent.low = parent.low.min(done.low);
            if done.low >= times[parent.cell as usize] && waiting.len() > done.waiting {
                let stops = waiting.split_off(done.waiting);
                let start = stops.iter().position(|&stop| stop == towards_start);
                if start.is_some() {
                    towards_start = parent.cell;
                }
                is_stop[parent.cell as usize] = true;
                blocks.push(Block { gate: parent.cell, stops, start, tour: Vec::new() });
            }
        }
        meter.spend(7).await;
    }
    blocks
}
