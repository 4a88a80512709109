//! Generates random floor plans of several kinds for the benchmarks. They are seeded, so every run gets the same ones.

use latchkey::internals::{Direction, Keys, Letter, Level, Plan, Pos, Tile};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

#[derive(Clone, Copy)]
pub enum Layout {
    /// Rooms five tiles a side, with a doorway in most walls.
    Offices,
    /// Corridors with a few loops.
    Maze,
    /// One corridor from the street, with a dead end at every other tile.
    Comb,
    /// An open floor with a few walls, on which a quarter of the tiles are doors.
    Vaults,
    /// An open floor on which this share of tiles, in percent, is wall.
    Field(usize),
}

#[derive(Clone, Copy)]
pub struct Recipe {
    pub layout: Layout,
    pub size: (usize, usize),
    pub documents: usize,
    pub letters: usize,
    /// The symbols of the gadgets to place. Shutters and gates go in doorways, and the rest on the floor.
    pub gadgets: &'static str,
}

struct Draft {
    plan: Plan,
    dice: Pcg32,
    /// The gaps in walls, where doors may go.
    doorways: Vec<Pos>,
}

pub fn level(recipe: Recipe, seed: u64) -> Level {
    let (width, height) = recipe.size;
    let mut draft =
        Draft { plan: Plan::filled(width, height, Tile::Wall), dice: Pcg32::new(seed, 1), doorways: vec![] };
    match recipe.layout {
        Layout::Offices => draft.carve(6, 45),
        Layout::Maze => draft.carve(2, 4),
        Layout::Comb => {
            for pos in draft.plan.positions() {
                let is_inside = pos.x < width as i32 - 1 && (1..height as i32 - 1).contains(&pos.y);
                if is_inside && (pos.y == 1 || pos.x % 2 == 1) {
                    draft.plan.set(pos, Tile::Floor);
                }
            }
        }
        Layout::Vaults => {
            for (pos, letter) in draft.plan.positions().zip(Letter::all().take(recipe.letters).cycle()) {
                match draft.below(100) {
                    0..60 => draft.plan.set(pos, Tile::Floor),
                    60..85 => draft.plan.set(pos, Tile::Door(letter)),
                    _ => continue,
                };
            }
        }
        Layout::Field(walls) => {
            for pos in draft.plan.positions() {
                if draft.below(100) >= walls {
                    draft.plan.set(pos, Tile::Floor);
                }
            }
        }
    }
    let letters = || Letter::all().take(recipe.letters).cycle();
    let doorways = std::mem::take(&mut draft.doorways);
    let gadgets = recipe.gadgets.chars().filter_map(Tile::from_symbol);
    let (barriers, items): (Vec<_>, Vec<_>) =
        gadgets.partition(|tile| matches!(tile, Tile::Shutter | Tile::Gate { .. }));
    draft.scatter(doorways, letters().take(recipe.letters * 3 / 2).map(Tile::Door).chain(barriers));
    let floor = draft.plan.tiles().filter(|(_, tile)| *tile == Tile::Floor).map(|(pos, _)| pos).collect();
    let keys = letters().take(recipe.letters * 9 / 8).map(Tile::Key);
    draft.scatter(floor, keys.chain(std::iter::repeat_n(Tile::Document, recipe.documents)).chain(items));
    Level::unnamed(draft.plan, Keys::NONE)
}

impl Draft {
    fn below(&mut self, count: usize) -> usize {
        self.dice.next_u32() as usize % count
    }

    fn scatter(&mut self, mut places: Vec<Pos>, tiles: impl Iterator<Item = Tile>) {
        for tile in tiles.take(places.len()) {
            let place = self.below(places.len());
            self.plan.set(places.swap_remove(place), tile);
        }
    }

    /// Joins a grid of rooms `pitch` tiles apart into a tree, then opens `loops` percent of the other walls.
    fn carve(&mut self, pitch: i32, loops: usize) {
        let (columns, rows) = ((self.plan.width() as i32 - 1) / pitch, (self.plan.height() as i32 - 1) / pitch);
        let middle = |room: Pos| Pos::new(room.x * pitch + pitch / 2, room.y * pitch + pitch / 2);
        let doorway = |room: Pos, way| (0..pitch / 2).fold(middle(room), |pos, _| pos + way);
        let is_room = |room: Pos| (0..columns).contains(&room.x) && (0..rows).contains(&room.y);
        let mut path = vec![Pos::new(0, 0)];
        while let Some(&room) = path.last() {
            for (x, y) in (1..pitch).flat_map(|x| (1..pitch).map(move |y| (x, y))) {
                self.plan.set(Pos::new(room.x * pitch + x, room.y * pitch + y), Tile::Floor);
            }
            let is_new = |&way: &Direction| is_room(room + way) && self.plan.tile(middle(room + way)) == Tile::Wall;
            let ways: Vec<_> = Direction::ALL.into_iter().filter(is_new).collect();
            if ways.is_empty() {
                path.pop();
                let way = Direction::ALL[self.below(4)];
                if is_room(room + way) && self.below(100) < 2 * loops {
                    self.open(doorway(room, way));
                }
            } else {
                let way = ways[self.below(ways.len())];
                self.open(doorway(room, way));
                path.push(room + way);
            }
        }
        let [top, left, other] = [columns, rows, rows].map(|count| self.below(count as usize) as i32);
        self.plan.set(doorway(Pos::new(top, 0), Direction::Up), Tile::Floor);
        self.open(doorway(Pos::new(0, left), Direction::Left));
        self.open(doorway(Pos::new(0, other), Direction::Left));
    }

    fn open(&mut self, doorway: Pos) {
        self.plan.set(doorway, Tile::Floor);
        self.doorways.push(doorway);
    }
}
