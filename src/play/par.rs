//! A level's par as the game knows it: the solver's best route, or a player's if that is shorter.

use std::sync::Arc;

use super::Job;
use crate::rules::{Direction, Level, Score, State};
use crate::solver::{Solution, most_documents};

/// The work allowed for finding par. The search starts with the level, so it is nearly always over before the escape.
const BUDGET_MS: u64 = 10_000;
/// The most work that an escape waits for, if the search does not yet know how many documents can be taken.
const PATIENCE_MS: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Proven,
    /// Most documents is proven, and par is not. Stars are then provisional.
    BestKnown,
    /// Not even most documents is proven, so no stars are given.
    DocumentsUnproven,
    Searching,
}

impl Standing {
    pub fn words(self) -> &'static str {
        match self {
            Self::Proven => "proven shortest",
            Self::BestKnown => "best known",
            Self::DocumentsUnproven => "best known: neither is proven",
            Self::Searching => "best known, still searching…",
        }
    }
}

pub struct Par {
    level: Arc<Level>,
    /// How many documents can be taken in a classic level. With gadgets it is `None`, and the search finds the number.
    most_documents: Option<u32>,
    search: Job<Solution>,
    best: Option<Solution>,
}

impl Par {
    pub fn new(level: Arc<Level>) -> Self {
        Self::within(level, BUDGET_MS)
    }

    pub(super) fn within(level: Arc<Level>, budget_ms: u64) -> Self {
        let search = Job::search(level.clone(), State::start(&level), budget_ms);
        Self { most_documents: most_documents(&level), level, search, best: None }
    }

    pub(super) fn level(&self) -> &Level {
        &self.level
    }

    /// The most documents that can be taken, as far as is known yet.
    pub fn most_documents(&self) -> u32 {
        self.most_documents.or(self.best.as_ref().map(|best| best.score.documents)).unwrap_or(0)
    }

    pub fn knows_most_documents(&self) -> bool {
        self.most_documents.is_some() || self.best.as_ref().is_some_and(|best| best.has_most_documents())
    }

    /// Waits briefly for the solver to learn how many documents can be taken, in case an escape comes before that.
    pub(super) fn wait_for_most_documents(&mut self) {
        self.poll();
        if !self.knows_most_documents() {
            self.search.wait_for(PATIENCE_MS, |found| found.has_most_documents());
            if let Some(found) = self.search.answer() {
                self.merge(found.clone());
            }
        }
    }

    /// Returns the best route known, or `None` until the solver has found a route of its own.
    pub fn solution(&self) -> Option<&Solution> {
        self.search.answer().and(self.best.as_ref())
    }

    /// The score of the solver's own best route, ignoring any route that a player offered.
    pub fn solver_score(&self) -> Option<Score> {
        self.search.answer().map(|solution| solution.score)
    }

    pub fn has_failed(&self) -> bool {
        self.search.has_failed()
    }

    pub fn is_searching(&self) -> bool {
        !self.search.is_finished()
    }

    pub fn standing(&self) -> Standing {
        match self.solution() {
            Some(solution) if solution.is_proven() => Standing::Proven,
            _ if self.is_searching() => Standing::Searching,
            _ if self.knows_most_documents() => Standing::BestKnown,
            _ => Standing::DocumentsUnproven,
        }
    }

    /// Collects the search's progress, and returns whether anything changed.
    pub fn poll(&mut self) -> bool {
        let changed = self.search.poll();
        if let Some(found) = self.search.answer().filter(|_| changed) {
            self.merge(found.clone());
        }
        self.best.take_if(|_| self.search.has_failed());
        changed
    }

    /// Takes a route from the start as the par, if it escapes and beats the best route known.
    pub fn offer(&mut self, moves: Vec<Direction>) {
        let score = State::after_escape(&self.level, &moves).map(|state| state.score());
        if let Some(score) = score.filter(|score| score.documents >= self.most_documents()) {
            self.merge(Solution::unproven(moves, score));
        }
    }

    fn merge(&mut self, new: Solution) {
        // On a tie the solver's route is preferred, because it is the one worth watching.
        let keeps = |old: &Solution| old.score.beats(new.score) || (old.score == new.score && new.lower_bound == 0);
        let best = self.best.take().filter(keeps).unwrap_or(new);
        let found = self.search.answer();
        let bound = found.map(|found| Score { documents: found.documents_bound, steps: found.lower_bound });
        let is_faulty = bound.is_some_and(|bound| best.score.beats(bound));
        debug_assert!(!is_faulty, "a route beats the solver's bound");
        self.best = Some(match bound.filter(|_| !is_faulty) {
            Some(bound) => Solution { lower_bound: bound.steps, documents_bound: bound.documents, ..best },
            None => Solution::unproven(best.moves, best.score),
        });
    }
}
