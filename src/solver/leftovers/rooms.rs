//! A plan as rooms: each area without doors is one, and so is each door. The street's comes first.

use crate::rules::{Direction, Grid, Keys, Letter, Level, Pos, Tile};

const NO_ROOM: u32 = u32::MAX;

#[derive(Default)]
struct Room {
    lock: Option<Letter>,
    keys: Keys,
    neighbours: Vec<u32>,
}

pub struct Rooms {
    rooms: Vec<Room>,
    numbers: Grid<u32>,
    /// The letters of all the keys, and of all the doors that begin locked.
    pub keys: Keys,
    pub doors: Keys,
}

pub struct Fill {
    pub includes: Vec<bool>,
    pub visited: usize,
    /// Those found on the way.
    pub keys: Keys,
}

impl Rooms {
    pub fn new(level: &Level) -> Self {
        let plan = &level.plan;
        let mut all =
            Self { rooms: Vec::new(), numbers: Grid::new(plan, NO_ROOM), keys: Keys::NONE, doors: Keys::NONE };
        let mut stack = Vec::new();
        for seed in plan.positions() {
            if all.numbers[seed] != NO_ROOM || plan.tile(seed).is_solid() {
                continue;
            }
            let (number, mut room) = (all.rooms.len() as u32, Room::default());
            all.numbers[seed] = number;
            stack.push(seed);
            while let Some(pos) = stack.pop() {
                match plan.tile(pos) {
                    Tile::Key(letter) => room.keys = room.keys.with(letter),
                    tile => room.lock = tile.lock(level.keys),
                }
                for next in Direction::ALL.map(|way| pos + way).into_iter().filter(|&pos| !plan.tile(pos).is_solid()) {
                    let other = all.numbers[next];
                    if other < number {
                        room.neighbours.push(other);
                        all.rooms[other as usize].neighbours.push(number);
                    } else if other == NO_ROOM && room.lock.is_none() && plan.tile(next).admits(level.keys) {
                        all.numbers[next] = number;
                        stack.push(next);
                    }
                }
            }
            all.keys |= room.keys;
            all.doors |= room.lock.into_iter().collect();
            all.rooms.push(room);
        }
        all
    }

    pub fn len(&self) -> usize {
        self.rooms.len()
    }

    /// The room of a tile that is not a wall.
    pub fn at(&self, pos: Pos) -> usize {
        self.numbers[pos] as usize
    }

    /// Spreads from the street with the keys `given`, and with those found if they are `allowed`.
    pub fn fill(&self, given: Keys, allowed: Keys) -> Fill {
        let mut fill = Fill { includes: vec![false; self.len()], visited: 0, keys: Keys::NONE };
        let mut waiting: [Vec<u32>; Letter::COUNT] = Default::default();
        let mut stack = vec![0];
        while let Some(number) = stack.pop() {
            fill.visited += 1;
            let room = &self.rooms[number as usize];
            if let Some(letter) = room.lock.filter(|&letter| !(given | (fill.keys & allowed)).has(letter)) {
                waiting[letter.index()].push(number);
            } else if !std::mem::replace(&mut fill.includes[number as usize], true) {
                if !fill.keys.includes(room.keys) {
                    (room.keys - fill.keys).iter().for_each(|letter| stack.append(&mut waiting[letter.index()]));
                    fill.keys |= room.keys;
                }
                stack.extend(room.neighbours.iter().filter(|&&next| !fill.includes[next as usize]));
            }
        }
        fill
    }

    /// For each room beyond `reach`, the doors at which `reach` borders on its part of the building.
    pub fn barriers(&self, reach: &Fill) -> Vec<Keys> {
        let (mut barriers, mut is_done) = (vec![Keys::NONE; self.len()], reach.includes.clone());
        for seed in 0..self.len() {
            if std::mem::replace(&mut is_done[seed], true) {
                continue;
            }
            let (mut part, mut head, mut doors) = (vec![seed], 0, Keys::NONE);
            while let Some(room) = part.get(head).map(|&number| &self.rooms[number]) {
                head += 1;
                for next in room.neighbours.iter().map(|&next| next as usize) {
                    if reach.includes[next] {
                        doors |= room.lock.into_iter().collect();
                    } else if !std::mem::replace(&mut is_done[next], true) {
                        part.push(next);
                    }
                }
            }
            part.into_iter().for_each(|number| barriers[number] = doors);
        }
        barriers
    }
}
