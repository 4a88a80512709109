//! A building's floor plan and the street around it.

use std::fmt;
use std::ops::{Index, IndexMut};

use super::{Direction, Pos, Tile};

pub const MAX_SIDE: usize = 512;
pub const MOST_GUARDS: usize = 8;

/// A floor plan: a rectangle of 1 to [`MAX_SIDE`] tiles a side, stored as the tiles' symbols.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Plan {
    width: usize,
    symbols: Vec<u8>,
}

impl Plan {
    pub fn filled(width: usize, height: usize, tile: Tile) -> Self {
        Self::from_symbols(width, vec![tile.symbol() as u8; width * height])
    }

    /// Builds a plan from whole rows of symbols, which the caller has checked with [`Tile::is_symbol`].
    pub fn from_symbols(width: usize, symbols: Vec<u8>) -> Self {
        debug_assert!((1..=MAX_SIDE).contains(&width) && symbols.len().is_multiple_of(width));
        debug_assert!((1..=MAX_SIDE).contains(&(symbols.len() / width)));
        Self { width, symbols }
    }

    /// Returns `None` unless the lines form a rectangle of tiles within the size limit, with no more guards than allowed.
    pub fn from_lines(lines: &[String]) -> Option<Self> {
        let width = lines.first()?.len();
        let is_row = |line: &String| line.len() == width && line.bytes().all(Tile::is_symbol);
        let fits = (1..=MAX_SIDE).contains(&width) && lines.len() <= MAX_SIDE;
        let plan = (fits && lines.iter().all(is_row)).then(|| Self::from_symbols(width, lines.concat().into_bytes()));
        plan.filter(|plan| plan.surplus_guard().is_none())
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.symbols.len() / self.width
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.symbols.chunks_exact(self.width)
    }

    /// The rows as they are written in a file.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.rows().map(|row| row.iter().copied().map(char::from).collect())
    }

    fn index(&self, pos: Pos) -> Option<usize> {
        let (x, y) = (usize::try_from(pos.x).ok()?, usize::try_from(pos.y).ok()?);
        Some(y * self.width + x).filter(|&index| x < self.width && index < self.symbols.len())
    }

    /// Whether `pos` is in the building.
    pub fn is_inside(&self, pos: Pos) -> bool {
        self.index(pos).is_some()
    }

    pub fn is_street(&self, pos: Pos) -> bool {
        !self.is_inside(pos)
            && (-1..=self.width as i32).contains(&pos.x)
            && (-1..=self.height() as i32).contains(&pos.y)
    }

    /// Whether a move between neighbouring places counts as a step. Moves along the street are free.
    pub fn is_step(&self, from: Pos, to: Pos) -> bool {
        self.is_inside(from) || self.is_inside(to)
    }

    /// The tile at `pos`. The street is floor, and all beyond it is wall.
    pub fn tile(&self, pos: Pos) -> Tile {
        match self.index(pos) {
            Some(index) => Tile::from_symbol(self.symbols[index].into()).unwrap_or(Tile::Wall),
            None if self.is_street(pos) => Tile::Floor,
            None => Tile::Wall,
        }
    }

    /// Puts `tile` at `pos`. Does nothing if `pos` is outside the building.
    pub fn set(&mut self, pos: Pos, tile: Tile) {
        if let Some(index) = self.index(pos) {
            self.symbols[index] = tile.symbol() as u8;
        }
    }

    /// Every tile of the building, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Pos, Tile)> {
        self.area(0).map(|pos| (pos, self.tile(pos)))
    }

    /// Every position of the building and the street, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        self.area(1)
    }

    fn area(&self, margin: i32) -> impl Iterator<Item = Pos> + use<> {
        let (width, height) = (self.width as i32, self.height() as i32);
        (-margin..height + margin).flat_map(move |y| (-margin..width + margin).map(move |x| Pos::new(x, y)))
    }

    /// How many documents the plan has, including prizes and documents that cannot be reached.
    pub fn documents(&self) -> u32 {
        self.symbols.iter().filter(|&&symbol| symbol == b'$' || symbol == b'&').count() as u32
    }

    /// Where the guards start, in reading order.
    pub fn guards(&self) -> impl Iterator<Item = Pos> {
        let indices = memchr::memchr_iter(Tile::Guard.symbol() as u8, &self.symbols);
        indices.map(|index| Pos::new((index % self.width) as i32, (index / self.width) as i32))
    }

    /// The first guard beyond [`MOST_GUARDS`]. Whatever reads or edits a plan must refuse one that has any.
    pub fn surplus_guard(&self) -> Option<Pos> {
        self.guards().nth(MOST_GUARDS)
    }

    pub(super) fn symbols(&self) -> &[u8] {
        &self.symbols
    }

    pub fn has(&self, tile: Tile) -> bool {
        self.symbols.contains(&(tile.symbol() as u8))
    }

    /// The next move around the building from `pos`, which is on the street.
    pub fn along_street(&self, pos: Pos, clockwise: bool) -> Direction {
        let (right, bottom) = (self.width as i32, self.height() as i32);
        let sides = [
            (pos.y == -1, Direction::Right),
            (pos.x == right, Direction::Down),
            (pos.y == bottom, Direction::Left),
            (pos.x == -1, Direction::Up),
        ];
        sides
            .into_iter()
            .filter_map(|(on_side, way)| on_side.then_some(if clockwise { way } else { way.opposite() }))
            .find(|&way| self.is_street(pos + way))
            .unwrap_or(Direction::Right)
    }

    /// How many moves along the street lead from `from` to beside the edge tile `entrance`, the shorter way round,
    /// and whether they go clockwise.
    pub fn way_round(&self, from: Pos, entrance: Pos) -> Option<(i32, bool)> {
        let (across, down) = (self.width() as i32 + 1, self.height() as i32 + 1);
        let lap = 2 * (across + down);
        let milestone = |Pos { x, y }| if y == -1 || x == across - 1 { x + y + 2 } else { lap - (x + y + 2) };
        let doorsteps = Direction::ALL.into_iter().map(|way| entrance + way).filter(|&pos| self.is_street(pos));
        let ahead = doorsteps.map(|pos| (milestone(pos) - milestone(from)).rem_euclid(lap));
        ahead.flat_map(|ahead| [(ahead, true), (lap - ahead, false)]).min_by_key(|&(distance, _)| distance)
    }

    /// The moves from one place on the street to another, the shorter way round.
    pub fn street_moves(&self, from: Pos, to: Pos) -> Option<Vec<Direction>> {
        let way_round = |clockwise| {
            let (mut at, mut moves) = (from, Vec::new());
            while at != to {
                moves.push(self.along_street(at, clockwise));
                at = at + self.along_street(at, clockwise);
            }
            moves
        };
        let ways = (self.is_street(from) && self.is_street(to)).then(|| [true, false].map(way_round))?;
        ways.into_iter().min_by_key(Vec::len)
    }

    /// Flood-fills from `start`: returns the connected tiles that are not yet `seen`, and marks them as seen.
    /// `joins` tells whether a tile is joined to its neighbour in some direction.
    pub fn region(&self, start: Pos, seen: &mut Grid<bool>, joins: impl Fn(Pos, Direction) -> bool) -> Vec<Pos> {
        let mut region = Vec::from_iter((!std::mem::replace(&mut seen[start], true)).then_some(start));
        let mut done = 0;
        while let Some(&from) = region.get(done) {
            done += 1;
            for way in Direction::ALL {
                if self.is_inside(from + way) && !seen[from + way] && joins(from, way) {
                    seen[from + way] = true;
                    region.push(from + way);
                }
            }
        }
        region
    }

    /// The move from a place on the street into the building. Returns `None` at the street's corners.
    pub fn inward(&self, pos: Pos) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&way| self.is_inside(pos + way))
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.lines()).finish()
    }
}

/// A value for each position of a building and its street.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    stride: usize,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    pub fn new(plan: &Plan, value: T) -> Self
    where
        T: Clone,
    {
        let stride = plan.width() + 2;
        Self { stride, cells: vec![value; stride * (plan.height() + 2)] }
    }

    fn offset(&self, pos: Pos) -> usize {
        (pos.y + 1) as usize * self.stride + (pos.x + 1) as usize
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        &self.cells[self.offset(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let offset = self.offset(pos);
        &mut self.cells[offset]
    }
}
