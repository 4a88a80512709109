//! A player's request for a hint. The solver searches in the background, and each repeated request reveals more.

use super::{FAULT, Job, Par};
use crate::coach::{Detail, Hint};
use crate::rules::{Direction, Plan, Pos, Run, State, Stride};
use crate::solver::Solution;

const BUDGET_MS: u64 = 1_500;

pub struct HintRequest {
    detail: Detail,
    from: State,
    moves_so_far: Vec<Direction>,
    search: Job<Solution>,
    /// The hint is made when the search has finished.
    hint: Option<Hint>,
}

impl HintRequest {
    /// Returns the request that follows `previous`, with more detail. The search is reused if the thief has not moved.
    pub(super) fn next(previous: Option<Self>, run: &Run) -> Self {
        let detail = match &previous {
            None => Detail::Outlook,
            Some(request) if request.detail == Detail::Outlook => Detail::Target,
            Some(_) => Detail::Way,
        };
        match previous.filter(|request| request.moves_so_far.len() == run.path().len()) {
            Some(request) => Self { detail, ..request },
            None => Self {
                detail,
                from: run.state().clone(),
                moves_so_far: run.moves().collect(),
                search: Job::search(run.level().clone(), run.state().clone(), BUDGET_MS),
                hint: None,
            },
        }
    }

    /// Whether another request from the position of `run` would add nothing.
    pub(super) fn is_spent(&self, run: &Run) -> bool {
        self.is_deepest() && self.moves_so_far.len() == run.path().len()
    }

    pub(super) fn outlasts(&self, strides: &[Stride]) -> bool {
        self.hint.as_ref().is_some_and(|hint| hint.outlasts(strides, self.detail))
    }

    pub(super) fn is_busy(&self) -> bool {
        !self.search.is_finished()
    }

    /// Collects the search's answer, and returns whether the search has just finished.
    pub(super) fn poll(&mut self, plan: &Plan, par: &mut Par) -> bool {
        let is_ready = self.search.poll() && self.search.is_finished();
        if let Some(rest) = self.search.answer().filter(|_| is_ready) {
            par.offer([&self.moves_so_far[..], &rest.moves].concat());
            self.hint = Some(Hint::new(plan, &self.from, rest.clone()));
        }
        is_ready
    }

    pub fn target(&self) -> Option<Pos> {
        self.hint.as_ref().filter(|_| self.detail >= Detail::Target)?.target()
    }

    pub fn way(&self) -> &[Stride] {
        self.hint.as_ref().filter(|_| self.is_deepest()).map_or(&[], |hint| &hint.way)
    }

    pub fn is_deepest(&self) -> bool {
        self.detail == Detail::Way
    }

    pub fn sentence(&self, par: &Par) -> String {
        match (&self.hint, par.solution()) {
            _ if self.search.has_failed() || par.has_failed() => FAULT.into(),
            (Some(hint), Some(best)) => hint.sentence(&par.level().plan, best, self.detail),
            (None, _) if self.search.is_finished() => "The solver finds no way out from here.".into(),
            _ => "Thinking…".into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effort::WORK_PER_MS;
    use crate::rules::testing::level;
    use crate::solver::par_within;

    #[test]
    fn a_search_that_panics_is_told_as_a_fault_and_not_as_no_way_out() {
        let run = Run::new(level(".$", "").into());
        let mut hint =
            HintRequest { search: Job::faulty(par_within(run.level(), WORK_PER_MS)), ..HintRequest::next(None, &run) };
        hint.search.wait();
        assert_eq!(hint.sentence(&Par::new(run.level().clone())), FAULT);
    }
}
