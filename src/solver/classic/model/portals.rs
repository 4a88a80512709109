//! A graph of the *portals*, which are the stops and doors. Two are linked if no other lies on a shortest way between.

use super::Stops;
use crate::effort::Meter;
use crate::rules::Keys;
use crate::solver::maze::{Cell, Maze, STREET};

const NOT_A_PORTAL: u32 = u32::MAX;
/// This limit keeps the links within 48 MiB.
const MAX_LINKS: usize = 4_000_000;

#[derive(Clone, Copy)]
pub struct Link {
    pub to: u32,
    pub steps: u32,
    /// The door on the far portal, if any.
    pub lock: Keys,
}

/// Portals are numbered like the stops, and the remaining doors follow. A start on the street is the exit's portal.
pub struct Portals {
    /// Where each portal's links begin in `links`.
    offsets: Vec<u32>,
    links: Vec<Link>,
    /// Whether no link was left out.
    pub is_complete: bool,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    search: u32,
    steps: u32,
    /// Whether some shortest way here passes an unlocked portal, whose own links cover what lies beyond.
    is_shadowed: bool,
}

impl Portals {
    /// Each portal but the street looks for links until it has met `horizon` others.
    pub async fn new(maze: &Maze, stops: &Stops, horizon: usize, meter: &Meter) -> Self {
        let mut cells: Vec<Cell> = stops.all.iter().map(|stop| stop.cell).collect();
        let mut numbers = vec![NOT_A_PORTAL; maze.len()];
        cells.iter().zip(0..).for_each(|(&cell, number)| numbers[cell as usize] = number);
        for cell in maze.cells().filter(|&cell| !maze.spot(cell).lock.is_empty()) {
            if numbers[cell as usize] == NOT_A_PORTAL {
                numbers[cell as usize] = cells.len() as u32;
                cells.push(cell);
            }
        }
        meter.spend(4 * maze.len()).await;

        let mut portals = Self { offsets: vec![0], links: Vec::new(), is_complete: true };
        let (mut marks, mut queue) = (vec![Mark::default(); maze.len()], Vec::new());
        for (&source, search) in cells.iter().zip(1..) {
            marks[source as usize] = Mark { search, steps: 0, is_shadowed: false };
            queue.clear();
            queue.push(source);
            let (mut head, mut met, mut unshadowed) = (0, 0, 1);
            while unshadowed > 0 {
                let cell = queue[head];
                head += 1;
                let mut mark = marks[cell as usize];
                unshadowed -= usize::from(!mark.is_shadowed);
                if cell != source && numbers[cell as usize] != NOT_A_PORTAL {
                    let lock = maze.spot(cell).lock;
                    if !mark.is_shadowed {
                        portals.links.push(Link { to: numbers[cell as usize], steps: mark.steps, lock });
                    }
                    met += 1;
                    if source != STREET && (met > horizon || portals.links.len() > MAX_LINKS) {
                        portals.is_complete = false;
                        break;
                    }
                    // Spreading a shadow from the street would touch every entrance.
                    if !lock.is_empty() || (cell == STREET && horizon < cells.len()) {
                        continue;
                    }
                    mark.is_shadowed = true;
                }
                mark.steps += 1;
                for &next in maze.neighbours(cell) {
                    let known = &mut marks[next as usize];
                    if known.search != search {
                        *known = mark;
                        unshadowed += usize::from(!mark.is_shadowed);
                        queue.push(next);
                    } else if mark.is_shadowed && !known.is_shadowed && known.steps == mark.steps {
                        known.is_shadowed = true;
                        unshadowed -= 1;
                    }
                }
                meter.spend(5 + maze.work_per_cell()).await;
            }
            portals.offsets.push(portals.links.len() as u32);
        }
        portals
    }

    pub fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    pub fn links(&self, portal: usize) -> &[Link] {
        &self.links[self.offsets[portal] as usize..self.offsets[portal + 1] as usize]
    }
}
