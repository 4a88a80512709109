//! A small candidate level: a building, and the barriers, items and guards in it that the search changes.

use super::building::{Building, distance};
use super::dice::Dice;
use super::layout::OUTSIDE;
use crate::rules::{Direction, Keys, Level, Pos, Tile};

/// What a small level is made of.
pub struct Parts {
    pub documents: u32,
    pub most_gadgets: u32,
    /// The tiles that may stand in a doorway. A tile that is listed more often is chosen more often.
    pub barriers: Vec<Tile>,
    /// The items and guards that are in rooms besides plain documents. The level has every one of them.
    pub items: Vec<Tile>,
}

impl Parts {
    /// `barriers` and `items` are written as the tiles' symbols.
    pub fn new(documents: u32, most_gadgets: u32, barriers: &str, items: &str) -> Self {
        let [barriers, items] =
            [barriers, items].map(|symbols| symbols.chars().filter_map(Tile::from_symbol).collect());
        Self { documents, most_gadgets, barriers, items }
    }
}

#[derive(Clone)]
pub struct SmallCandidate<'a> {
    building: &'a Building,
    pub level: Level,
    /// The position of each shared wall's doorway, if it has one.
    doorways: Vec<Option<Pos>>,
    /// The room and the position of each item.
    items: Vec<(usize, Pos)>,
}

impl<'a> SmallCandidate<'a> {
    pub fn new(building: &'a Building, parts: &Parts, dice: &mut Dice) -> Self {
        let level = Level::unnamed(building.walls.clone(), Keys::NONE);
        let mut candidate =
            Self { building, level, doorways: vec![None; building.shared_walls.len()], items: Vec::new() };
        (0..candidate.doorways.len()).for_each(|wall| candidate.rebuild(wall, parts, dice));
        let plain = parts.documents as usize - parts.items.iter().filter(|item| item.is_document()).count();
        for tile in parts.items.iter().copied().chain(std::iter::repeat_n(Tile::Document, plain)) {
            candidate.put(tile, dice);
        }
        candidate
    }

    /// Returns a copy with one or two random changes, each of which moves an item or a doorway, or rebuilds a wall.
    pub fn varied(&self, parts: &Parts, dice: &mut Dice) -> Self {
        let mut candidate = self.clone();
        for _ in 0..dice.within(1..=2) {
            let wall = dice.below(candidate.doorways.len());
            match (dice.below(10), candidate.doorways[wall]) {
                (0..3, _) => {
                    let (_, at) = candidate.items.swap_remove(dice.below(candidate.items.len()));
                    let tile = candidate.take(at, Tile::Floor);
                    candidate.put(tile, dice);
                }
                (3..5, Some(at)) => {
                    let tile = candidate.take(at, Tile::Wall);
                    candidate.pierce(wall, Some(tile), dice);
                }
                _ => candidate.rebuild(wall, parts, dice),
            }
        }
        candidate
    }

    fn take(&mut self, at: Pos, in_its_place: Tile) -> Tile {
        let tile = self.level.plan.tile(at);
        self.level.plan.set(at, in_its_place);
        tile
    }

    fn rebuild(&mut self, wall: usize, parts: &Parts, dice: &mut Dice) {
        if let Some(at) = self.doorways[wall] {
            self.level.plan.set(at, Tile::Wall);
        }
        let barrier = dice.pick(&parts.barriers).filter(|_| dice.chance(65));
        self.pierce(wall, barrier, dice);
    }

    fn pierce(&mut self, wall: usize, tile: Option<Tile>, dice: &mut Dice) {
        let doorway = dice.pick(&self.building.shared_walls[wall].doorways).zip(tile);
        if let Some((at, tile)) = doorway {
            self.level.plan.set(at, tile);
        }
        self.doorways[wall] = doorway.map(|(at, _)| at);
    }

    fn put(&mut self, tile: Tile, dice: &mut Dice) {
        let spots = self.building.rooms.iter().enumerate().flat_map(|(number, room)| {
            (if tile == Tile::Guard { &room.floor } else { &room.spots }).iter().map(move |&at| (number, at))
        });
        if let Some((room, at)) = dice.pick_from(spots.filter(|&(_, at)| self.level.plan.tile(at) == Tile::Floor)) {
            self.level.plan.set(at, tile);
            self.items.push((room, at));
        }
    }

    /// Every place that holds an item, a guard or a barrier.
    pub fn things(&self) -> impl Iterator<Item = (Pos, Tile)> {
        let places = self.doorways.iter().flatten().chain(self.items.iter().map(|(_, at)| at));
        places.map(|&at| (at, self.level.plan.tile(at))).filter(|&(_, tile)| tile != Tile::Floor)
    }

    /// Returns the doorways of each room that holds no item.
    pub fn ways_into_empty_rooms(&self) -> Vec<Vec<Pos>> {
        let empty =
            (OUTSIDE + 1..self.building.rooms.len()).filter(|&room| self.items.iter().all(|item| item.0 != room));
        let doorways = |room| {
            let walls = self.building.shared_walls.iter().zip(&self.doorways);
            walls.filter(|(wall, _)| wall.rooms.contains(&room)).filter_map(|(_, &at)| at).collect::<Vec<_>>()
        };
        empty.map(doorways).filter(|doorways| !doorways.is_empty()).collect()
    }

    /// Counts what would make the level look careless, however well it plays.
    pub fn blemishes(&self, parts: &Parts) -> u32 {
        let (plan, rooms) = (&self.level.plan, self.building.rooms.len());
        let pierced = || {
            self.building
                .shared_walls
                .iter()
                .zip(&self.doorways)
                .filter(|(_, at)| at.is_some())
                .map(|(wall, _)| wall.rooms)
        };
        let mut is_joined = vec![false; rooms];
        is_joined[OUTSIDE] = true;
        while let Some(pair) = pierced().find(|&[a, b]| is_joined[a] != is_joined[b]) {
            pair.into_iter().for_each(|room| is_joined[room] = true);
        }
        let held = |room| self.items.iter().filter(|item| item.0 == room).count();
        let guards = |room| self.items.iter().filter(|&&(of, at)| of == room && plan.tile(at) == Tile::Guard).count();
        let is_pointless = |room| held(room) == 0 && pierced().filter(|pair| pair.contains(&room)).count() < 2;
        let is_built = |room: &usize| self.building.shared_walls.iter().any(|wall| wall.rooms.contains(room));
        let bad_rooms = (OUTSIDE + 1..rooms)
            .filter(is_built)
            .filter(|&room| !is_joined[room] || is_pointless(room) || held(room) - guards(room) > 1);

        let doorways: Vec<_> = self.doorways.iter().flatten().collect();
        let crowded = (0..doorways.len())
            .filter(|&index| doorways[..index].iter().any(|other| distance(**other, *doorways[index]) <= 2));
        // Walking to a thing beside a switch and back would hide the cheap trick of stepping off the switch and back.
        let is_beside_thing =
            |at: Pos| Direction::ALL.iter().any(|&way| !matches!(plan.tile(at + way), Tile::Floor | Tile::Wall));
        let cramped = self.things().filter(|&(at, tile)| tile == Tile::Switch && is_beside_thing(at));
        let gadgets =
            self.things().filter(|(_, tile)| tile.is_gadget() || matches!(tile, Tile::Door(_))).count() as u32;
        let lacks_shutter = parts.barriers.contains(&Tile::Shutter) && !plan.has(Tile::Shutter);
        (bad_rooms.count() + crowded.count() + cramped.count()) as u32
            + gadgets.saturating_sub(parts.most_gadgets)
            + u32::from(lacks_shutter)
    }
}
