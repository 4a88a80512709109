//! The designer's report on a level, made a slice of work at a time.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::greedy::{Greedy, GreedyRun};
use super::rounds::key_rounds;
use super::warnings::{Warning, warnings};
use crate::rules::{Level, State};
use crate::solver::{Search, Solution, WORK_PER_MS, most_documents};

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub documents_drawn: u32,
    /// Its score has most documents.
    pub par: Solution,
    /// Of the better greedy player. None while that is not known.
    pub greedy_steps: Option<u32>,
    /// The better first. Empty while they are not known.
    pub greedy_runs: Vec<GreedyRun>,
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
}

pub struct Survey {
    level: Arc<Level>,
    search: Search,
    /// From the first slice on.
    findings: Option<Findings>,
}

struct Findings {
    greedy: Greedy,
    greedy_runs: Vec<GreedyRun>,
    key_rounds: u32,
    warnings: Vec<Warning>,
}

impl Survey {
    pub fn new(level: Arc<Level>) -> Self {
        Self { search: Search::new(level.clone(), State::start(&level)), level, findings: None }
    }

    /// The solver and the greedy players share the work for as long as both need it.
    pub fn advance(&mut self, work: u64) {
        let done = self.advance_greedy(if self.search.is_finished() { work } else { work.div_ceil(2) });
        self.search.advance(work.saturating_sub(done).max(work / 2));
    }

    fn advance_greedy(&mut self, work: u64) -> u64 {
        let level = &self.level;
        let findings = self.findings.get_or_insert_with(|| {
            let greedy = Greedy::new(level);
            let (key_rounds, warnings) = (key_rounds(greedy.maze()).in_all, warnings(level, most_documents(level)));
            Findings { greedy, greedy_runs: Vec::new(), key_rounds, warnings }
        });
        let done = findings.greedy.advance(work);
        if findings.greedy.is_finished() && findings.greedy_runs.is_empty() {
            findings.greedy_runs = findings.greedy.runs(level);
            // So that a best known par is never worse than greedy play.
            findings.greedy_runs.iter().take(1).for_each(|run| self.search.offer(&run.moves));
        }
        done
    }

    pub fn is_finished(&self) -> bool {
        self.search.is_finished() && self.findings.as_ref().is_some_and(|findings| findings.greedy.is_finished())
    }

    /// None only for the first moments. Later reports refine earlier ones.
    pub fn report(&self) -> Option<Report> {
        let (findings, par) = (self.findings.as_ref()?, self.search.best()?.clone());
        let greedy_steps = findings.greedy_runs.first().map(|run| run.steps);
        let mut warnings = findings.warnings.clone();
        if par.is_proven() && par.score.documents > 0 && greedy_steps == Some(par.score.steps) {
            warnings.push(Warning::greedy_makes_par());
        }
        Some(Report {
            documents_drawn: self.level.plan.documents(),
            par,
            greedy_steps,
            greedy_runs: findings.greedy_runs.clone(),
            key_rounds: findings.key_rounds,
            warnings,
        })
    }
}

/// The whole report, with the best par that is found in this much time.
pub fn report_by(level: &Level, limit: Duration) -> Report {
    let mut survey = Survey::new(Arc::new(level.clone()));
    survey.advance_greedy(u64::MAX);
    let began = Instant::now();
    while !survey.is_finished() && began.elapsed() < limit {
        survey.advance(WORK_PER_MS);
    }
    survey.report().expect("a greedy run is a route")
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
