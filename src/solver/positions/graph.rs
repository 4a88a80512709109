//! The fast search space for classic levels and static gadgets. It leaves out the floor, and keeps only the *stops*,
//! where something can happen, with the steps between neighbouring stops.
//!
//! It has its own model of each gadget, which property tests compare with the plain space.

use super::flags::{Flag, Packing, count};
use super::space::{FutureMoves, Goal, IsReached, Space, TooLarge, Transition};
use crate::effort::Meter;
use crate::rules::{Direction, Keys, Letter, Level, Passage, Plan, Pos, State, Tile};
use crate::solver::flood::{Flood, Meeting};
use crate::solver::maze::{Cell, Maze, STREET};

/// This keeps the links within 32 MiB.
const MAX_LINKS: usize = 4_000_000;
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

/// What is still to be found on a plan.
#[derive(Default)]
struct TileCounts {
    locks: Keys,
    keys: Keys,
    picks: u32,
    has_gates: bool,
    /// An upper bound on the number of stops.
    things: usize,
}

impl TileCounts {
    async fn new(level: &Level, from: &State, maze: &Maze, meter: &Meter) -> Self {
        let mut tally = Self { picks: from.picks(), things: 2, ..Self::default() };
        for cell in maze.cells().skip(1) {
            let pos = maze.pos(cell);
            match level.plan.tile(pos) {
                Tile::Floor | Tile::Wall => continue,
                _ if from.has_used(pos) => {}
                Tile::Key(letter) => tally.keys = tally.keys.with(letter),
                Tile::Pick => tally.picks += 1,
                Tile::Gate { .. } => tally.has_gates = true,
                tile => tally.locks |= tile.lock(from.keys()).into_iter().collect(),
            }
            tally.things += 1;
        }
        meter.spend(10 * maze.len()).await;
        Self { keys: tally.keys - from.keys(), ..tally }
    }
}

impl<'a> Graph<'a> {
    pub async fn new(level: &'a Level, from: &'a State, goal: Goal, meter: &Meter) -> Result<Self, TooLarge> {
        let maze = Maze::new(&level.plan, from, meter).await;
        let tally = TileCounts::new(level, from, &maze, meter).await;
        let mut packing = Packing::new(tally.things, tally.picks);
        let (places, links, start, documents, pickups, shutters, picked_doors, most_documents) = Default::default();
        let (numbers, stops, flipped) = (vec![0], vec![(Stop::Street, STREET)], packing.new_flag());
        let mut graph = Self {
            level,
            from,
            maze,
            numbers,
            stops,
            places,
            links,
            packing,
            flipped,
            start,
            documents,
            pickups,
            shutters,
            picked_doors,
            most_documents,
        };
        let counted = graph.find_stops(&tally, goal, meter).await;
        graph.pack_start(&counted);
        graph.places = graph.stops.iter().map(|&(_, cell)| graph.maze.pos(cell)).collect();
        graph.link(goal, meter).await?;
        graph.most_documents = graph.documents_in_reach();
        Ok(graph)
    }

    /// Decides which cells are stops and gives them flags. Returns the flags of the documents that count.
    async fn find_stops(&mut self, tally: &TileCounts, goal: Goal, meter: &Meter) -> Vec<Flag> {
        let (from, wants_all) = (self.from, goal == Goal::EveryPickup);
        let (mut keys, mut counted) = ([None; Letter::COUNT], Vec::new());
        for letter in tally.keys.iter().filter(|&letter| wants_all || tally.locks.has(letter)) {
            keys[letter.index()] = Some(self.packing.new_flag());
        }
        for cell in self.maze.cells().skip(1) {
            let pos = self.maze.pos(cell);
            let (tile, mut flag) = (self.level.plan.tile(pos), || self.packing.new_flag());
            let counts = goal.counts(pos);
            let flips = tile == Tile::Prize && tally.has_gates;
            let stop = match (tile.passage(), tile) {
                (Passage::Never, _) => Err(BLOCKED),
                (Passage::Once, _) if from.has_used(pos) => Err(BLOCKED),
                (Passage::Once, _) => Ok(Stop::Shutter(flag())),
                (Passage::Flipped(when_flipped), _) => Ok(Stop::Gate { when_flipped }),
                _ if from.has_used(pos) => Err(FLOOR),
                (Passage::Locked(letter), _) if !from.keys().has(letter) => {
                    let picked = (tally.picks > 0).then(flag);
                    self.picked_doors.extend(picked.map(|flag| (letter, flag)));
                    Ok(Stop::Door { key: keys[letter.index()], picked })
                }
                (_, Tile::Document | Tile::Prize) if counts || flips => Ok(Stop::Document { taken: flag(), flips }),
                (_, Tile::Key(letter)) => keys[letter.index()].map(|flag| Stop::Key(letter, flag)).ok_or(FLOOR),
                (_, Tile::Pick) if wants_all || !tally.locks.is_empty() => Ok(Stop::Pick(flag())),
                (_, Tile::Switch) if tally.has_gates => Ok(Stop::Switch),
                _ => Err(FLOOR),
            };
            match stop {
                Ok(Stop::Document { taken, .. }) if counts => counted.push(taken),
                Ok(Stop::Shutter(flag)) => self.shutters.push(flag),
                _ => {}
            }
            self.numbers.push(stop.err().unwrap_or(self.stops.len() as u32));
            self.stops.extend(stop.map(|stop| (stop, cell)));
            meter.spend(12).await;
        }
        counted
    }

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

    fn pack_start(&mut self, counted: &[Flag]) {
        let mut number = self.numbers[self.maze.start as usize] as usize;
        if number >= self.stops.len() {
            number = self.stops.len();
            self.stops.push((Stop::Start, self.maze.start));
        }
        [self.start, self.documents] = [(); 2].map(|()| self.packing.blank());
        self.packing.set_stop(&mut self.start, number);
        self.packing.add_picks(&mut self.start, self.from.picks().into());
        if self.from.is_flipped() {
            self.flipped.raise(&mut self.start);
        }
        if let Stop::Shutter(flag) = self.stops[number].0 {
            flag.raise(&mut self.start);
        }
        for flag in counted {
            flag.raise(&mut self.documents);
        }
        self.pickups = self.documents.clone();
        for (stop, _) in &self.stops {
            if let Stop::Key(_, flag) | Stop::Pick(flag) = stop {
                flag.raise(&mut self.pickups);
            }
        }
    }

    async fn link(&mut self, goal: Goal, meter: &Meter) -> Result<(), TooLarge> {
        let (mut flood, mut count) = (Flood::new(&self.maze), 0);
        for (number, &(stop, cell)) in (0..).zip(&self.stops) {
            let met = self.neighbouring_stops(&mut flood, cell, meter).await;
            let mut links =
                Vec::from_iter(met.into_iter().map(|cell| (self.numbers[cell as usize], flood.depth(cell))));
            if stop == Stop::Switch && goal != Goal::ParWithoutFiddling && self.floor_beside(cell).is_some() {
                links.push((number, 2));
            }
            count = Some(count + links.len()).filter(|&count| count <= MAX_LINKS).ok_or(TooLarge)?;
            self.links.push(links);
        }
        Ok(())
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

    /// Counts the documents in reach as if shutters never closed, one pick opened every door and one flip every gate.
    fn documents_in_reach(&self) -> u32 {
        let (mut had, mut is_met) = (self.start.clone(), vec![false; self.stops.len()]);
        let (mut has_pick, mut can_flip) = (self.from.picks() > 0, false);
        let (mut ahead, mut waiting) = (vec![self.packing.stop(&self.start)], Vec::new());
        while let Some(number) = ahead.pop() {
            let is_news = match self.stops[number].0 {
                Stop::Door { key, .. } if !has_pick && !key.is_some_and(|key| key.is_in(&had)) => None,
                Stop::Gate { when_flipped } if !can_flip && when_flipped != self.from.is_flipped() => None,
                Stop::Document { taken, flips } => {
                    Some(taken.raise(&mut had) && flips && !std::mem::replace(&mut can_flip, true))
                }
                Stop::Key(_, flag) => Some(flag.raise(&mut had)),
                Stop::Pick(_) => Some(!std::mem::replace(&mut has_pick, true)),
                Stop::Switch => Some(!std::mem::replace(&mut can_flip, true)),
                _ => Some(false),
            };
            match is_news {
                None => waiting.push(number),
                Some(is_news) => {
                    ahead.extend(waiting.drain(..if is_news { waiting.len() } else { 0 }));
                    let next = self.links[number].iter().map(|&(next, _)| next as usize);
                    ahead.extend(next.filter(|&next| !std::mem::replace(&mut is_met[next], true)));
                }
            }
        }
        count(&had, &self.documents)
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
