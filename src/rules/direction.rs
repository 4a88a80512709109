//! Coordinates on a floor plan, and the four directions of movement.

use std::ops::Add;

/// A column and a row from the plan's top-left tile. The street lies at -1 and one past the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pos {
    // `y` is declared first, so that positions sort in reading order.
    pub y: i32,
    pub x: i32,
}

/// Prints as `column,row`, both counted from 1.
impl std::fmt::Display for Pos {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{},{}", self.x + 1, self.y + 1)
    }
}

impl Pos {
    /// The street's top-left corner, where every run begins.
    pub const START: Self = Self::new(-1, -1);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { y, x }
    }

    /// The place that lies so many tiles from this one in a direction.
    pub fn ahead(self, direction: Direction, tiles: i32) -> Self {
        let unit = Self::default() + direction;
        Self::new(self.x + tiles * unit.x, self.y + tiles * unit.y)
    }

    /// The direction of `other` and the number of tiles to it, if it is another tile of the same row or column.
    pub fn line_to(self, other: Self) -> Option<(Direction, i32)> {
        match (other.x - self.x, other.y - self.y) {
            (0, 0) => None,
            (0, down) => Some((if down > 0 { Direction::Down } else { Direction::Up }, down.abs())),
            (right, 0) => Some((if right > 0 { Direction::Right } else { Direction::Left }, right.abs())),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    /// The four directions, clockwise from up.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    pub fn clockwise(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    pub fn opposite(self) -> Self {
        self.clockwise().clockwise()
    }

    /// The letter that stands for this move in a route.
    pub fn letter(self) -> char {
        ['U', 'R', 'D', 'L'][self as usize]
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|way| way.letter() == letter.to_ascii_uppercase())
    }

    /// Writes a route as the letters `U`, `R`, `D` and `L`.
    pub fn spell(moves: impl IntoIterator<Item = Self>) -> String {
        moves.into_iter().map(Self::letter).collect()
    }
}

impl Add<Direction> for Pos {
    type Output = Self;

    fn add(self, direction: Direction) -> Self {
        match direction {
            Direction::Up => Self::new(self.x, self.y - 1),
            Direction::Right => Self::new(self.x + 1, self.y),
            Direction::Down => Self::new(self.x, self.y + 1),
            Direction::Left => Self::new(self.x - 1, self.y),
        }
    }
}
