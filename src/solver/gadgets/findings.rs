//! The best route so far, and what is known about better ones. Nothing is kept that the rules have not replayed.

use std::sync::Arc;

use crate::rules::{Direction, Level, Score, State};
use crate::solver::Solution;
use crate::solver::effort::Shared;

pub struct Findings {
    pub level: Arc<Level>,
    pub from: State,
    known: Shared<Known>,
}

/// Every figure counts the whole run.
struct Known {
    best: Option<(Arc<[Direction]>, Score)>,
    /// No route takes more.
    most_documents: u32,
    /// No route that takes that many has fewer steps.
    fewest_steps: u32,
    /// Every position has been seen.
    is_exhausted: bool,
    /// Something impossible has happened, so nothing is proven.
    is_faulty: bool,
}

impl Known {
    #[track_caller]
    fn ensure(&mut self, is_so: bool, fault: &str) {
        self.is_faulty |= !is_so;
        debug_assert!(is_so, "{fault}");
    }

    fn score(&self) -> Option<Score> {
        self.best.as_ref().map(|(_, score)| *score)
    }

    /// Of the best route, if no route takes more documents.
    fn full_steps(&self) -> Option<u32> {
        self.score().filter(|best| best.documents == self.most_documents).map(|best| best.steps)
    }
}

impl Findings {
    pub fn new(level: Arc<Level>, from: State) -> Self {
        let (most_documents, fewest_steps) = (level.plan.documents(), from.score().steps);
        let known = Known { best: None, most_documents, fewest_steps, is_exhausted: false, is_faulty: false };
        Self { level, from, known: Shared::new(known) }
    }

    /// Keeps `moves` if they are legal, end on the street and beat the best. Tells their score if they are a route.
    pub fn offer(&self, moves: Vec<Direction>) -> Option<Score> {
        let (plan, mut end) = (&self.level.plan, self.from.clone());
        moves.iter().try_for_each(|&way| end.step(plan, way).map(drop)).ok()?;
        let (score, mut known) = (plan.is_street(end.at()).then(|| end.score())?, self.known.lock());
        if known.score().is_none_or(|best| score.beats(best)) {
            known.best = Some((moves.into(), score));
            let bound = Score { documents: known.most_documents, steps: known.fewest_steps };
            let is_possible = !known.is_exhausted && !score.beats(bound);
            known.ensure(is_possible, "a route beats a bound");
        }
        Some(score)
    }

    /// For a route that the search has found, and relies on.
    pub fn enter(&self, moves: Option<Vec<Direction>>, documents: u32, steps: u32) {
        let score = moves.and_then(|moves| self.offer(moves));
        self.known.lock().ensure(score == Some(Score { documents, steps }), "the rules disagree with the search");
    }

    pub fn is_beaten_by(&self, score: Score) -> bool {
        self.known.lock().score().is_none_or(|best| score.beats(best))
    }

    pub fn limit_documents(&self, most: u32) {
        let mut known = self.known.lock();
        known.most_documents = known.most_documents.min(most);
        let is_possible = known.score().is_none_or(|best| best.documents <= most);
        known.ensure(is_possible, "a route takes more documents than are in reach");
    }

    /// Every route with fewer steps has been entered, or is no better than one that has.
    pub fn rule_out_fewer_than(&self, steps: u32) {
        let mut known = self.known.lock();
        known.fewest_steps = known.fewest_steps.max(steps.min(known.full_steps().unwrap_or(u32::MAX)));
    }

    /// Takes it as known from elsewhere that the best route has most documents, and needs at least these steps.
    pub fn assume_at_least(&self, steps: u32) {
        let mut known = self.known.lock();
        if let Some(best) = known.score() {
            (known.most_documents, known.fewest_steps) = (best.documents, steps.max(known.fewest_steps));
            known.ensure(steps <= best.steps, "a bound passes a route");
        }
    }

    /// Whether no route of this many steps or more can beat the best.
    pub fn is_out_of_reach_after(&self, steps: u32) -> bool {
        self.known.lock().full_steps().is_some_and(|best| best <= steps)
    }

    pub fn exhaust(&self) {
        let mut known = self.known.lock();
        known.is_exhausted = true;
        if let Some(best) = known.score() {
            (known.most_documents, known.fewest_steps) = (best.documents, best.steps);
        }
    }

    pub fn is_settled(&self) -> bool {
        let known = self.known.lock();
        known.is_exhausted || known.full_steps() == Some(known.fewest_steps)
    }

    /// Brings `solution` up to date.
    pub fn update(&self, solution: &mut Option<Solution>) {
        let known = self.known.lock();
        let Some((moves, score)) = &known.best else { return };
        let moves = solution.take().filter(|old| old.score == *score).map_or_else(|| moves.to_vec(), |old| old.moves);
        let has_most_documents = known.full_steps().is_some() && !known.is_faulty;
        let lower_bound = if has_most_documents { known.fewest_steps } else { self.from.score().steps };
        *solution = Some(Solution { moves, score: *score, lower_bound, has_most_documents });
    }
}
