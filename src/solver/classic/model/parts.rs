//! Splits a maze into parts at the tiles that cut it in two. The parts are its biconnected components.

use crate::effort::Meter;
use crate::solver::maze::{Cell, Maze, STREET};

/// A cell on the depth-first path.
struct Frame {
    cell: Cell,
    next_neighbour: usize,
    /// The earliest entry time of any cell that this cell's subtree touches (Tarjan's low-link).
    low: u32,
    /// How many cells were waiting to be put in a part when this cell was entered.
    waiting: usize,
}

/// A depth-first search from the street, which yields each part after all the parts that lie behind it.
pub struct Parts<'a> {
    maze: &'a Maze,
    /// The time at which the search entered each cell, or 0 if it has not yet.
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

    /// Returns the next part's entrance (its cell towards the street) and its other cells. Cells not `kept` are
    /// ignored.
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
            } else if let (Some(done), Some(entrance)) = (path.pop(), path.last_mut()) {
                meter.spend(35).await;
                waiting.push(done.cell);
                entrance.low = entrance.low.min(done.low);
                if done.low >= times[entrance.cell as usize] {
                    latest.clear();
                    latest.extend(waiting.drain(done.waiting..));
                    return Some((entrance.cell, latest));
                }
            }
        }
        None
    }
}
