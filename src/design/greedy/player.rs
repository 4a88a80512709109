//! One greedy player, trying each way to break its ties, depth first.

use rustc_hash::FxHashMap;

use super::Ground;
use super::leg::{Goal, Leg, LegSearch};
use crate::rules::Keys;
use crate::solver::STREET;

/// The work that a player may spend on other tie-breaks, once it has got out for the first time.
const LUCK: u64 = 6_000_000;
/// The player that looks for documents alone gives up if its first run takes more than this.
const PATIENCE: u64 = 60_000_000;
/// What keeping a leg costs, beside its steps.
const LEG_WORK: u64 = 16;

/// A place where the player chose, and the choices that it has yet to try.
struct Fork {
    steps: usize,
    documents: usize,
    legs: Vec<Leg>,
}

pub struct Player {
    goal: Goal,
    most_documents: usize,
    search: LegSearch,
    forks: Vec<Fork>,
    /// The cells stepped on so far.
    trail: Vec<u32>,
    /// The documents taken so far, in order. `taken` holds them as flags, and `taken_bits` the first 128 as bits.
    haul: Vec<u32>,
    taken: Vec<bool>,
    taken_bits: u128,
    /// The fewest steps in which each combination of cell, keys and documents has been reached.
    seen: FxHashMap<(u32, Keys, u128), usize>,
    work: u64,
    work_limit: u64,
    has_tried_all: bool,
    pub best: Option<Vec<u32>>,
}

impl Player {
    pub fn new(ground: &Ground, most_documents: u32, goal: Goal) -> Self {
        let mut search = LegSearch::new(&ground.maze);
        search.start(STREET, Keys::NONE, goal);
        Self {
            goal,
            most_documents: most_documents as usize,
            search,
            forks: Vec::new(),
            trail: Vec::new(),
            haul: Vec::new(),
            taken: vec![false; ground.documents.iter().flatten().count()],
            taken_bits: 0,
            seen: FxHashMap::default(),
            work: 0,
            work_limit: if goal == Goal::Document { PATIENCE } else { u64::MAX },
            has_tried_all: most_documents == 0,
            best: (most_documents == 0).then(Vec::new),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.has_tried_all || self.work >= self.work_limit
    }

    /// Whether every tie-break has been tried, so that none can do better than `best`.
    pub fn is_exhaustive(&self) -> bool {
        self.has_tried_all && !self.search.was_cut
    }

    /// Does about this much work, counted in cells looked at, and returns how much was done.
    pub fn advance(&mut self, ground: &Ground, work: u64) -> u64 {
        let before = self.work;
        while !self.is_finished() && self.work - before < work {
            if self.search.is_finished() {
                let legs = self.search.legs();
                self.work += legs.iter().map(|leg| LEG_WORK + leg.cells.len() as u64).sum::<u64>();
                self.forks.push(Fork { steps: self.trail.len(), documents: self.haul.len(), legs });
                self.choose(ground);
            } else {
                self.work += self.search.expand(ground, &self.taken);
            }
        }
        self.work - before
    }

    /// Walks the next untried leg that could still beat the best, and starts the search from its end.
    fn choose(&mut self, ground: &Ground) {
        while let Some(fork) = self.forks.last_mut() {
            let Some(leg) = fork.legs.pop() else {
                self.forks.pop();
                continue;
            };
            let documents = fork.documents;
            self.trail.truncate(fork.steps);
            self.trail.extend(&leg.cells);
            while let Some(document) = self.haul.get(documents..).and_then(<[u32]>::last).copied() {
                self.haul.pop();
                self.flip(document);
            }
            let (at, steps) = (self.trail[self.trail.len() - 1], self.trail.len());
            if let Some(document) = ground.documents[at as usize] {
                self.haul.push(document);
                self.flip(document);
            }
            let left = self.most_documents - self.haul.len();
            if self.best.as_ref().is_some_and(|best| steps + left >= best.len()) {
                continue;
            }
            if at == STREET {
                self.work += steps as u64;
                if self.best.replace(self.trail.clone()).is_none() {
                    self.work_limit = self.work + LUCK;
                }
            } else if self.is_soonest(at, leg.keys) {
                return self.search.start(at, leg.keys, if left == 0 { Goal::Street } else { self.goal });
            }
        }
        self.has_tried_all = true;
    }

    fn flip(&mut self, document: u32) {
        self.taken[document as usize] ^= true;
        self.taken_bits ^= 1u128.checked_shl(document).unwrap_or(0);
    }

    /// Notes this arrival, and returns whether it is the earliest at this position. Only the earliest is worth
    /// following, because the rest of the run depends on the position alone.
    fn is_soonest(&mut self, at: u32, keys: Keys) -> bool {
        if self.taken.len() > u128::BITS as usize {
            return true;
        }
        let soonest = self.seen.entry((at, keys, self.taken_bits)).or_insert(usize::MAX);
        let is_sooner = self.trail.len() < *soonest;
        *soonest = self.trail.len().min(*soonest);
        is_sooner
    }
}
