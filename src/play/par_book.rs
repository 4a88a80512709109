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
        Some(if record.beats(par) { (record, Standing::BestKnown) } else { (par, standing) })
    }

    /// Notes a par that was found elsewhere, if its search is over.
    pub fn note(&mut self, id: LevelId, par: &Par) {
        if let Some(solution) = par.solution().filter(|_| par.standing() != Standing::Searching) {
            self.improve(id, solution.score, par.standing());
        }
    }

    fn improve(&mut self, id: LevelId, par: Score, standing: Standing) {
        let known = self.known.entry(id).or_default();
        if known.is_none_or(|(old, _)| par.beats(old) || (par == old && standing == Standing::Proven)) {
            *known = Some((par, standing));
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

#[cfg(test)]
mod tests {
    use super::Standing::{BestKnown, Proven};
    use super::*;
    use crate::rules::testing::level;

    #[test]
    fn a_par_gives_way_only_to_a_shorter_one_or_to_its_proof() {
        let (mut book, id) = (ParBook::default(), LevelId::of(&level("$", "")));
        let steps = |steps| Score { documents: 1, steps };
        let known =
            [(9, BestKnown), (7, BestKnown), (8, BestKnown), (7, Proven), (7, BestKnown)].map(|(par, standing)| {
                book.improve(id, steps(par), standing);
                book.get(id, steps(20)).map(|(par, standing)| (par.steps, standing)).unwrap()
            });
        assert_eq!(known, [(9, BestKnown), (7, BestKnown), (7, BestKnown), (7, Proven), (7, Proven)]);
        assert_eq!(book.get(id, steps(6)), Some((steps(6), BestKnown)), "a record disproves a proof");
    }
}
