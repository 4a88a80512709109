//! Stretches a style to the size of a generated building, and divides it into rooms.
//!
//! The layout's squares lie between the centres of tiles, so a wall is simply a tile where rooms meet,
//! and a room of `n` squares is `n - 1` tiles wide inside.

use super::dice::Dice;
use super::styles::Style;
use crate::rules::Pos;

/// The room number that stands for the street and every yard.
pub const OUTSIDE: usize = 0;
/// The least width of a room in squares, which leaves two tiles of floor inside.
const NARROWEST_ROOM: i32 = 3;
const CORRIDOR: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Outside,
    Corridor,
    Room,
    Court,
    Pillars,
    Shelves,
}

/// A rectangle of squares from `start` up to but not including `end`. Both are `[x, y]`.
#[derive(Clone, Copy)]
struct Block {
    start: [i32; 2],
    end: [i32; 2],
}

pub struct Layout {
    /// The building's width and height in tiles.
    pub size: [i32; 2],
    pub uses: Vec<Use>,
    squares: Vec<usize>,
}

impl Layout {
    /// Returns `None` if the style does not fit in `size`.
    pub fn new(style: &Style, size: [i32; 2], dice: &mut Dice) -> Option<Self> {
        let is_turned = dice.chance(30);
        let bands = if is_turned { [style.rows, style.columns] } else { [style.columns, style.rows] };
        let spans = [spans(bands[0], size[0] - 1, dice)?, spans(bands[1], size[1] - 1, dice)?];
        let squares = vec![OUTSIDE; ((size[0] - 1) * (size[1] - 1)) as usize];
        let mut layout = Self { size, uses: vec![Use::Outside], squares };

        let mut zones: Vec<(char, Vec<Block>)> = Vec::new();
        for (row, symbols) in style.zones.split(' ').enumerate() {
            for (column, symbol) in symbols.chars().enumerate() {
                let (x, y) = if is_turned { (row, column) } else { (column, row) };
                let ((left, right), (top, bottom)) = (spans[0][x], spans[1][y]);
                let block = Block { start: [left, top], end: [right, bottom] };
                match zones.iter_mut().find(|(other, _)| *other == symbol) {
                    Some((_, blocks)) => blocks.push(block),
                    None => zones.push((symbol, vec![block])),
                }
            }
        }
        for (symbol, blocks) in zones {
            match symbol {
                '_' => {}
                '+' => layout.add(Use::Corridor, &blocks),
                'O' => layout.add(Use::Court, &blocks),
                'P' => layout.add(Use::Pillars, &blocks),
                'S' => layout.add(Use::Shelves, &blocks),
                _ => layout.divide(blocks.into_iter().reduce(Block::joined)?, dice),
            }
        }
        layout.cut_corners(dice);
        Some(layout)
    }

    /// Returns the room that a tile is in, or `None` for a wall. The street is in [`OUTSIDE`].
    pub fn room_at(&self, pos: Pos) -> Option<usize> {
        let room = self.square(pos.x, pos.y);
        [(-1, -1), (-1, 0), (0, -1)].iter().all(|(x, y)| self.square(pos.x + x, pos.y + y) == room).then_some(room)
    }

    fn square(&self, x: i32, y: i32) -> usize {
        let (width, height) = (self.size[0] - 1, self.size[1] - 1);
        let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
        if is_inside { self.squares[(y * width + x) as usize] } else { OUTSIDE }
    }

    fn add(&mut self, purpose: Use, blocks: &[Block]) {
        for block in blocks {
            for y in block.start[1]..block.end[1] {
                let row = y * (self.size[0] - 1);
                self.squares[(row + block.start[0]) as usize..(row + block.end[0]) as usize].fill(self.uses.len());
            }
        }
        self.uses.push(purpose);
    }

    /// Divides a block into rooms by cutting across its longer side until the pieces are small enough.
    fn divide(&mut self, block: Block, dice: &mut Dice) {
        let sides = [0, 1].map(|axis| block.end[axis] - block.start[axis]);
        let axis = usize::from(sides[1] > sides[0]);
        let roomy = dice.within(14..=30) + self.size[0] * self.size[1] / 40;
        let is_small = sides[axis] <= 8 && sides[0] * sides[1] <= roomy;
        if sides[axis] < 2 * NARROWEST_ROOM || is_small {
            return self.add(Use::Room, &[block]);
        }
        let margin = NARROWEST_ROOM + i32::from(sides[axis] >= 2 * (NARROWEST_ROOM + 1));
        let cut = dice.within(block.start[axis] + margin..=block.end[axis] - margin);
        let (mut first, mut second) = (block, block);
        (first.end[axis], second.start[axis]) = (cut, cut);
        self.divide(first, dice);
        self.divide(second, dice);
    }

    /// Leaves a corner room unbuilt now and then, so that one style has many outlines.
    fn cut_corners(&mut self, dice: &mut Dice) {
        let (right, bottom) = (self.size[0] - 2, self.size[1] - 2);
        for (x, y) in [(0, 0), (right, 0), (0, bottom), (right, bottom)] {
            let room = self.square(x, y);
            let is_other = |other| other != room && other != OUTSIDE;
            let sides_stand =
                (0..=right).any(|x| is_other(self.square(x, y))) && (0..=bottom).any(|y| is_other(self.square(x, y)));
            if self.uses[room] == Use::Room && sides_stand && dice.chance(20) {
                self.squares.iter_mut().filter(|square| **square == room).for_each(|square| *square = OUTSIDE);
            }
        }
    }
}

impl Block {
    fn joined(self, other: Self) -> Self {
        Self {
            start: [0, 1].map(|axis| self.start[axis].min(other.start[axis])),
            end: [0, 1].map(|axis| self.end[axis].max(other.end[axis])),
        }
    }
}

/// Shares `length` squares among a style's columns or rows, and returns where each starts and ends.
/// Half of the time the result is mirrored.
fn spans(bands: &str, length: i32, dice: &mut Dice) -> Option<Vec<(i32, i32)>> {
    let weights: Vec<i32> = bands.chars().map(|band| band.to_digit(10).unwrap_or(0) as i32).collect();
    let narrowest = |&weight: &i32| if weight == 0 { CORRIDOR } else { NARROWEST_ROOM + weight / 2 };
    let mut sizes: Vec<i32> = weights.iter().map(narrowest).collect();
    let spare = usize::try_from(length - sizes.iter().sum::<i32>()).ok()?;
    // A symmetrical style is usually stretched symmetrically, except for one odd square.
    let is_symmetrical = weights.iter().eq(weights.iter().rev()) && dice.chance(60);
    let lots: Vec<usize> =
        (0..sizes.len()).flat_map(|band| vec![band; weights[band] as usize + usize::from(weights[band] > 0)]).collect();
    let mut band = 0;
    for square in 0..spare {
        band = if is_symmetrical && square % 2 == 1 { sizes.len() - 1 - band } else { dice.pick(&lots)? };
        sizes[band] += 1;
    }
    let is_mirrored = dice.chance(50);
    let mut end = 0;
    let span = |size| {
        end += size;
        if is_mirrored { (length - end, length - end + size) } else { (end - size, end) }
    };
    Some(sizes.into_iter().map(span).collect())
}
