//! The designer's report on a level, made a slice of work at a time.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::greedy::{Greedy, GreedyRun, Habit};
use super::rounds::key_rounds;
use super::warnings::{Warning, warnings};
use crate::format::counted;
use crate::rules::{Level, Score, State};
use crate::solver::{Foresight, Maze, Pending, Search, Solution, WORK_PER_MS, planner};

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub documents_drawn: u32,
    pub par: Solution,
    /// Of the better greedy player. None while that is not known, and where it misses a document.
    pub greedy_steps: Option<u32>,
    /// The better first. Empty while they are not known.
    pub greedy_runs: Vec<GreedyRun>,
    /// None while it is not known, and without gadgets, where the planner makes par.
    pub planner_run: Option<GreedyRun>,
    pub has_gadgets: bool,
    pub key_rounds: u32,
    pub warnings: Vec<Warning>,
}

impl Report {
    /// By how many steps greedy play misses par, and how many percent of par that is, rounded down.
    pub fn gap(&self) -> Option<(u32, u32)> {
        let par = self.par.score.steps;
        let steps = self.greedy_steps?.saturating_sub(par);
        Some((steps, (100 * u64::from(steps) / u64::from(par.max(1))) as u32))
    }

    /// How a player's run compares with par, in a few words.
    pub fn verdict_on(&self, run: &GreedyRun) -> String {
        let par = self.par.score;
        match (par.documents.saturating_sub(run.documents), run.steps.saturating_sub(par.steps)) {
            (0, 0) => format!("{}, at par", run.steps),
            (0, more) => format!("{} (+{more})", run.steps),
            (lost, _) => format!("misses {}", counted(lost, "document")),
        }
    }

    pub fn planner(&self) -> Option<Score> {
        let classic = Some(self.par.score).filter(|_| !self.has_gadgets && self.par.is_proven());
        self.planner_run.as_ref().map(GreedyRun::score).or(classic)
    }
}

pub struct Survey {
    level: Arc<Level>,
    has_gadgets: bool,
    search: Search,
    /// The players of a classic level, from the first slice on.
    greedy: Option<Greedy>,
    /// Those of a level with gadgets. One that runs out of memory has no run.
    gadget_players: Vec<Pending<Option<GreedyRun>>>,
    inspection: Pending<(u32, Vec<Warning>)>,
    runs: Vec<GreedyRun>,
    key_rounds: u32,
    warnings: Vec<Warning>,
}

impl Survey {
    pub fn new(level: Arc<Level>) -> Self {
        let player = |(habit, foresight)| {
            let level = level.clone();
            Pending::new(|meter| async move {
                let (Score { documents, steps }, moves) = planner(&level, foresight, &meter).await.ok()?;
                Some(GreedyRun { habit, documents, steps, moves })
            })
        };
        let (has_gadgets, inspected) = (level.plan.has_gadgets(), level.clone());
        let players = [(Habit::NearestItem, Foresight::Nearest), (Habit::Planner, Foresight::EveryOrder)];
        Self {
            search: Search::new(level.clone(), State::start(&level)),
            greedy: None,
            gadget_players: players.into_iter().filter(|_| has_gadgets).map(player).collect(),
            inspection: Pending::new(|meter| async move {
                (key_rounds(&Maze::of(&inspected)).in_all, warnings(&inspected, &meter).await)
            }),
            runs: Vec::new(),
            key_rounds: 0,
            warnings: Vec::new(),
            has_gadgets,
            level,
        }
    }

    /// The solver and the players share the work for as long as both need it.
    pub fn advance(&mut self, work: u64) {
        let done = self.advance_players(if self.search.is_finished() { work } else { work.div_ceil(2) });
        self.search.advance(work.saturating_sub(done).max(work / 2));
    }

    /// Returns about how much work that took.
    fn advance_players(&mut self, work: u64) -> u64 {
        let (known, mut done) = (self.runs.len(), 0);
        let share = work.div_ceil(1 + self.gadget_players.len() as u64);
        if let Some(found) = self.inspection.advance(share) {
            (self.key_rounds, self.warnings) = found;
        }
        if self.has_gadgets {
            self.runs.extend(self.gadget_players.iter_mut().filter_map(|player| player.advance(share).flatten()));
            done = share * self.gadget_players.len() as u64;
            self.gadget_players.retain(|player| !player.is_finished());
        } else if self.runs.is_empty() {
            let greedy = self.greedy.get_or_insert_with(|| Greedy::new(&self.level));
            done = greedy.advance(work);
            self.runs = if greedy.is_finished() { greedy.runs(&self.level) } else { Vec::new() };
        }
        // So that a best known par is never worse than theirs.
        self.runs[known..].iter().for_each(|run| self.search.offer(&run.moves));
        done
    }

    pub fn is_finished(&self) -> bool {
        let have_played = if self.has_gadgets { self.gadget_players.is_empty() } else { !self.runs.is_empty() };
        self.search.is_finished() && self.inspection.is_finished() && have_played
    }

    /// None only for the first moments. Later reports refine earlier ones.
    pub fn report(&self) -> Option<Report> {
        let par = self.search.best()?.clone();
        let (mut planned, greedy_runs): (Vec<_>, Vec<_>) =
            self.runs.iter().cloned().partition(|run| run.habit == Habit::Planner);
        let greedy_steps = greedy_runs.first().filter(|run| run.documents == par.score.documents).map(|run| run.steps);
        let mut warnings = self.warnings.clone();
        if par.is_proven() && par.score.documents > 0 && greedy_steps == Some(par.score.steps) {
            warnings.push(Warning::greedy_makes_par());
        }
        Some(Report {
            documents_drawn: self.level.plan.documents(),
            par,
            greedy_steps,
            greedy_runs,
            planner_run: planned.pop(),
            has_gadgets: self.has_gadgets,
            key_rounds: self.key_rounds,
            warnings,
        })
    }
}

/// The whole report, with the best par that is found in this much time.
pub fn report_by(level: &Level, limit: Duration) -> Report {
    let mut survey = Survey::new(Arc::new(level.clone()));
    // The players of a classic level always finish. With gadgets they get what a small level needs.
    survey.advance_players(if survey.has_gadgets { 60 * WORK_PER_MS } else { u64::MAX });
    let began = Instant::now();
    while !survey.is_finished() && (began.elapsed() < limit || survey.search.best().is_none()) {
        survey.advance(WORK_PER_MS);
    }
    survey.report().expect("staying outside is a route")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::design::{Concern, greedy_steps};
    use crate::rules::testing::{any_level, level, seeded};
    use crate::solver::par_within;

    fn finished(level: &Level, slice: u64) -> Report {
        let mut survey = Survey::new(Arc::new(level.clone()));
        while !survey.is_finished() {
            survey.advance(slice);
        }
        survey.report().unwrap()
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
            let report = report_by(&level, Duration::ZERO);
            prop_assert_eq!(Some(report.par.score.steps), report.greedy_steps);
        }
    }
}
