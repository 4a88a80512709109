//! Builds the graph of a position: finds its stops, links them, and bounds its documents.

use super::{BLOCKED, FLOOR, Graph, Stop};
use crate::effort::Meter;
use crate::rules::{Keys, Letter, Level, Passage, State, Tile};
use crate::solver::flood::Flood;
use crate::solver::maze::{Maze, STREET};
use crate::solver::positions::flags::{Flag, Packing, count};
use crate::solver::positions::space::{Goal, TooLarge};

/// This keeps the links within 32 MiB.
const MAX_LINKS: usize = 4_000_000;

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
}
