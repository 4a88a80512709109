//! Packs a game state into a few 64-bit words, so that a search can keep millions of states.

use super::{Guard, Keys, MOST_GUARDS, Mark, Plan, Pos, State, Tile};

/// Packs the parts of a [`State`] that affect later moves. The thief's place and the score are left to the caller.
pub struct StatePacker {
    /// The tiles for which it matters whether they have been used. Each takes one bit.
    changing: Vec<Pos>,
    /// Each guard takes a word.
    guards: usize,
}

impl StatePacker {
    /// A plain document has no effect on the rules, so it is packed only if the caller says that it `counts`.
    pub fn new(plan: &Plan, counts: impl Fn(Pos) -> bool) -> Self {
        let can_change = |&(pos, tile): &(Pos, Tile)| match tile {
            Tile::Floor | Tile::Wall | Tile::Key(_) | Tile::Switch | Tile::Gate { .. } | Tile::Guard => false,
            Tile::Document => counts(pos),
            _ => true,
        };
        let changing = plan.tiles().filter(can_change).map(|(pos, _)| pos).collect();
        Self { changing, guards: plan.guards().take(MOST_GUARDS).count() }
    }

    /// How many words a packed position takes.
    pub fn words(&self) -> usize {
        1 + self.changing.len().div_ceil(64) + self.guards
    }

    pub fn pack(&self, state: &State, words: &mut [u64]) {
        // Every field is named, so that a new one cannot be forgotten here.
        let State { at: _, score: _, keys, picks, is_flipped, used, guards } = state;
        words[0] = u64::from(keys.0) | u64::from(*is_flipped) << 31 | u64::from(*picks) << 32;
        for (word, tiles) in words[1..].iter_mut().zip(self.changing.chunks(64)) {
            *word = tiles.iter().rev().fold(0, |word, &pos| word << 1 | u64::from(used[pos]));
        }
        // Guards are all alike, so they are packed in the order of where they stand.
        for (word, number) in words[self.words() - self.guards..].iter_mut().zip(state.walking_order()) {
            let Guard { at, mark } = guards[number];
            *word = (at.y as u64) << 32 | (at.x as u64) << 16 | u64::from(Mark::pack(mark));
        }
    }

    /// Whether `a` and `b` are the same position, however many steps each took to get there.
    pub fn are_alike(&self, a: &State, b: &State) -> bool {
        let packed = |state| {
            let mut words = vec![0; self.words()];
            self.pack(state, &mut words);
            words
        };
        a.at == b.at && packed(a) == packed(b)
    }

    /// Overwrites `state` with the position packed in `words`, and puts the thief at `at`. The score is unchanged.
    pub fn unpack(&self, words: &[u64], at: Pos, state: &mut State) {
        state.at = at;
        state.keys = Keys(words[0] as u32) & Keys::ALL;
        state.is_flipped = words[0] >> 31 & 1 == 1;
        state.picks = (words[0] >> 32) as u32;
        for (index, &pos) in self.changing.iter().enumerate() {
            state.used[pos] = words[1 + index / 64] >> (index % 64) & 1 == 1;
        }
        for (guard, &word) in state.guards.iter_mut().zip(&words[self.words() - self.guards..]) {
            *guard = Guard {
                at: Pos::new((word >> 16) as u16 as i32, (word >> 32) as i32),
                mark: Mark::unpack(word as u16),
            };
        }
    }
}
