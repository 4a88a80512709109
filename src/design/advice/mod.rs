//! Single changes that make a level a better puzzle, found by trying them all.

mod change;

use std::cmp::Reverse;
use std::sync::Arc;

pub use self::change::Change;
use self::change::Changes;
use super::{Concern, Depth, Report, Survey};
use crate::rules::{Level, Score, State, Tile};
use crate::solver::{Goal, Meter, Pending, Shared, WORK_PER_MS, best_score};

const MOST_SUGGESTIONS: usize = 5;
const SLICE: u64 = WORK_PER_MS / 10;
/// A changed level may take this many slices, and four times those of the level as it is.
const LEAST_SLICES: u64 = 300;

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub change: Change,
    pub words: String,
    pub level: Arc<Level>,
    /// A brief one, with par proven.
    pub report: Report,
    merit: Merit,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Advice {
    /// The best first, and no two alike.
    pub suggestions: Vec<Suggestion>,
    pub untried: u64,
}

/// By how many documents, or else steps, each player falls short of par.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    planner: (u32, u32),
    greedy: (u32, u32),
}

pub struct Adviser {
    work: Pending<()>,
    advice: Arc<Shared<Advice>>,
}

impl Adviser {
    pub fn new(level: Arc<Level>) -> Self {
        let changes = Changes::of(&level);
        let advice = Arc::new(Shared::new(Advice { suggestions: Vec::new(), untried: changes.count() }));
        let shared = advice.clone();
        Self { work: Pending::new(|meter| async move { _ = advise(level, &changes, &shared, &meter).await }), advice }
    }

    pub fn advance(&mut self, work: u64) {
        self.work.advance(work);
    }

    pub fn is_finished(&self) -> bool {
        self.work.is_finished()
    }

    pub fn so_far(&self) -> Advice {
        self.advice.lock().clone()
    }
}

async fn advise(level: Arc<Level>, changes: &Changes, advice: &Shared<Advice>, meter: &Meter) -> Option<()> {
    let (old, slices) = trial(&level, u64::MAX, meter).await?;
    let old_merit = merit(&level, &old, meter).await?;
    let concerns = |report: &Report| report.warnings.iter().filter(|it| it.kind != Concern::GreedyMakesPar).count();
    for change in (0..changes.count()).map(|number| changes.nth(number)) {
        let new = Arc::new(Level { solution: String::new(), ..change.applied_to(&level) });
        if let Some((report, _)) = trial(&new, LEAST_SLICES.max(4 * slices), meter).await
            && report.par.score.documents >= old.par.score.documents
            && concerns(&report) <= concerns(&old)
            && let Some(merit) = merit(&new, &report, meter).await.filter(|&merit| merit > old_merit)
            // Gadgets have another greedy player, who may do worse though the first gadget changes nothing.
            && (report.has_gadgets == old.has_gadgets || report.par.score != old.par.score || merit.planner.max((merit.greedy.0, 0)) > (0, 0))
        {
            let (words, level) = (change.in_words(&level.plan), Arc::new(change.applied_to(&level)));
            advice.lock().consider(Suggestion { change, words, level, report, merit });
        }
        advice.lock().untried -= 1;
    }
    Some(())
}

impl Advice {
    fn consider(&mut self, new: Suggestion) {
        self.suggestions.push(new);
        self.suggestions.sort_by_key(|it| (Reverse(it.merit), it.report.par.score.steps));
        let mut kept: Vec<Suggestion> = Vec::new();
        for suggestion in self.suggestions.drain(..) {
            if kept.len() < MOST_SUGGESTIONS && !kept.iter().any(|better| better.change.is_akin_to(suggestion.change)) {
                kept.push(suggestion);
            }
        }
        self.suggestions = kept;
    }
}

/// The report and the slices that it took, if par is proven within so many.
async fn trial(level: &Arc<Level>, most_slices: u64, meter: &Meter) -> Option<(Report, u64)> {
    let mut survey = Survey::new(level.clone(), Depth::Brief);
    for slices in 1..=most_slices {
        survey.advance(SLICE);
        meter.spend(SLICE as usize).await;
        if survey.is_finished() {
            return survey.report().filter(|report| report.par.is_proven()).map(|report| (report, slices));
        }
    }
    None
}

async fn merit(level: &Level, report: &Report, meter: &Meter) -> Option<Merit> {
    let par = report.par.score;
    let shortfall = |score: Score| match par.documents.saturating_sub(score.documents) {
        0 => (0, score.steps.saturating_sub(par.steps)),
        lost => (lost, 0),
    };
    let (planner, greedy) = (shortfall(report.planner()?), shortfall(report.greedy_runs.first()?.score()));
    // Stepping off a switch and back defeats the planner too, and is no insight.
    let is_by_fiddling = planner > (0, 0)
        && level.plan.has(Tile::Switch)
        && best_score(level, &State::start(level), Goal::ParWithoutFiddling, meter).await != Ok(Some(par));
    Some(Merit { planner: if is_by_fiddling { (0, 0) } else { planner }, greedy })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::time::Duration;

    use super::*;
    use crate::design::report_by;
    use crate::rules::testing::level;

    fn advice(rows: &str) -> Advice {
        let mut adviser = Adviser::new(Arc::new(level(rows, "")));
        adviser.advance(u64::MAX);
        adviser.so_far()
    }

    #[test]
    fn every_change_is_tried_once() {
        let changes = Changes::of(&level("*.** .$%= ****", ""));
        let all: HashSet<_> = (0..changes.count()).map(|number| format!("{:?}", changes.nth(number))).collect();
        // Seven walls, five tiles on each of two floors, a prize, two gadgets gone, and two things moved to two floors.
        assert_eq!((changes.count(), all.len()), (7 + 10 + 1 + 2 + 4, 24));
    }

    #[test]
    fn each_suggestion_is_borne_out_by_a_report_on_its_level() {
        let Advice { suggestions, untried } = advice("******** $.a$.A$* *.****** ...***** ********");
        assert!(untried == 0 && suggestions.len() >= 2 && suggestions.is_sorted_by(|a, b| a.merit >= b.merit));
        for suggestion in suggestions {
            let report = report_by(&suggestion.level, Depth::Brief, Duration::MAX);
            assert!(report.par.is_proven() && report.par.score.documents == 3, "{}", suggestion.words);
            assert!(report.par.score.beats(report.greedy_runs[0].score()), "{}", suggestion.words);
        }
    }

    #[test]
    fn a_missing_shutter_is_found_and_a_plan_with_nothing_to_take_gets_no_advice() {
        let best = advice("***!*** *.$!..* *.***.* *..$..* *!*****").suggestions.remove(0);
        assert!(best.report.par.score.beats(best.report.planner().unwrap()), "{}", best.words);
        assert_eq!([advice("*"), advice("...")], [Advice::default(), Advice::default()]);
    }
}
