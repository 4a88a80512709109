//! Judges a finished run against par: its stars, the steps that it lost, and why it left documents behind.

use super::{Job, Par, Standing};
use crate::coach::{Leftover, Loss, Losses};
use crate::rules::{Run, Score};
use crate::solver::Solution;

pub struct Verdict {
    pub score: Score,
    /// Whether the run was marked as hinted at the moment of the escape.
    pub is_hinted: bool,
    /// The job that explains the documents left behind. It starts once [`Self::is_document_count_settled`] holds.
    leftovers: Option<Job<Vec<Leftover>>>,
    review: Option<Job<Losses>>,
    /// The review's losses, with the one that matters most first.
    by_weight: Vec<Loss>,
}

impl Verdict {
    pub(super) fn new(run: &Run) -> Self {
        Self {
            score: run.state().score(),
            is_hinted: run.is_hinted(),
            leftovers: None,
            review: None,
            by_weight: Vec::new(),
        }
    }

    /// Starts the two jobs once enough is known about par, and collects their answers.
    pub(super) fn poll(&mut self, run: &Run, par: &Par) {
        if self.is_document_count_settled(par) {
            let has_most = self.score.documents == par.most_documents() && par.knows_most_documents();
            self.leftovers
                .get_or_insert_with(|| Job::leftovers(run.level().clone(), run.moves().collect(), has_most))
                .poll();
        }
        let is_due = |best: &Solution| par.standing() != Standing::Searching && best.score.beats(self.score);
        match (&mut self.review, par.solution()) {
            (Some(review), _) => {
                if review.poll() {
                    self.by_weight = review.answer().map_or(Vec::new(), Losses::by_weight);
                }
            }
            (None, Some(best)) if is_due(best) => {
                self.review = Some(Job::review(run.level().clone(), run.moves().collect(), best.clone()));
            }
            (None, _) => {}
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        !self.leftovers.as_ref().is_some_and(Job::is_finished) || self.is_reviewing()
    }

    /// Whether the solver has failed at any part of this verdict.
    pub fn has_failed(&self, par: &Par) -> bool {
        par.has_failed()
            || self.leftovers.as_ref().is_some_and(Job::has_failed)
            || self.review.as_ref().is_some_and(Job::has_failed)
    }

    pub fn leftovers(&self) -> &[Leftover] {
        self.leftovers.as_ref().and_then(Job::answer).map_or(&[], Vec::as_slice)
    }

    /// Returns the stars earned. It is `None` until par is found, and while some route may take more documents.
    pub fn stars(&self, par: &Par) -> Option<u8> {
        if self.score.documents < par.most_documents() {
            return Some(0);
        }
        par.solution().filter(|_| par.knows_most_documents()).map(|best| self.score.stars(best.score))
    }

    /// Whether it is settled that the run did, or did not, take the most documents possible.
    fn is_document_count_settled(&self, par: &Par) -> bool {
        par.knows_most_documents() || !par.is_searching() || self.score.documents < par.most_documents()
    }

    /// How many steps the run took over par. It is 0 if the run has fewer documents, since steps are then not compared.
    pub fn steps_lost(&self, par: &Par) -> u32 {
        let comparable = par.solution().filter(|best| best.score.documents == self.score.documents);
        comparable.map_or(0, |best| self.score.steps.saturating_sub(best.score.steps))
    }

    /// Whether the run beats the solver's own route and no known route is shorter. It is false until the search ends.
    pub fn beats_solver(&self, par: &Par) -> bool {
        !par.is_searching()
            && par.solver_score().is_some_and(|solver| self.score.beats(solver))
            && self.steps_lost(par) == 0
    }

    /// The losses that the review has found so far.
    pub fn losses(&self) -> Option<&Losses> {
        self.review.as_ref()?.answer()
    }

    pub fn is_reviewing(&self) -> bool {
        self.review.as_ref().is_some_and(|review| !review.is_finished())
    }

    pub fn loss_list(&self) -> &[Loss] {
        &self.by_weight
    }

    /// The groups of documents left behind that a loss does not account for already.
    pub fn further_leftovers(&self) -> Vec<&Leftover> {
        let is_accounted = self.is_reviewing() || self.loss_list().iter().any(|loss| loss.documents > 0);
        self.leftovers().iter().filter(|group| !(is_accounted && group.is_a_matter_of_when())).collect()
    }
}
