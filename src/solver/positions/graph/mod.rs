//! The fast search space for classic levels and static gadgets. It leaves out the floor, and keeps only the *stops*,
//! where something can happen, with the steps between neighbouring stops.
//!
//! It has its own model of each gadget, which property tests compare with the plain space.

mod build;

use super::flags::{Flag, Packing, count};
use super::space::{FutureMoves, IsReached, Space, Transition};
use crate::effort::Meter;
use crate::rules::{Direction, Letter, Level, Plan, Pos, State};
use crate::solver::flood::{Flood, Meeting};
use crate::solver::maze::{Cell, Maze};

const FLOOR: u32 = u32::MAX;
const BLOCKED: u32 = u32::MAX - 1;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stop {
    Street,
    /// The floor tile where the thief stands at first. No link leads to it.
    Start,
    Document {
        taken: Flag,
        flips: bool,
    },
    Key(Letter, Flag),
    Pick(Flag),
    Door {
        key: Option<Flag>,
        picked: Option<Flag>,
    },
    /// A shutter's flag is raised on arrival, since from then on nothing can enter it.
    Shutter(Flag),
    Switch,
    Gate {
        when_flipped: bool,
    },
}

pub struct Graph<'a> {
    level: &'a Level,
    from: &'a State,
    maze: Maze,
    /// For each cell, the number of its stop, or `FLOOR` or `BLOCKED`.
    numbers: Vec<u32>,
    /// The street is the first stop.
    stops: Vec<(Stop, Cell)>,
    places: Vec<Pos>,
    /// For each stop, the others that it neighbours and the steps to them.
    links: Vec<Vec<(u32, u32)>>,
    packing: Packing,
    flipped: Flag,
    start: Vec<u64>,
    /// The flags of the documents that count, and the flags of all pick-ups.
    documents: Vec<u64>,
    pickups: Vec<u64>,
    shutters: Vec<Flag>,
    picked_doors: Vec<(Letter, Flag)>,
    most_documents: u32,
}

impl Graph<'_> {
    /// Whether the search has reached `position` with this flag down and with so many more picks in hand.
    #[inline]
    fn is_reached_without(&self, flag: Flag, picks: i64, position: &mut [u64], is_reached: &mut IsReached) -> bool {
        flag.is_in(position) && {
            flag.flip(position);
            self.packing.add_picks(position, picks);
            let is_known = is_reached(position);
            self.packing.add_picks(position, -picks);
            flag.flip(position);
            is_known
        }
    }

    #[inline]
    pub(super) fn is_reached_with_shutter_open(&self, position: &mut [u64], is_reached: &mut IsReached) -> bool {
        self.shutters.iter().any(|&flag| self.is_reached_without(flag, 0, position, is_reached))
    }

    /// Spreads over the floor around a cell, and returns the cells of the stops that it meets, nearest first.
    async fn neighbouring_stops(&self, flood: &mut Flood<'_>, from: Cell, meter: &Meter) -> Vec<Cell> {
        let mut met = Vec::new();
        let meet = |cell| match self.numbers[cell as usize] {
            FLOOR => Meeting::Open,
            BLOCKED => Meeting::Shut,
            _ => {
                met.push(cell);
                Meeting::DeadEnd
            }
        };
        flood.begin(from).spread(meet, meter).await;
        meter.charge(30 + 15 * met.len());
        met
    }

    fn floor_beside(&self, cell: Cell) -> Option<Cell> {
        self.maze.neighbours(cell).iter().copied().find(|&next| self.numbers[next as usize] == FLOOR)
    }

    /// Moves `position` to a stop and returns whether that picks something up. If blocked, it is left invalid.
    #[inline]
    pub(super) fn arrive(&self, position: &mut [u64], number: usize) -> Option<bool> {
        let passes = |is_open: bool| is_open.then_some(false);
        self.packing.set_stop(position, number);
        match self.stops[number].0 {
            Stop::Document { taken, flips } if taken.raise(position) => {
                if flips {
                    self.flipped.flip(position);
                }
                Some(true)
            }
            Stop::Key(letter, held) if held.raise(position) => {
                // Which of its doors were picked no longer matters, so those positions become one.
                for &(of, picked) in &self.picked_doors {
                    if of == letter && picked.is_in(position) {
                        picked.flip(position);
                    }
                }
                Some(true)
            }
            Stop::Pick(taken) if taken.raise(position) => {
                self.packing.add_picks(position, 1);
                Some(true)
            }
            Stop::Door { key, picked } if !key.into_iter().chain(picked).any(|flag| flag.is_in(position)) => {
                let picked = picked.filter(|_| self.packing.has_pick(position))?;
                self.packing.add_picks(position, -1);
                passes(picked.raise(position))
            }
            Stop::Shutter(closed) => passes(closed.raise(position)),
            Stop::Gate { when_flipped } => passes(self.flipped.is_in(position) == when_flipped),
            Stop::Switch => {
                self.flipped.flip(position);
                passes(true)
            }
            _ => passes(true),
        }
    }
}

/// What the methods for large plans ask about single stops.
impl Graph<'_> {
    pub fn plan(&self) -> &Plan {
        &self.level.plan
    }

    /// Whether going from one position to the next changes anything but where the thief stands.
    pub(super) fn is_event(&self, from: &[u64], to: &[u64]) -> bool {
        self.packing.differ_beyond_stop(from, to)
    }

    pub fn stop_at(&self, pos: Pos) -> Option<usize> {
        Some(self.numbers[self.maze.cell(&self.level.plan, pos) as usize] as usize).filter(|&it| it < self.stops.len())
    }

    /// The stops that neighbour this one, each with the steps to it.
    pub fn links(&self, stop: usize) -> &[(u32, u32)] {
        &self.links[stop]
    }

    pub fn link_count(&self) -> usize {
        self.links.iter().map(Vec::len).sum()
    }

    pub fn is_shutter(&self, stop: usize) -> bool {
        matches!(self.stops[stop].0, Stop::Shutter(_))
    }

    pub fn is_closed(&self, position: &[u64], stop: usize) -> bool {
        matches!(self.stops[stop].0, Stop::Shutter(closed) if closed.is_in(position))
    }

    fn pickup(&self, stop: usize) -> Option<Flag> {
        match self.stops[stop].0 {
            Stop::Document { taken, .. } | Stop::Key(_, taken) | Stop::Pick(taken) => Some(taken),
            _ => None,
        }
    }

    pub fn has_taken(&self, position: &[u64], stop: usize) -> bool {
        self.pickup(stop).is_some_and(|taken| taken.is_in(position))
    }

    pub(super) fn has_pickup(&self, position: &[u64], stop: usize) -> bool {
        self.pickup(stop).is_some_and(|taken| !taken.is_in(position))
    }

    /// Whether the thief can walk onto a stop and off it again without working a gadget.
    pub(super) fn is_free(&self, position: &[u64], stop: usize) -> bool {
        match self.stops[stop].0 {
            Stop::Start | Stop::Shutter(_) | Stop::Switch => false,
            Stop::Document { taken, flips } => !flips || taken.is_in(position),
            Stop::Door { key, picked } => key.into_iter().chain(picked).any(|flag| flag.is_in(position)),
            Stop::Gate { when_flipped } => self.flipped.is_in(position) == when_flipped,
            Stop::Street | Stop::Key(..) | Stop::Pick(_) => true,
        }
    }

    /// The moves that lead through these stops in turn. The first is the start.
    pub(super) async fn moves_through(&self, stops: &[usize], meter: &Meter) -> Option<Vec<Direction>> {
        let (mut flood, mut cells) = (Flood::new(&self.maze), Vec::new());
        for pair in stops.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|stop| self.stops[stop].1);
            if from == to {
                cells.extend([self.floor_beside(from)?, to]);
            } else {
                self.neighbouring_stops(&mut flood, from, meter).await;
                flood.trace(to, &mut cells);
            }
        }
        Some(self.maze.walk(&cells, &self.level.plan, self.from, meter).await?.0)
    }
}

impl Space for Graph<'_> {
    fn start(&self) -> &[u64] {
        &self.start
    }

    fn successors(&self, from: &[u64], next: &mut [u64], found: &mut dyn FnMut(&[u64], Transition)) -> usize {
        for &(place, steps) in &self.links[self.place(from)] {
            // This loop is quicker than `copy_from_slice` for a word or two, which calls the C library.
            next.iter_mut().zip(from).for_each(|(next, from)| *next = *from);
            if let Some(picks_up) = self.arrive(next, place as usize) {
                found(next, Transition { steps, place: place as usize, picks_up });
            }
        }
        0
    }

    fn place(&self, position: &[u64]) -> usize {
        self.packing.stop(position)
    }

    fn places(&self) -> &[Pos] {
        &self.places
    }

    fn documents(&self, position: &[u64]) -> u32 {
        count(position, &self.documents)
    }

    fn pickups(&self, position: &[u64]) -> u32 {
        count(position, &self.pickups)
    }

    fn most_documents(&self) -> u32 {
        self.most_documents
    }

    fn moves<'b>(&'b self, path: Vec<&'b [u64]>, meter: &'b Meter) -> FutureMoves<'b> {
        let stops = Vec::from_iter(path.iter().map(|position| self.place(position)));
        Box::pin(async move { self.moves_through(&stops, meter).await })
    }

    /// The same position with one more shutter open, or with a pick in hand in place of an open door, can make every
    /// move that this one can, and takes the same things by them.
    fn is_outdone(&self, position: &mut [u64], is_reached: &mut IsReached) -> bool {
        self.is_reached_with_shutter_open(position, is_reached)
            || self.picked_doors.iter().any(|&(_, flag)| self.is_reached_without(flag, 1, position, is_reached))
    }
}
