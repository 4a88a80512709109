//! Suggests single changes that make a level a better puzzle, by trying every one.

mod change;

use std::cmp::Reverse;
use std::sync::Arc;

pub use self::change::Change;
use self::change::Changes;
use super::{Concern, Depth, Report, ReportBuilder};
use crate::effort::{Meter, Shared, TaskWithProgress, WORK_PER_MS};
use crate::rules::{Level, Score, State, Tile};
use crate::solver::{Goal, best_score};

const MOST_SUGGESTIONS: usize = 5;
const SLICE: u64 = WORK_PER_MS / 10;
/// A changed level gets this many slices of work, or four times what the original level took if that is more.
const LEAST_SLICES: u64 = 300;

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub change: Change,
    pub words: String,
    pub level: Arc<Level>,
    /// The [`Depth::Brief`] report on the changed level. Its par is proven.
    pub report: Report,
    merit: Merit,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Advice {
    /// The best suggestions, the best first. No two move the same thing or lay the same kind of tile.
    pub suggestions: Vec<Suggestion>,
    /// How many changes have not been tried yet, or were too hard to solve in their share of the work.
    pub untried: u64,
}

/// How far each player falls short of par, as (documents, steps). Steps count only if no document is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    planner: (u32, u32),
    greedy: (u32, u32),
}

/// Tries every single change to a level.
pub fn suggest(level: Arc<Level>) -> TaskWithProgress<Advice> {
    let changes = Changes::of(&level);
    let first = Advice { suggestions: Vec::new(), untried: changes.count() };
    TaskWithProgress::new(first, |advice, meter| async move { _ = advise(level, &changes, &advice, &meter).await })
}

async fn advise(level: Arc<Level>, changes: &Changes, advice: &Shared<Advice>, meter: &Meter) -> Option<()> {
    let (old, slices) = trial(&level, u64::MAX, meter).await?;
    let old_merit = merit(&level, &old, meter).await?;
    let concerns = |report: &Report| report.warnings.iter().filter(|it| it.kind != Concern::GreedyMakesPar).count();
    for change in (0..changes.count()).map(|number| changes.nth(number)) {
        let new = Arc::new(Level { solution: String::new(), ..change.applied_to(&level) });
        let Some((report, _)) = trial(&new, LEAST_SLICES.max(4 * slices), meter).await else { continue };
        if report.par.score.documents >= old.par.score.documents
            && concerns(&report) <= concerns(&old)
            && let Some(merit) = merit(&new, &report, meter).await.filter(|&merit| merit > old_merit)
            // Levels with gadgets use a different greedy player, which may take more steps even if the first gadget
            // changes nothing. So a change of kind must also change par, beat the planner or cost greedy a document.
            && (report.kind == old.kind || report.par.score != old.par.score || merit.planner.max((merit.greedy.0, 0)) > (0, 0))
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

/// Returns the level's report and how many slices it took, or `None` if par is not proven within `most_slices`.
async fn trial(level: &Arc<Level>, most_slices: u64, meter: &Meter) -> Option<(Report, u64)> {
    let mut builder = ReportBuilder::new(level.clone(), Depth::Brief);
    for slices in 1..=most_slices {
        builder.advance(SLICE);
        meter.spend(SLICE as usize).await;
        if builder.is_finished() {
            return builder.report().filter(|report| report.par.is_proven()).map(|report| (report, slices));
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
    // Stepping off a switch and straight back also defeats the planner, but that is a cheap trick and earns no merit.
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
    use crate::design::TimedReport;
    use crate::rules::testing::level;

    fn advice(rows: &str) -> Advice {
        let mut adviser = suggest(Arc::new(level(rows, "")));
        adviser.advance(u64::MAX);
        adviser.so_far()
    }

    #[test]
    fn every_change_is_tried_once() {
        let changes = Changes::of(&level("*.** .$%= ****", ""));
        let all: HashSet<_> = (0..changes.count()).map(|number| format!("{:?}", changes.nth(number))).collect();
        // Open 7 walls, lay 5 kinds of tile on 2 floors, make 1 prize, remove 2 gadgets, move 2 things to 2 floors.
        assert_eq!((changes.count(), all.len()), (7 + 10 + 1 + 2 + 4, 24));
    }

    #[test]
    fn each_suggestion_is_borne_out_by_a_report_on_its_level() {
        let Advice { suggestions, untried } = advice("******** $.a$.A$* *.****** ...***** ********");
        assert!(untried == 0 && suggestions.len() >= 2 && suggestions.is_sorted_by(|a, b| a.merit >= b.merit));
        for suggestion in suggestions {
            let report = TimedReport::begin(&suggestion.level, Depth::Brief, Duration::MAX).finish();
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
