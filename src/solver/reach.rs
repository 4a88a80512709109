//! Most documents: one breadth-first fill from the street, linear in the plan.
//!
//! Keys are never spent, so a door that is met before its key only has to wait for it.

use crate::rules::{Keys, Letter, Level, Plan, Pos, Tile};

/// Set in the symbol of a tile that the fill has met.
const MET: u8 = 0x80;
/// The street, then a ring that stops the fill, so that it needs no test for the edge.
const MARGIN: usize = 2;

/// All that a patient thief can get to. Gadgets count as floor.
#[derive(Clone, Debug)]
pub struct Reach {
    pub documents: u32,
    /// Those held at the start and those found.
    pub keys: Keys,
    stride: usize,
    cells: Vec<u8>,
}

/// Of a classic level. With gadgets, only a search for par can tell.
pub fn most_documents(level: &Level) -> u32 {
    debug_assert!(!level.plan.has_gadgets());
    Reach::new(&level.plan, level.keys).documents
}

impl Reach {
    pub fn new(plan: &Plan, mut keys: Keys) -> Self {
        let stride = plan.width() + 2 * MARGIN;
        let mut cells = padded(plan, stride);
        // For each letter, a chain of the doors that wait: each has the place of the one before it.
        let (mut waiting, mut last_waiting) = (Vec::<(u32, usize)>::with_capacity(256), [usize::MAX; Letter::COUNT]);
        // By symbol: keys and doors of letters not held yet. All other tiles are walked over alike.
        let mut needs_thought = [false; MET as usize];
        let symbols = |letter: Letter| [letter.key() as usize, letter.door() as usize];
        Letter::all()
            .filter(|&letter| !keys.has(letter))
            .flat_map(symbols)
            .for_each(|symbol| needs_thought[symbol] = true);
        let mut documents = 0;
        // Each tile is queued once, and a door once more after its wait.
        let mut queue = vec![0; 2 * cells.len()];
        let (mut head, mut tail) = (0, 1);
        queue[0] = stride as u32 + 1;
        cells[stride + 1] |= MET;

        while head < tail {
            let at = queue[head] as usize;
            head += 1;
            let around = &mut cells[at - stride..=at + stride];
            let symbol = around[stride] & !MET;
            documents += u32::from(symbol == b'$');
            if needs_thought[usize::from(symbol)]
                && let Some(letter) = Letter::new(symbol.into())
            {
                let last = &mut last_waiting[letter.index()];
                if symbol.is_ascii_uppercase() {
                    waiting.push((at as u32, std::mem::replace(last, waiting.len())));
                    continue;
                }
                keys = keys.with(letter);
                symbols(letter).into_iter().for_each(|symbol| needs_thought[symbol] = false);
                while let Some(&(door, earlier)) = waiting.get(*last) {
                    (queue[tail], tail, *last) = (door, tail + 1, earlier);
                }
            }
            // Whether a neighbour is new is a coin toss, so it is counted rather than branched on.
            let (room, mut added) = (&mut queue[tail..tail + 4], 0);
            for offset in [stride - 1, stride + 1, 0, 2 * stride] {
                let neighbour = around[offset];
                around[offset] = neighbour | MET;
                room[added % 4] = (at - stride + offset) as u32;
                added += usize::from((neighbour < MET) & !Tile::is_solid_symbol(neighbour));
            }
            tail += added;
        }
        Self { documents, keys, stride, cells }
    }

    /// Whether the thief can stand at `pos`, which is in the building or on the street.
    pub fn includes(&self, pos: Pos) -> bool {
        let margin = MARGIN as i32;
        let cell = self.cells[(pos.y + margin) as usize * self.stride + (pos.x + margin) as usize];
        cell.checked_sub(MET)
            .and_then(|symbol| Tile::from_symbol(symbol.into()))
            .is_some_and(|tile| tile.admits(self.keys))
    }
}

fn padded(plan: &Plan, stride: usize) -> Vec<u8> {
    let mut cells = vec![Tile::Wall.symbol() as u8; stride * (plan.height() + 2 * MARGIN)];
    for line in cells.chunks_exact_mut(stride).skip(1).take(plan.height() + 2) {
        line[1..stride - 1].fill(Tile::Floor.symbol() as u8);
    }
    for (line, row) in cells.chunks_exact_mut(stride).skip(MARGIN).zip(plan.rows()) {
        line[MARGIN..stride - MARGIN].copy_from_slice(row);
    }
    cells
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
        fn the_fill_agrees_with_walking_until_stable(level in any_level(12)) {
            let (state, seen) = naive_fill(&level);
            let reach = Reach::new(&level.plan, level.keys);
            prop_assert_eq!((reach.documents, reach.keys), (state.score().documents, state.keys()));
            prop_assert_eq!(level.plan.positions().filter(|&pos| reach.includes(pos)).collect::<BTreeSet<_>>(), seen);
        }
    }

    #[test]
    fn a_door_met_before_its_key_waits_for_it() {
        assert_eq!(most_documents(&level("********* A$*a..... *********", "")), 1);
        assert_eq!(most_documents(&level("**** A$a* ****", "")), 0);
    }
}
