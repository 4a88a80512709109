//! Finds the pars of many levels, for the stars in menus. They are saved, so that each is found only once.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::{Job, Par, Standing};
use crate::effort::{Meter, Shared, TaskWithProgress, WORK_PER_MS};
use crate::rules::{Level, Score, State};
use crate::save::{KnownPar, LevelId, Saves};
use crate::solver::Search;

/// The work that each level gets in the first round. It proves nearly all pars, so a hard level holds up no other.
const QUICK_MS: u64 = 50;
const FULL_MS: u64 = 2_000;
/// The most work that a menu waits for before it is shown.
const PATIENCE_MS: u64 = 700;

pub struct ParBook {
    saves: Saves,
    known: HashMap<LevelId, KnownPar>,
    /// The levels that have been asked about, and whose par is still to be found.
    wanted: HashMap<LevelId, Arc<Level>>,
    /// Whether `wanted` has a level that `search` was not given.
    has_new_wishes: bool,
    search: Option<Job<FoundPars>>,
    unsaved: Vec<(LevelId, KnownPar)>,
}

#[derive(Clone, Default, PartialEq)]
struct FoundPars {
    pars: Vec<(LevelId, KnownPar)>,
    has_tried_all: bool,
}

impl ParBook {
    pub fn new(saves: Saves) -> Self {
        let (wanted, has_new_wishes, search, unsaved) = Default::default();
        Self { known: saves.pars().collect(), saves, wanted, has_new_wishes, search, unsaved }
    }

    pub fn request(&mut self, id: LevelId, level: &Arc<Level>) {
        if !self.known.contains_key(&id) {
            self.has_new_wishes |= self.wanted.insert(id, level.clone()).is_none();
        }
    }

    /// Waits a moment for the pars that have been asked for, so that a menu's first frame has its stars.
    pub fn catch_up(&mut self) {
        if !self.has_new_wishes {
            return;
        }
        self.begin_search();
        if let Some(search) = &mut self.search {
            search.wait_for(PATIENCE_MS, |findings| findings.has_tried_all);
        }
        self.collect();
    }

    /// Returns the level's par if it is known. If `record` beats that par, the record is returned as the best known.
    pub fn get(&self, id: LevelId, record: Score) -> Option<(Score, Standing)> {
        let KnownPar { score, is_proven, documents_bound } = *self.known.get(&id)?;
        let best = if record.beats(score) { record } else { score };
        let standing = match best.documents == documents_bound {
            true if is_proven && best == score => Standing::Proven,
            true => Standing::BestKnown,
            false => Standing::DocumentsUnproven,
        };
        Some((best, standing))
    }

    /// Saves a par from a finished search, provided that the level has a record. Other levels have no stars to show.
    pub fn note(&mut self, id: LevelId, par: &Par) {
        let found = par.solution().filter(|_| par.standing() != Standing::Searching && self.saves.record(id).is_some());
        if let Some(solution) = found {
            self.improve(id, solution.into());
            self.save();
        }
    }

    fn improve(&mut self, id: LevelId, par: KnownPar) {
        self.wanted.remove(&id);
        if self.known.get(&id).is_none_or(|&old| par.improves_on(old)) {
            self.known.insert(id, par);
            self.unsaved.push((id, par));
        }
    }

    fn save(&mut self) {
        if !self.unsaved.is_empty() {
            self.saves.keep_pars(&std::mem::take(&mut self.unsaved));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.search.is_some() || self.has_new_wishes
    }

    pub fn poll(&mut self) {
        self.begin_search();
        if self.search.as_mut().is_some_and(Job::poll) {
            self.collect();
        }
    }

    fn begin_search(&mut self) {
        if std::mem::take(&mut self.has_new_wishes) {
            let mut levels = Vec::from_iter(self.wanted.clone());
            levels.sort_by_key(|(id, level)| (level.plan.width() * level.plan.height(), *id));
            self.search = Some(Job::growing(
                u64::MAX,
                TaskWithProgress::new(FoundPars::default(), |findings, meter| find_pars(levels, findings, meter)),
            ));
        }
    }

    fn collect(&mut self) {
        let findings = self.search.as_ref().and_then(Job::answer).cloned().unwrap_or_default();
        for (id, par) in findings.pars {
            self.improve(id, par);
        }
        // The first round finds pars in every frame, which is too often to write the file.
        if self.search.take_if(|search| search.is_finished()).is_some() || findings.has_tried_all {
            self.save();
        }
    }
}

async fn find_pars(levels: Vec<(LevelId, Arc<Level>)>, findings: Arc<Shared<FoundPars>>, meter: Meter) {
    let mut proven = HashSet::new();
    for budget_ms in [QUICK_MS, FULL_MS] {
        for (id, level) in &levels {
            if proven.contains(id) {
                continue;
            }
            let mut search = Search::new(level.clone(), State::start(level));
            search.run_within(budget_ms * WORK_PER_MS, &meter).await;
            if let Some(best) = search.best().filter(|best| best.is_proven() || budget_ms == FULL_MS) {
                findings.lock().pars.push((*id, best.into()));
                proven.insert(*id);
            }
        }
        findings.lock().has_tried_all = true;
    }
}

#[cfg(test)]
mod tests {
    use super::Standing::{BestKnown, DocumentsUnproven, Proven};
    use super::*;
    use crate::rules::testing::level;
    use crate::save::Memory;

    fn steps(steps: u32) -> Score {
        Score { documents: 1, steps }
    }

    #[test]
    fn a_par_gives_way_only_to_a_shorter_one_or_to_its_proof() {
        let (mut book, id) = (ParBook::new(Saves::new(Arc::new(Memory::default()))), LevelId::of(&level("$", "")));
        let known = [(9, false), (7, false), (8, false), (7, true), (7, false)].map(|(par, is_proven)| {
            book.improve(id, KnownPar { score: steps(par), is_proven, documents_bound: 1 });
            book.get(id, steps(20)).map(|(par, standing)| (par.steps, standing)).unwrap()
        });
        assert_eq!(known, [(9, BestKnown), (7, BestKnown), (7, BestKnown), (7, Proven), (7, Proven)]);
        assert_eq!(book.get(id, steps(6)), Some((steps(6), BestKnown)), "a record disproves a proof");
    }

    #[test]
    fn most_documents_stays_unproven_until_a_record_takes_as_many_as_the_bound() {
        let (mut book, id) = (ParBook::new(Saves::new(Arc::new(Memory::default()))), LevelId::of(&level("$$", "")));
        book.improve(id, KnownPar { score: steps(7), is_proven: false, documents_bound: 2 });
        let both = Score { documents: 2, steps: 30 };
        assert_eq!(book.get(id, steps(7)), Some((steps(7), DocumentsUnproven)));
        assert_eq!(book.get(id, both), Some((both, BestKnown)));
    }

    #[test]
    fn a_par_that_one_game_has_found_is_known_to_the_next_without_a_search() {
        let (saves, level) = (Saves::new(Arc::new(Memory::default())), Arc::new(level("*** .$* ***", "")));
        let (mut book, id) = (ParBook::new(saves.clone()), LevelId::of(&level));
        book.request(id, &level);
        book.catch_up();
        let mut next = ParBook::new(saves);
        next.request(id, &level);
        assert_eq!((next.get(id, steps(9)), next.is_busy()), (Some((steps(4), Proven)), false));
    }
}
