//! The parts of a maze between the tiles that cut it in two (its biconnected components).

use super::{Cell, Maze, STREET};
use crate::solver::effort::Meter;

/// A cell on the depth-first path.
struct Frame {
    cell: Cell,
    next_neighbour: usize,
    /// The earliest cell that its subtree touches.
    low: u32,
    /// How many cells were waiting for their part when it was entered.
    waiting: usize,
}

/// Meets each part after all that hang on it.
pub struct Parts<'a> {
    maze: &'a Maze,
    /// When each cell was entered, or 0.
    times: Vec<u32>,
    clock: u32,
    path: Vec<Frame>,
    waiting: Vec<Cell>,
    latest: Vec<Cell>,
}

impl<'a> Parts<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        let (mut times, clock) = (vec![0; maze.len()], 1);
        times[STREET as usize] = clock;
        let path = vec![Frame { cell: STREET, next_neighbour: 0, low: clock, waiting: 0 }];
        Self { maze, times, clock, path, waiting: Vec::new(), latest: Vec::new() }
    }

    /// A part's gate, which is its way to the street, and its other cells. Only those that are `kept` count.
    pub async fn next(&mut self, kept: &[bool], meter: &Meter) -> Option<(Cell, &[Cell])> {
        let Self { maze, times, clock, path, waiting, latest } = self;
        while let Some(frame) = path.last_mut() {
            if let Some(&cell) = maze.neighbours(frame.cell).get(frame.next_neighbour) {
                frame.next_neighbour += 1;
                if times[cell as usize] != 0 {
                    frame.low = frame.low.min(times[cell as usize]);
                } else if kept[cell as usize] {
                    *clock += 1;
                    times[cell as usize] = *clock;
                    path.push(Frame { cell, next_neighbour: 0, low: *clock, waiting: waiting.len() });
                }
            } else if let (Some(done), Some(gate)) = (path.pop(), path.last_mut()) {
                meter.spend(35).await;
                waiting.push(done.cell);
                gate.low = gate.low.min(done.low);
                if done.low >= times[gate.cell as usize] {
                    latest.clear();
                    latest.extend(waiting.drain(done.waiting..));
                    return Some((gate.cell, latest));
                }
            }
        }
        None
    }
}
