//! The table and queue of a search: every position that it has met, with its fewest steps, handed out nearest first.

use std::hash::Hasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxHasher;

/// A table that is much larger than this takes more than a frame to grow, so at this size it is split.
const SPLIT_AT: usize = 28_000;
const TABLES: usize = 64;
/// How many recent positions a large frontier keeps at hand. They take 2 MiB, which a processor's cache can hold.
const RECENT: usize = 1 << 17;
const NONE: u32 = u32::MAX;
/// How many bytes a position takes in the hash tables, at the most.
const TABLE_BYTES: usize = 12;

pub struct Frontier {
    words_each: usize,
    words: Vec<u64>,
    /// The fewest steps to each position, and the position before it.
    ways: Vec<(u32, u32)>,
    tables: Vec<HashTable<u32>>,
    /// Recently reached positions of one word, with their steps. Most look-ups are for these, and here they cost one
    /// read of memory where the tables cost three. It is empty until the tables are split.
    recent: Vec<(u64, u32)>,
    /// For each number of steps, the latest entry of `queue` that has it.
    latest: Vec<u32>,
    /// Each entry holds a position's id, and the index of the previous entry with the same steps.
    queue: Vec<(u32, u32)>,
    steps: usize,
}

fn hash(position: &[u64]) -> u64 {
    let mut hasher = FxHasher::default();
    position.iter().for_each(|&word| hasher.write_u64(word));
    hasher.finish()
}

/// Chooses a table by bits of the hash that the tables themselves do not use, even where `usize` has 32 bits.
fn table_of(hash: u64, tables: usize) -> usize {
    (hash >> 19) as usize & (tables - 1)
}

impl Frontier {
    pub fn new(start: &[u64]) -> Self {
        let (words, ways, latest, queue) =
            (Vec::with_capacity(256), Vec::with_capacity(256), Vec::with_capacity(64), Vec::with_capacity(256));
        let tables = vec![HashTable::with_capacity(100)];
        let mut frontier =
            Self { words_each: start.len(), words, ways, tables, recent: Vec::new(), latest, queue, steps: 0 };
        frontier.reach(start, 0, NONE);
        frontier
    }

    /// Forgets every position and begins again from `start`, reusing the memory.
    pub fn restart(&mut self, start: &[u64]) {
        self.words.clear();
        self.ways.clear();
        self.latest.clear();
        self.queue.clear();
        self.recent.clear();
        self.tables.truncate(1);
        self.tables[0].clear();
        self.steps = 0;
        self.reach(start, 0, NONE);
    }

    pub fn len(&self) -> usize {
        self.ways.len()
    }

    /// Estimates the memory in use. The figure is the same on every machine, so searches give up at the same point.
    pub fn bytes(&self) -> usize {
        8 * (self.words.len() + self.ways.len() + self.queue.len()) + 4 * self.latest.len() + TABLE_BYTES * self.len()
    }

    pub fn position(&self, id: u32) -> &[u64] {
        &self.words[id as usize * self.words_each..][..self.words_each]
    }

    /// The fewest steps that are known to a position.
    pub fn steps(&self, id: u32) -> u32 {
        self.ways[id as usize].0
    }

    /// Whether a way to `position` is known that takes at most so many steps.
    pub fn has_reached(&self, position: &[u64], steps: u32) -> bool {
        self.id_of(position).is_some_and(|id| self.steps(id) <= steps)
    }

    /// Positions are numbered from 0 in the order in which they are first reached.
    #[inline]
    pub fn id_of(&self, position: &[u64]) -> Option<u32> {
        let hash = hash(position);
        self.tables[table_of(hash, self.tables.len())].find(hash, |&id| is_same(self.position(id), position)).copied()
    }

    /// Notes a way to `position`, and returns its id, unless a way as short is known.
    pub fn reach(&mut self, position: &[u64], steps: u32, from: u32) -> Option<u32> {
        let stored = |id: u32| &self.words[id as usize * self.words_each..][..self.words_each];
        if self.ways.len() == SPLIT_AT && self.tables.len() == 1 {
            self.tables = vec![HashTable::new(); TABLES];
            self.recent.resize(if self.words_each == 1 { RECENT } else { 0 }, (0, NONE));
            for (id, own) in (0..SPLIT_AT as u32).map(|id| (id, hash(stored(id)))) {
                self.tables[table_of(own, TABLES)].insert_unique(own, id, |&id| hash(stored(id)));
            }
        }
        let (own, tables) = (hash(position), self.tables.len());
        if let Some(recent) = self.recent.get_mut(own as usize % RECENT) {
            if recent.0 == position[0] && recent.1 <= steps {
                return None;
            }
            *recent = (position[0], steps);
        }
        let number = table_of(own, tables);
        let table = &mut self.tables[number];
        // The tables fill evenly, so they would all grow within one slice. Each grows at a load of its own instead.
        if table.len() * 2 * TABLES > table.capacity() * (2 * TABLES - number) {
            table.reserve(table.capacity() - table.len() + 1, |&id| hash(stored(id)));
        }
        let id = match table.entry(own, |&id| is_same(stored(id), position), |&id| hash(stored(id))) {
            Entry::Occupied(known) if self.ways[*known.get() as usize].0 <= steps => return None,
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                self.words.extend(position);
                self.ways.push((steps, from));
                *new.insert(self.ways.len() as u32 - 1).get()
            }
        };
        self.ways[id as usize] = (steps, from);
        if self.latest.len() <= steps as usize {
            self.latest.resize(steps as usize + 1, NONE);
        }
        self.queue.push((id, std::mem::replace(&mut self.latest[steps as usize], self.queue.len() as u32)));
        Some(id)
    }

    /// The nearest position that has not been handed out yet, and its steps.
    pub fn pop(&mut self) -> Option<(u32, u32)> {
        loop {
            let latest = self.latest.get_mut(self.steps)?;
            let Some(&(id, earlier)) = self.queue.get(*latest as usize) else {
                self.steps += 1;
                continue;
            };
            *latest = earlier;
            if self.ways[id as usize].0 as usize == self.steps {
                return Some((id, self.steps as u32));
            }
        }
    }

    /// The positions from the start to `id`.
    pub fn path_to(&self, id: u32) -> Vec<&[u64]> {
        let back = std::iter::successors(Some(id), |&id| Some(self.ways[id as usize].1).filter(|&from| from != NONE));
        let mut path: Vec<_> = back.map(|id| self.position(id)).collect();
        path.reverse();
        path
    }
}

/// Compares two positions. For a word or two this is quicker than `==`, which calls the C library.
pub fn is_same(a: &[u64], b: &[u64]) -> bool {
    a.iter().zip(b).all(|(a, b)| a == b)
}
