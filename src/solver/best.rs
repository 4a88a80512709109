//! The best route so far, and what is known about better ones. No route is kept until the rules have replayed it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use super::reach::most_documents;
use super::replay::replay;
use crate::effort::{Meter, Shared};
use crate::rules::{Direction, Level, Score, State};

/// The best route that is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The moves from the position that was searched to the street, free moves included.
    pub moves: Vec<Direction>,
    /// The score of the whole run, with what came before that position.
    pub score: Score,
    /// No route with as many documents has fewer steps.
    pub lower_bound: u32,
    /// No route takes more documents than these.
    pub documents_bound: u32,
}

impl Solution {
    /// A route of which nothing is proven.
    pub fn unproven(moves: Vec<Direction>, score: Score) -> Self {
        Self { moves, score, lower_bound: 0, documents_bound: u32::MAX }
    }

    /// Whether it is proven that no route takes more documents.
    pub fn has_most_documents(&self) -> bool {
        self.score.documents == self.documents_bound
    }

    pub fn is_proven(&self) -> bool {
        self.has_most_documents() && self.lower_bound == self.score.steps
    }
}

/// What all the methods of one search share. Every figure counts the whole run.
/// The figures are atomic because inner loops on two threads read them.
pub struct BestSoFar {
    pub level: Arc<Level>,
    pub from: State,
    route: Shared<Option<(Vec<Direction>, Score)>>,
    /// A route with fewer documents is not worth keeping, because one with this many is sure to be found.
    least_documents: u32,
    /// No route takes more.
    most_documents: AtomicU32,
    /// The steps of the best route if it takes `most_documents`, and otherwise `u32::MAX`.
    steps: AtomicU32,
    /// No route that takes `most_documents` has fewer steps.
    lower_bound: AtomicU32,
    /// Every position has been seen, so no route is left to find.
    is_exhausted: AtomicBool,
    /// Something impossible has happened, so no bound can be trusted.
    is_faulty: AtomicBool,
}

impl BestSoFar {
    pub fn new(level: Arc<Level>, from: State) -> Self {
        let exact = most_documents(&level);
        Self {
            route: Shared::default(),
            least_documents: exact.unwrap_or(0),
            most_documents: exact.unwrap_or_else(|| level.plan.documents()).into(),
            steps: u32::MAX.into(),
            lower_bound: from.score().steps.into(),
            is_exhausted: false.into(),
            is_faulty: false.into(),
            level,
            from,
        }
    }

    pub fn score(&self) -> Option<Score> {
        self.route.lock().as_ref().map(|(_, score)| *score)
    }

    pub fn moves(&self) -> Vec<Direction> {
        self.route.lock().as_ref().map(|(moves, _)| moves.clone()).unwrap_or_default()
    }

    /// Whether it is proven that no route takes more documents than the best.
    pub fn has_most_documents(&self) -> bool {
        self.steps() != u32::MAX
    }

    pub fn is_beaten_by(&self, score: Score) -> bool {
        self.score().is_none_or(|best| score.beats(best))
    }

    /// The steps of the best route, or `u32::MAX` while some route may take more documents.
    pub fn steps(&self) -> u32 {
        self.steps.load(Relaxed)
    }

    /// The steps of the best route, if it takes these documents and they are proven to be the most.
    pub fn steps_with(&self, documents: u32) -> Option<u32> {
        (self.has_most_documents() && documents == self.most_documents.load(Relaxed)).then(|| self.steps())
    }

    pub fn lower_bound(&self) -> u32 {
        if self.is_faulty.load(Relaxed) { self.from.score().steps } else { self.lower_bound.load(Relaxed) }
    }

    /// Whether there is nothing more to find.
    pub fn is_settled(&self) -> bool {
        self.lower_bound() == self.steps() || self.is_exhausted.load(Relaxed)
    }

    /// Checks what is true unless the solver has a fault. A test stops at one. A release goes on, and proves nothing.
    #[track_caller]
    pub fn ensure(&self, is_so: bool, fault: &str) {
        self.is_faulty.fetch_or(!is_so, Relaxed);
        debug_assert!(is_so, "{fault}");
    }

    /// Keeps `moves` if they are legal, end on the street and beat the best. Returns their score if they are a route.
    pub fn offer(&self, moves: Vec<Direction>) -> Option<Score> {
        let mut end = self.from.clone();
        moves.iter().try_for_each(|&way| end.step(&self.level.plan, way).map(drop)).ok()?;
        self.offer_replayed(moves, &end)
    }

    /// Does the same with pauses, for a route that may be very long.
    pub async fn offer_with_pauses(&self, moves: Vec<Direction>, meter: &Meter) -> Option<Score> {
        let end = replay(&self.level.plan, &self.from, &moves, meter, drop).await?;
        self.offer_replayed(moves, &end)
    }

    /// Does the same for moves that the caller has replayed, and that led to `end`.
    pub fn offer_replayed(&self, moves: Vec<Direction>, end: &State) -> Option<Score> {
        let score = self.level.plan.is_street(end.at()).then(|| end.score())?;
        let mut route = self.route.lock();
        if score.documents >= self.least_documents && route.as_ref().is_none_or(|(_, best)| score.beats(*best)) {
            *route = Some((moves, score));
            self.ensure(!self.is_exhausted.load(Relaxed), "a search of every position missed a route");
            self.compare_with_bounds(score);
        }
        Some(score)
    }

    fn compare_with_bounds(&self, best: Score) {
        let bound = Score { documents: self.most_documents.load(Relaxed), steps: self.lower_bound() };
        self.ensure(!best.beats(bound), "a route beats a bound");
        if best.documents == bound.documents {
            self.steps.store(best.steps, Relaxed);
        }
    }

    /// Notes that no route takes more documents than these.
    pub fn limit_documents(&self, most: u32) {
        if self.most_documents.fetch_min(most, Relaxed) > most {
            // The bound was on routes with more documents, and says nothing of those with fewer.
            self.lower_bound.store(self.from.score().steps, Relaxed);
        }
        if let Some((_, best)) = &*self.route.lock() {
            self.compare_with_bounds(*best);
        }
    }

    /// Notes that no route with most documents has fewer steps than these.
    pub fn raise_bound(&self, steps: u32) {
        self.lower_bound.fetch_max(steps, Relaxed);
        self.ensure(steps <= self.steps(), "a bound passes a route");
    }

    /// Notes that no route with `bound`'s documents has fewer steps. That says nothing if no route takes so many.
    pub fn raise_bound_for(&self, bound: Score) {
        if bound.documents == self.most_documents.load(Relaxed) {
            self.raise_bound(bound.steps);
        }
    }

    /// Notes that every position has been seen. So the best route is par, and without one the thief is shut in.
    pub fn exhaust(&self) {
        if let Some(best) = self.score() {
            self.limit_documents(best.documents);
            self.raise_bound(best.steps);
        }
        self.is_exhausted.store(true, Relaxed);
    }

    /// Brings `solution` up to date. Its moves are copied only when they have changed.
    pub fn update(&self, solution: &mut Option<Solution>) {
        let Some((moves, score)) = &*self.route.lock() else { return };
        let moves = solution.take().filter(|old| old.score == *score).map_or_else(|| moves.clone(), |old| old.moves);
        let is_trusted = !self.is_faulty.load(Relaxed) || self.least_documents == self.most_documents.load(Relaxed);
        let documents_bound = if is_trusted { self.most_documents.load(Relaxed) } else { u32::MAX };
        let lower_bound = if score.documents == documents_bound { self.lower_bound() } else { self.from.score().steps };
        *solution = Some(Solution { moves, score: *score, lower_bound, documents_bound });
    }
}
