//! The choice of which part of the report the editor draws on the board: one of its routes, or the untouched tiles.

use super::{PlayerRun, Report, SolutionCheck};
use crate::rules::Direction;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ReportOverlay {
    #[default]
    Par,
    Greedy,
    Planner,
    OtherOrder,
    RunnerUp,
    Solution,
    Untouched,
    Nothing,
}

impl ReportOverlay {
    const ALL: [Self; 8] = [
        Self::Par,
        Self::Greedy,
        Self::Planner,
        Self::OtherOrder,
        Self::RunnerUp,
        Self::Solution,
        Self::Untouched,
        Self::Nothing,
    ];

    pub fn route(self, report: &Report) -> Option<&[Direction]> {
        match self {
            Self::Par => Some(&report.par.moves),
            Self::Greedy => report.greedy_runs.first().map(PlayerRun::telling_moves),
            Self::Planner => report.planner_run.as_ref().map(PlayerRun::telling_moves),
            Self::OtherOrder => report.orders.others_at_par.first().map(|route| &route.moves[..]),
            Self::RunnerUp => report.orders.runner_up.iter().flatten().next().map(|route| &route.moves[..]),
            Self::Solution => report.solution_check.as_ref().and_then(SolutionCheck::moves),
            Self::Untouched | Self::Nothing => None,
        }
    }

    pub fn is_in(self, report: &Report) -> bool {
        match self {
            Self::Untouched => report.untouched.as_ref().is_some_and(|places| !places.is_empty()),
            _ => self == Self::Nothing || self.route(report).is_some(),
        }
    }

    /// Returns the next overlay that this report has, wrapping round after the last.
    pub fn next(self, report: &Report) -> Self {
        Self::ALL.into_iter().cycle().skip(self as usize + 1).find(|it| it.is_in(report)).unwrap_or_default()
    }
}
