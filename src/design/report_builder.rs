//! Computes the designer's [`Report`] on a level, a slice of work at a time.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::Report;
use super::greedy::{PlayerKind, PlayerRun};
use super::players::players;
use super::rounds::key_rounds;
use super::solution_check::SolutionCheck;
use super::untouched::untouched;
use super::warnings::{Warning, idle_guards, warnings};
use crate::effort::{Pending, TaskWithProgress, WORK_PER_MS};
use crate::rules::{Level, Pos, State, Tile};
use crate::solver::{Bits, OrderCounts, Search, Solution, bits, count_orders};

const LEAST_FOR_PLAYERS: Duration = Duration::from_millis(80);

/// How much of the report a builder computes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Finds par, the simulated players' runs and the warnings.
    Brief,
    /// Also counts the orders that make par, finds the best order that does not, and works out the bits.
    Orders,
    /// Also finds what fetching each decoy costs, and the tiles that no route in the report uses.
    Full,
}

pub struct ReportBuilder {
    level: Arc<Level>,
    search: Search,
    /// The players that have not finished yet.
    players: Vec<Pending<Vec<PlayerRun>>>,
    inspection: Pending<(u32, Vec<Warning>)>,
    runs: Vec<PlayerRun>,
    key_rounds: u32,
    warnings: Vec<Warning>,
    solution_check: Option<SolutionCheck>,
    depth: Depth,
    /// Counts the orders once par is proven and the players have finished. `sweeping` starts after it.
    ranking: Option<TaskWithProgress<OrderCounts>>,
    sweeping: Option<Pending<Option<Vec<Pos>>>>,
    untouched: Option<Vec<Pos>>,
    /// These two start once par is proven, and take turns with `ranking`.
    weighing_guards: Option<Pending<Vec<Warning>>>,
    estimating: Option<Pending<Option<Bits>>>,
    idle_guards: Vec<Warning>,
    bits: Option<Bits>,
}

impl ReportBuilder {
    pub fn new(level: Arc<Level>, depth: Depth) -> Self {
        Self::with(Search::new(level.clone(), State::start(&level)), level, depth)
    }

    fn with(search: Search, level: Arc<Level>, depth: Depth) -> Self {
        let (solution_check, inspected) = (SolutionCheck::of(&level), level.clone());
        Self {
            search,
            solution_check,
            depth,
            ranking: None,
            sweeping: None,
            untouched: None,
            weighing_guards: None,
            estimating: None,
            idle_guards: Vec::new(),
            bits: None,
            players: players(&level),
            inspection: Pending::new(|meter| async move {
                (key_rounds(&inspected).in_all, warnings(&inspected, &meter).await)
            }),
            runs: Vec::new(),
            key_rounds: 0,
            warnings: Vec::new(),
            level,
        }
    }

    /// Does about this much work, which the solver and the players share for as long as both need it.
    pub fn advance(&mut self, work: u64) {
        if self.has_par_and_players() {
            let (has_weighed, has_estimated, has_ranked) =
                (self.has_weighed_guards(), self.has_estimated(), self.has_ranked());
            let share = work.div_ceil(
                [has_weighed, has_estimated, has_ranked].into_iter().filter(|done| !done).count().max(1) as u64,
            );
            if !has_weighed {
                self.weigh_guards(share);
            }
            if !has_estimated {
                self.estimate(share);
            }
            return self.go_deeper(share);
        }
        let done = self.advance_players(if self.search.is_finished() { work } else { work.div_ceil(2) });
        self.search.advance(work.saturating_sub(done).max(work / 2));
    }

    /// Advances the players and the search for warnings, and returns about how much work that took.
    fn advance_players(&mut self, work: u64) -> u64 {
        let share = work.div_ceil(self.players.len().max(1) as u64);
        if let Some(found) = self.inspection.advance(share) {
            (self.key_rounds, self.warnings) = found;
        }
        for run in self.players.iter_mut().filter_map(|player| player.advance(share)).flatten() {
            // A best known par must never be worse than a player's run.
            self.search.offer(&run.moves);
            self.runs.push(run);
        }
        self.players.retain(|player| !player.is_finished());
        share * self.players.len() as u64
    }

    fn weigh_guards(&mut self, work: u64) {
        let (level, Some(par)) = (self.level.clone(), self.search.best().map(|par| par.score)) else { return };
        let start = || Pending::new(|meter| async move { idle_guards(&level, par, &meter).await });
        self.idle_guards.extend(self.weighing_guards.get_or_insert_with(start).advance(work).into_iter().flatten());
    }

    fn estimate(&mut self, work: u64) {
        let (level, Some(par)) = (self.level.clone(), self.par_to_rank().cloned()) else { return };
        let start = || Pending::new(|meter| async move { bits(&level, &par, &meter).await });
        self.bits = self.estimating.get_or_insert_with(start).advance(work).flatten();
    }

    fn go_deeper(&mut self, work: u64) {
        let Some(par) = self.par_to_rank().cloned() else { return };
        let level = self.level.clone();
        let ranking = self.ranking.get_or_insert_with(|| count_orders(level.clone(), par, self.depth == Depth::Full));
        if !ranking.is_finished() {
            return ranking.advance(work);
        }
        if let Some(sweeping) = &mut self.sweeping {
            self.untouched = sweeping.advance(work).flatten().or(self.untouched.take());
        } else {
            let report = self.report().filter(|report| self.depth == Depth::Full && report.orders.runner_up.is_some());
            self.sweeping =
                Some(Pending::new(|meter| async move { untouched(&level, &report?.routes(), &meter).await }));
        }
    }

    fn par_to_rank(&self) -> Option<&Solution> {
        self.search.best().filter(|par| par.is_proven() && self.depth != Depth::Brief)
    }

    pub fn is_finished(&self) -> bool {
        self.has_par_and_players() && self.has_weighed_guards() && self.has_estimated() && self.has_ranked()
    }

    fn has_weighed_guards(&self) -> bool {
        let is_needed = self.search.best().is_some_and(Solution::is_proven) && self.level.plan.has(Tile::Guard);
        !is_needed || self.weighing_guards.as_ref().is_some_and(Pending::is_finished)
    }

    fn has_estimated(&self) -> bool {
        self.par_to_rank().is_none() || self.estimating.as_ref().is_some_and(Pending::is_finished)
    }

    fn has_ranked(&self) -> bool {
        self.par_to_rank().is_none() || self.sweeping.as_ref().is_some_and(Pending::is_finished)
    }

    fn has_par_and_players(&self) -> bool {
        self.search.is_finished() && self.have_players_finished()
    }

    fn have_players_finished(&self) -> bool {
        self.inspection.is_finished() && self.players.is_empty()
    }

    /// Returns the report so far, or `None` until the solver has its first route. Later reports refine earlier ones.
    pub fn report(&self) -> Option<Report> {
        let par = self.search.best()?.clone();
        let (mut planned, greedy_runs): (Vec<_>, Vec<_>) =
            self.runs.iter().cloned().partition(|run| run.player == PlayerKind::Planner);
        let greedy_steps = greedy_runs.first().filter(|run| run.documents == par.score.documents).map(|run| run.steps);
        let mut warnings = [&self.warnings[..], &self.idle_guards].concat();
        // The greedy player's shortest ways outwit guards too, so there its making par says nothing of forethought.
        let has_guards = self.level.plan.has(Tile::Guard);
        if par.is_proven() && par.score.documents > 0 && greedy_steps == Some(par.score.steps) && !has_guards {
            warnings.push(Warning::greedy_makes_par());
        }
        Some(Report {
            documents_drawn: self.level.plan.documents(),
            par,
            greedy_steps,
            greedy_runs,
            planner_run: planned.pop(),
            kind: self.level.plan.kind(),
            key_rounds: self.key_rounds,
            warnings,
            solution_check: self.solution_check.clone(),
            orders: self.ranking.as_ref().map(TaskWithProgress::so_far).unwrap_or_default(),
            bits: self.bits,
            untouched: self.untouched.clone(),
        })
    }
}

/// A report that is built against the clock. Par comes first, so that the caller can use it before the rest is built.
pub struct TimedReport {
    builder: ReportBuilder,
    began: Instant,
    limit: Duration,
}

impl TimedReport {
    /// Works until the search for par has ended, or for about `limit`.
    pub fn begin(level: &Level, depth: Depth, limit: Duration) -> Self {
        let (began, level) = (Instant::now(), Arc::new(level.clone()));
        let search = Search::against_the_clock(level.clone(), State::start(&level));
        let mut builder = ReportBuilder::with(search, level, depth);
        // However short the limit is, the players and the warnings get enough time to finish on a small level.
        while !builder.have_players_finished() && began.elapsed() < LEAST_FOR_PLAYERS {
            builder.advance_players(WORK_PER_MS);
        }
        while builder.search.best().is_none() && !builder.search.is_finished() {
            builder.search.advance(WORK_PER_MS);
        }
        while !builder.search.is_finished() && began.elapsed() < limit {
            builder.advance(WORK_PER_MS);
        }
        Self { builder, began, limit }
    }

    pub fn par(&self) -> &Solution {
        self.builder.search.best().expect("staying outside is a route")
    }

    /// Builds as much of the report as what is left of the limit allows.
    pub fn finish(mut self) -> Report {
        while !self.builder.is_finished() && self.began.elapsed() < self.limit {
            self.builder.advance(WORK_PER_MS);
        }
        self.builder.report().expect("staying outside is a route")
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::design::{Concern, greedy_steps};
    use crate::rules::testing::{any_level, level, seeded};
    use crate::solver::par_within;

    fn finished(level: &Level, slice: u64) -> Report {
        let mut builder = ReportBuilder::new(Arc::new(level.clone()), Depth::Full);
        while !builder.is_finished() {
            builder.advance(slice);
        }
        builder.report().unwrap()
    }

    #[test]
    fn a_trap_has_a_gap_and_a_plain_level_has_a_warning() {
        let trap = finished(&level("******** $..$.A$* ******** ..a***** ********", ""), WORK_PER_MS);
        assert_eq!((trap.par.score.steps, trap.greedy_steps, trap.gap()), (20, Some(28), Some((8, 40))));
        assert_eq!((trap.key_rounds, trap.warnings), (1, vec![]));
        let plain = finished(&level("*** .$. ***", ""), WORK_PER_MS);
        assert_eq!(plain.warnings.iter().map(|it| it.kind).collect::<Vec<_>>(), [Concern::GreedyMakesPar]);
    }

    #[test]
    fn with_gadgets_the_planner_can_lose_a_document_that_par_takes() {
        let report = finished(&level(TRAP, ""), 5_000);
        assert!(report.planner().unwrap().documents < report.par.score.documents && report.greedy_steps.is_none());
    }

    #[test]
    fn only_the_guard_who_changes_nothing_gets_a_warning() {
        let report = finished(&level("******* **$**** **?.... **.**** **..*?* ***.***", ""), 5_000);
        let idle = report.warnings.iter().filter(|it| it.kind == Concern::IdleGuard).map(|it| it.at);
        assert_eq!(Vec::from_iter(idle), [Some(Pos::new(5, 4))]);
        assert!(report.bits.is_some());
    }

    #[test]
    fn a_solution_is_at_fault_if_it_is_no_route_or_is_beaten() {
        let fault = |solution: &str| {
            finished(&Level { solution: solution.into(), ..level("**** .$$* ****", "") }, 5_000).fault()
        };
        assert_eq!([fault(" "), fault("dd rrr lll")], [None, None]);
        assert_eq!(fault("DDRRLL").unwrap(), "the solution is beaten: it takes 1 document, and 2 can be had");
        assert_eq!(fault("DDRLRRRLLL").unwrap(), "the solution is beaten: it takes 8 steps, and 6 will do");
        assert_eq!(fault("DR").unwrap(), "the solution is not a route: move 2 (`R`) is blocked by a wall");
    }

    const TRAP: &str = "...**-***.* ...*......* ...*...*..* *****!***** ...*...*..* *..-..&-$.* *****-***.* ...*.$.*..* ...*...=..* ...*...*$.* ...**=*****";

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn slices_of_any_size_give_the_same_figures(level in any_level(7), slice in 100..100_000u64) {
            let report = finished(&level, slice);
            prop_assert_eq!(report.par.score, par_within(&level, 1000 * WORK_PER_MS).score);
            prop_assert_eq!(report.greedy_steps, Some(greedy_steps(&level)));
        }

        #[test]
        fn with_no_time_at_all_par_is_the_greedy_run(level in any_level(7)) {
            let report = TimedReport::begin(&level, Depth::Full, Duration::ZERO).finish();
            prop_assert_eq!(Some(report.par.score.steps), report.greedy_steps);
        }
    }
}
