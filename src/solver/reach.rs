//! Finds all that the thief can reach, and so most documents, by one flood fill from the street in linear time.
//!
//! Keys are never spent, so a door that is met before its key only has to wait for it. The plan is cut into squares of
//! eight tiles a side, each a word with a byte for a row, and the fill spreads through all of a square at once.

use std::collections::VecDeque;

use crate::rules::{Keys, Letter, Level, Plan, Pos, Tile};

const LEFT: u64 = 0x0101_0101_0101_0101;
const RIGHT: u64 = LEFT << 7;

/// A square of eight by eight tiles. Each field has one bit for each tile.
#[derive(Clone, Copy, Debug, Default)]
struct Square {
    /// The tiles that are neither walls nor doors known to be locked.
    open: u64,
    /// The keys and doors that the fill has not looked at yet.
    letters: u64,
    documents: u64,
    reached: u64,
    /// The tiles by which the fill has entered this square since it last spread here.
    entered: u64,
}

/// Everything that a thief can reach, given any number of steps. Gadgets count as floor.
#[derive(Clone, Debug)]
pub struct Reach {
    pub documents: u32,
    /// The letters of the keys that are in reach.
    pub keys: Keys,
    /// How many squares make a row. The outermost squares are all wall, so the fill needs no test for the edge.
    stride: usize,
    squares: Vec<Square>,
}

/// The most documents that a route can take, or `None` if the level is not classic and only a search can tell.
pub fn most_documents(level: &Level) -> Option<u32> {
    level.plan.is_classic().then(|| Reach::new(&level.plan, level.keys).documents)
}

impl Reach {
    /// Fills from the street with `keys` in hand, and uses every key that it finds.
    pub fn new(plan: &Plan, keys: Keys) -> Self {
        Self::using(plan, keys, Keys::ALL)
    }

    /// Fills from the street with `keys` in hand, and uses a key that it finds only if its letter is `allowed`.
    pub fn using(plan: &Plan, mut keys: Keys, allowed: Keys) -> Self {
        let mut found = Keys::NONE;
        let stride = (plan.width() + 2).div_ceil(8) + 2;
        let (symbols, mut squares) = squares_of(plan, stride);
        // The doors that wait for a key form a linked list for each letter: each holds the index of the one before.
        let (mut waiting, mut last_waiting) = (Vec::<(u32, u32)>::with_capacity(256), [u32::MAX; Letter::COUNT]);
        let mut queue = VecDeque::with_capacity(squares.len());
        enter(&mut squares, &mut queue, stride + 1, 1);

        while let Some(at) = queue.pop_front() {
            let Square { mut open, mut letters, reached: before, entered, .. } = squares[at];
            squares[at].entered = 0;
            let (mut reached, mut front) = (before, entered);
            while front != 0 {
                let mut met = front & letters;
                letters ^= met;
                while met != 0 {
                    let bit = met.trailing_zeros() as usize;
                    met &= met - 1;
                    let symbol = symbols[at][bit];
                    let Some(letter) = Letter::new(symbol.into()) else { continue };
                    let is_door = symbol.is_ascii_uppercase();
                    found = if is_door { found } else { found.with(letter) };
                    if keys.has(letter) || !is_door && !allowed.has(letter) {
                        continue;
                    }
                    let last = &mut last_waiting[letter.index()];
                    if is_door {
                        (open, front) = (open ^ 1 << bit, front ^ 1 << bit);
                        waiting.push(((at << 6 | bit) as u32, std::mem::replace(last, waiting.len() as u32)));
                        continue;
                    }
                    keys = keys.with(letter);
                    squares[at].open = open;
                    while let Some(&(door, earlier)) = waiting.get(*last as usize) {
                        squares[door as usize >> 6].open |= 1 << (door & 63);
                        enter(&mut squares, &mut queue, door as usize >> 6, 1 << (door & 63));
                        *last = earlier;
                    }
                    open = squares[at].open;
                }
                reached |= front;
                front = ((front & !RIGHT) << 1 | (front & !LEFT) >> 1 | front << 8 | front >> 8) & open & !reached;
            }
            squares[at] = Square { open, letters, reached, ..squares[at] };
            let new = reached ^ before;
            let edges = [(new & LEFT) << 7, (new & RIGHT) >> 7, new << 56, new >> 56];
            for (next, tiles) in [at - 1, at + 1, at - stride, at + stride].into_iter().zip(edges) {
                enter(&mut squares, &mut queue, next, tiles);
            }
        }
        let documents = squares.iter().map(|square| (square.reached & square.documents).count_ones()).sum();
        Self { documents, keys: found, stride, squares }
    }

    /// How many tiles are in reach, including those of the street.
    pub fn size(&self) -> u32 {
        self.squares.iter().map(|square| square.reached.count_ones()).sum()
    }

    /// Whether the thief can stand at `pos`, which is in the building or on the street.
    pub fn includes(&self, pos: Pos) -> bool {
        let (x, y) = ((pos.x + 1) as usize, (pos.y + 1) as usize);
        self.squares[(y / 8 + 1) * self.stride + x / 8 + 1].reached >> (y % 8 * 8 + x % 8) & 1 == 1
    }
}

#[inline]
fn enter(squares: &mut [Square], queue: &mut VecDeque<usize>, at: usize, tiles: u64) {
    let square = &mut squares[at];
    let new = tiles & square.open & !square.reached;
    if square.entered == 0 && new != 0 {
        queue.push_back(at);
    }
    square.entered |= new;
}

/// Cuts the plan and its street into squares, and returns each square's symbols and its bit masks.
fn squares_of(plan: &Plan, stride: usize) -> (Vec<[u8; 64]>, Vec<Square>) {
    let (width, height, wall) = (plan.width(), plan.height(), Tile::Wall.symbol() as u8);
    let mut symbols = vec![[wall; 64]; stride * ((height + 2).div_ceil(8) + 2)];
    let (street, mut line) = (vec![Tile::Floor.symbol() as u8; width + 2], vec![wall; 8 * (stride - 2)]);
    line[..width + 2].copy_from_slice(&street);
    for (y, row) in [&street[..width]].into_iter().chain(plan.rows()).chain([&street[..width]]).enumerate() {
        line[1..=width].copy_from_slice(row);
        for (square, eight) in symbols[(y / 8 + 1) * stride + 1..].iter_mut().zip(line.as_chunks::<8>().0) {
            square.as_chunks_mut().0[y % 8] = *eight;
        }
    }
    let square = |symbols: &[u8; 64]| Square {
        open: bits(symbols, |symbol| !Tile::is_solid_symbol(symbol)),
        letters: bits(symbols, |symbol| symbol >= b'A'),
        documents: bits(symbols, |symbol| symbol == b'$'),
        ..Square::default()
    };
    let squares = symbols.iter().map(square).collect();
    (symbols, squares)
}

/// Returns a bit for each symbol that `is_set` accepts. It is written so that the compiler can vectorise it.
#[inline(always)]
fn bits(symbols: &[u8; 64], is_set: impl Fn(u8) -> bool) -> u64 {
    let flags = symbols.map(|symbol| u8::from(is_set(symbol)));
    // The product has a row's eight flags in its top byte.
    let row = |y: usize| (u64::from_le_bytes(flags.as_chunks().0[y]).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    u64::from_le_bytes(std::array::from_fn(row))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::rules::testing::{any_level, level, seeded};
    use crate::rules::{Direction, State};

    /// Walks everywhere with the real step function, again and again until nothing new turns up.
    fn naive_fill(level: &Level) -> (State, BTreeSet<Pos>) {
        fn explore(plan: &Plan, state: &mut State, seen: &mut BTreeSet<Pos>) {
            for way in Direction::ALL {
                if !seen.contains(&(state.at() + way)) && state.step(plan, way).is_ok() {
                    seen.insert(state.at());
                    explore(plan, state, seen);
                    state.step(plan, way.opposite()).unwrap();
                }
            }
        }
        let mut state = State::start(level);
        loop {
            let (keys, mut seen) = (state.keys(), BTreeSet::from([Pos::START]));
            explore(&level.plan, &mut state, &mut seen);
            if state.keys() == keys {
                return (state, seen);
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn the_fill_agrees_with_walking_until_stable(level in any_level(20)) {
            let (state, seen) = naive_fill(&level);
            let reach = Reach::new(&level.plan, level.keys);
            prop_assert_eq!(reach.documents, state.score().documents);
            prop_assert_eq!(level.plan.positions().filter(|&pos| reach.includes(pos)).collect::<BTreeSet<_>>(), seen);
        }
    }

    #[test]
    fn a_door_met_before_its_key_waits_for_it() {
        assert_eq!(most_documents(&level("********* A$*a..... *********", "")), Some(1));
        assert_eq!(most_documents(&level("**** A$a* ****", "")), Some(0));
    }
}
