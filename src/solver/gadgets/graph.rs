//! A level without its floor: the tiles where something can happen, and the steps between those that neighbour.

use super::position::{Flag, Packing};
use crate::rules::{Direction, Keys, Letter, Level, Passage, Pos, State, Tile};
use crate::solver::effort::Meter;
use crate::solver::model::{Cell, Maze, STREET};

/// Keeps the links within 32 MiB.
const MAX_LINKS: usize = 4_000_000;
const FLOOR: u32 = u32::MAX;
const BLOCKED: u32 = u32::MAX - 1;

/// What a search is after. Whatever has no bearing on that counts as floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Par,
    /// The same for a thief who never steps off a switch and straight back.
    ParWithoutFiddling,
    /// Par, with a stop at everything that can be picked up, useful or not.
    EveryPickup,
    Document(Pos),
    WayOut,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Street,
    /// Where the thief stands, if that is floor. Nothing leads to it.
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
    /// Its flag is raised on arrival, since from then on nothing can enter it.
    Shutter(Flag),
    Switch,
    Gate {
        when_flipped: bool,
    },
}

/// What came of arriving at a stop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    Blocked,
    Passed,
    PickedUp,
}

pub struct Graph<'a> {
    level: &'a Level,
    from: &'a State,
    maze: Maze,
    /// For each cell its stop, or `FLOOR` or `BLOCKED`.
    numbers: Vec<u32>,
    /// The street is the first.
    stops: Vec<(Stop, Cell)>,
    /// For each stop, the others that it neighbours and the steps to them.
    links: Vec<Vec<(u32, u32)>>,
    pub packing: Packing,
    pub flipped: Flag,
    pub start: Vec<u64>,
    /// The flags of the documents that count, and those of them and the keys.
    pub documents: Vec<u64>,
    pub gains: Vec<u64>,
    pub shutters: Vec<Flag>,
    pub picked_doors: Vec<(Letter, Flag)>,
    /// No more can be taken, even if every gadget helps.
    pub most_documents: u32,
}

/// What is still to be found on a plan.
#[derive(Default)]
struct Census {
    locks: Keys,
    keys: Keys,
    picks: u32,
    has_gates: bool,
    /// At least as many as there will be stops.
    things: usize,
}

impl Census {
    async fn new(level: &Level, from: &State, maze: &Maze, meter: &Meter) -> Self {
        let mut census = Self { picks: from.picks(), things: 2, ..Self::default() };
        for cell in maze.cells().skip(1) {
            let pos = maze.pos(cell);
            match level.plan.tile(pos) {
                Tile::Floor | Tile::Wall => continue,
                _ if from.has_used(pos) => {}
                Tile::Key(letter) => census.keys = census.keys.with(letter),
                Tile::Pick => census.picks += 1,
                Tile::Gate { .. } => census.has_gates = true,
                tile => census.locks |= tile.lock(from.keys()).into_iter().collect(),
            }
            census.things += 1;
        }
        meter.spend(10 * maze.len()).await;
        Self { keys: census.keys - from.keys(), ..census }
    }
}

impl<'a> Graph<'a> {
    /// `None` if it has too many links to keep.
    pub async fn new(level: &'a Level, from: &'a State, goal: Goal, meter: &Meter) -> Option<Self> {
        let maze = Maze::new(&level.plan, from, meter).await;
        let census = Census::new(level, from, &maze, meter).await;
        let mut packing = Packing::new(census.things, census.picks);
        let (links, start, documents, gains, shutters, picked_doors) = Default::default();
        let (numbers, stops, flipped) = (vec![0], vec![(Stop::Street, STREET)], packing.new_flag());
        let mut graph = Self {
            level,
            from,
            maze,
            numbers,
            stops,
            links,
            packing,
            flipped,
            start,
            documents,
            gains,
            shutters,
            picked_doors,
            most_documents: 0,
        };
        let counted = graph.find_stops(&census, goal, meter).await;
        graph.pack_start(&counted);
        graph.link(goal, meter).await?;
        graph.most_documents = graph.documents_in_reach();
        Some(graph)
    }

    /// Returns the flags of the documents that count.
    async fn find_stops(&mut self, census: &Census, goal: Goal, meter: &Meter) -> Vec<Flag> {
        let (from, wants_all) = (self.from, goal == Goal::EveryPickup);
        let (mut keys, mut counted) = ([None; Letter::COUNT], Vec::new());
        for letter in census.keys.iter().filter(|&letter| wants_all || census.locks.has(letter)) {
            keys[letter.index()] = Some(self.packing.new_flag());
        }
        for cell in self.maze.cells().skip(1) {
            let pos = self.maze.pos(cell);
            let (tile, mut flag) = (self.level.plan.tile(pos), || self.packing.new_flag());
            let counts = if let Goal::Document(wanted) = goal { pos == wanted } else { goal != Goal::WayOut };
            let flips = tile == Tile::Prize && census.has_gates;
            let stop = match (tile.passage(), tile) {
                (Passage::Never, _) => Err(BLOCKED),
                (Passage::Once, _) if from.has_used(pos) => Err(BLOCKED),
                (Passage::Once, _) => Ok(Stop::Shutter(flag())),
                (Passage::Flipped(when_flipped), _) => Ok(Stop::Gate { when_flipped }),
                _ if from.has_used(pos) => Err(FLOOR),
                (Passage::Locked(letter), _) if !from.keys().has(letter) => {
                    let picked = (census.picks > 0).then(flag);
                    self.picked_doors.extend(picked.map(|flag| (letter, flag)));
                    Ok(Stop::Door { key: keys[letter.index()], picked })
                }
                (_, Tile::Document | Tile::Prize) if counts || flips => Ok(Stop::Document { taken: flag(), flips }),
                (_, Tile::Key(letter)) => keys[letter.index()].map(|flag| Stop::Key(letter, flag)).ok_or(FLOOR),
                (_, Tile::Pick) if wants_all || !census.locks.is_empty() => Ok(Stop::Pick(flag())),
                (_, Tile::Switch) if census.has_gates => Ok(Stop::Switch),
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
        counted.iter().for_each(|flag| _ = flag.raise(&mut self.documents));
        self.gains = self.documents.clone();
        for (stop, _) in &self.stops {
            if let Stop::Key(_, flag) = stop {
                flag.raise(&mut self.gains);
            }
        }
    }

    async fn link(&mut self, goal: Goal, meter: &Meter) -> Option<()> {
        let (mut spread, mut count) = (Spread::new(&self.maze), 0);
        for (number, &(stop, cell)) in (0..).zip(&self.stops) {
            spread.run(self, cell, meter).await;
            let met = spread.queue[1..].iter().map(|&(cell, steps, _)| (self.numbers[cell as usize], steps));
            let mut links: Vec<_> = met.filter(|&(number, _)| number != FLOOR).collect();
            let can_return =
                stop == Stop::Switch && goal != Goal::ParWithoutFiddling && self.floor_beside(cell).is_some();
            links.extend(can_return.then_some((number, 2)));
            count = Some(count + links.len()).filter(|&count| count <= MAX_LINKS)?;
            self.links.push(links);
        }
        Some(())
    }

    fn floor_beside(&self, cell: Cell) -> Option<Cell> {
        self.maze.neighbours(cell).iter().copied().find(|&next| self.numbers[next as usize] == FLOOR)
    }

    /// As if shutters never closed, and one pick or one flip opened everything.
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
        super::position::count(&had, &self.documents)
    }

    pub fn stop_count(&self) -> usize {
        self.stops.len()
    }

    /// What a stop is, and where. The street's place means nothing.
    pub fn stop(&self, number: usize) -> (Stop, Pos) {
        (self.stops[number].0, self.maze.pos(self.stops[number].1))
    }

    pub fn links_of(&self, number: usize) -> &[(u32, u32)] {
        &self.links[number]
    }

    pub fn links(&self, position: &[u64]) -> &[(u32, u32)] {
        &self.links[self.packing.stop(position)]
    }

    pub fn is_on_street(&self, position: &[u64]) -> bool {
        self.packing.stop(position) == 0
    }

    /// Moves `position` to a stop. It means nothing after a blocked arrival.
    #[inline]
    pub fn arrive(&self, position: &mut [u64], number: u32) -> Arrival {
        let passed = |may: bool| if may { Arrival::Passed } else { Arrival::Blocked };
        self.packing.set_stop(position, number as usize);
        match self.stops[number as usize].0 {
            Stop::Document { taken, flips } if taken.raise(position) => {
                if flips {
                    self.flipped.flip(position);
                }
                Arrival::PickedUp
            }
            Stop::Key(letter, held) if held.raise(position) => {
                // Which of its doors were picked no longer matters, so those positions become one.
                for &(of, picked) in &self.picked_doors {
                    if of == letter && picked.is_in(position) {
                        picked.flip(position);
                    }
                }
                Arrival::PickedUp
            }
            Stop::Pick(taken) if taken.raise(position) => {
                self.packing.add_picks(position, 1);
                Arrival::PickedUp
            }
            Stop::Door { key, picked } if !key.into_iter().chain(picked).any(|flag| flag.is_in(position)) => {
                let Some(picked) = picked.filter(|_| self.packing.has_pick(position)) else { return Arrival::Blocked };
                self.packing.add_picks(position, -1);
                passed(picked.raise(position))
            }
            Stop::Shutter(closed) => passed(closed.raise(position)),
            Stop::Gate { when_flipped } => passed(self.flipped.is_in(position) == when_flipped),
            Stop::Switch => {
                self.flipped.flip(position);
                Arrival::Passed
            }
            _ => Arrival::Passed,
        }
    }

    /// The moves that make these stops in turn, from the start. `None` if the rules refuse them.
    pub async fn moves(&self, stops: &[usize], meter: &Meter) -> Option<Vec<Direction>> {
        let (mut spread, mut state, mut moves) = (Spread::new(&self.maze), self.from.clone(), Vec::new());
        for pair in stops.windows(2) {
            let (from, to) = (self.stops[pair[0]].1, self.stops[pair[1]].1);
            let cells = if from == to {
                vec![to, self.floor_beside(from)?]
            } else {
                spread.run(self, from, meter).await;
                spread.back_from(to)?
            };
            for &cell in cells.iter().rev() {
                self.maze.step_to(cell, &self.level.plan, &mut state, &mut moves)?;
            }
            meter.spend(40 * cells.len()).await;
        }
        Some(moves)
    }
}

/// A breadth-first search over floor, which ends at stops.
struct Spread {
    is_met: Vec<bool>,
    /// A cell, its steps, and the place here of the cell before it.
    queue: Vec<(Cell, u32, usize)>,
}

impl Spread {
    fn new(maze: &Maze) -> Self {
        Self { is_met: vec![false; maze.len()], queue: Vec::new() }
    }

    async fn run(&mut self, graph: &Graph<'_>, from: Cell, meter: &Meter) {
        self.queue.drain(..).for_each(|(cell, ..)| self.is_met[cell as usize] = false);
        self.queue.push((from, 0, 0));
        self.is_met[from as usize] = true;
        let mut head = 0;
        while let Some(&(cell, steps, _)) = self.queue.get(head) {
            if head == 0 || graph.numbers[cell as usize] == FLOOR {
                for &next in graph.maze.neighbours(cell).iter().filter(|&&next| graph.numbers[next as usize] != BLOCKED)
                {
                    if !std::mem::replace(&mut self.is_met[next as usize], true) {
                        self.queue.push((next, steps + 1, head));
                    }
                }
            }
            head += 1;
            meter.spend(5 + graph.maze.work_per_cell()).await;
        }
    }

    /// The cells stepped on to get to `cell`, the last first.
    fn back_from(&self, cell: Cell) -> Option<Vec<Cell>> {
        let last = self.queue.iter().position(|&(met, ..)| met == cell)?;
        let back = std::iter::successors(Some(last), |&place| Some(self.queue[place].2));
        Some(back.take_while(|&place| place > 0).map(|place| self.queue[place].0).collect())
    }
}
