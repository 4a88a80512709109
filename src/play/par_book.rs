//! The pars of many levels, found one at a time, for the stars in a menu.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::{Par, Standing};
use crate::rules::{Level, Score};
use crate::save::LevelId;

const BUDGET_MS: u64 = 2_000;

#[derive(Default)]
pub struct ParBook {
    known: HashMap<LevelId, Option<(Score, Standing)>>,
    waiting: VecDeque<(LevelId, Arc<Level>)>,
    current: Option<(LevelId, Par)>,
}

impl ParBook {
    pub fn request(&mut self, id: LevelId, level: &Arc<Level>) {
        self.known.entry(id).or_insert_with(|| {
            self.waiting.push_back((id, level.clone()));
            None
        });
    }

    /// The par, given that `record` has been achieved.
    pub fn get(&self, id: LevelId, record: Score) -> Option<(Score, Standing)> {
        let (par, standing) = self.known.get(&id).copied().flatten()?;
        Some((if record.beats(par) { record } else { par }, standing))
    }

    /// Notes a par that was found elsewhere, if its search is over.
    pub fn note(&mut self, id: LevelId, par: &Par) {
        if let Some(solution) = par.solution().filter(|_| par.standing() != Standing::Searching) {
            let known = self.known.entry(id).or_default();
            if !known.is_some_and(|(score, _)| score.beats(solution.score)) {
                *known = Some((solution.score, par.standing()));
            }
        }
    }

    pub fn is_busy(&self) -> bool {
        self.current.is_some() || !self.waiting.is_empty()
    }

    pub fn poll(&mut self) {
        if let Some((id, mut par)) = self.current.take() {
            par.poll();
            self.note(id, &par);
            self.current = (par.standing() == Standing::Searching).then_some((id, par));
        }
        if self.current.is_none() {
            self.current = self.waiting.pop_front().map(|(id, level)| (id, Par::within(level, BUDGET_MS)));
        }
    }
}
