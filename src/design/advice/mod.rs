//! Suggests single changes that bring a level nearer to its designer's aim, by trying every one.

mod aim;
mod change;
mod changes;

#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::sync::Arc;

pub use self::aim::Aim;
use self::aim::Merit;
pub use self::change::Change;
use self::changes::Changes;
use super::{Concern, Depth, Report, ReportBuilder};
use crate::effort::{Meter, Shared, TaskWithProgress, WORK_PER_MS};
use crate::format::route;
use crate::rules::{Direction, Level, Pos, State, Stride};

const MOST_SUGGESTIONS: usize = 5;
const SLICE: u64 = WORK_PER_MS / 10;
/// A changed level gets this many slices of work, or four times what the original level took if that is more.
const LEAST_SLICES: u64 = 300;

/// What the designer wants of the suggestions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Steering {
    pub aim: Aim,
    /// The tiles that carry the level's idea. None is changed, and par goes on passing those that it passes now.
    pub pins: Vec<Pos>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub change: Change,
    pub words: String,
    /// What the change does, in the terms of the aim.
    pub effect: String,
    pub level: Arc<Level>,
    /// The report on the changed level, as far as the aim needs it. Its par is proven.
    pub report: Report,
    merit: Merit,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Advice {
    pub aim: Aim,
    /// The best suggestions, the best first. No two move the same thing or lay the same kind of tile.
    pub suggestions: Vec<Suggestion>,
    /// How many changes have not been tried yet, or were too hard to solve in their share of the work.
    pub untried: u64,
}

/// Tries every single change to a level.
pub fn suggest(level: Arc<Level>, steering: Steering) -> TaskWithProgress<Advice> {
    let changes = Changes::of(&level, steering.aim, &steering.pins);
    let first = Advice { aim: steering.aim, suggestions: Vec::new(), untried: changes.count() };
    TaskWithProgress::new(first, |advice, meter| async move {
        _ = advise(level, steering, &changes, &advice, &meter).await;
    })
}

async fn advise(
    level: Arc<Level>,
    Steering { aim, mut pins }: Steering,
    changes: &Changes,
    advice: &Shared<Advice>,
    meter: &Meter,
) -> Option<()> {
    let (report, slices) = trial(&level, aim.depth(), u64::MAX, meter).await?;
    let merit = aim.merit(&level, &report, meter).await?;
    let passed = passed_by(&level, &report.par.moves);
    pins.retain(|pin| passed.contains(pin));
    let old = Original { level, report, merit, aim, pins_on_par: pins, most_slices: LEAST_SLICES.max(4 * slices) };
    for change in (0..changes.count()).map(|number| changes.nth(number)) {
        if let Some(outcome) = old.try_out(change, meter).await {
            let mut advice = advice.lock();
            advice.untried -= 1;
            outcome.into_iter().for_each(|suggestion| advice.consider(suggestion));
        }
    }
    Some(())
}

/// The level as it is, which each changed level is compared with.
struct Original {
    level: Arc<Level>,
    report: Report,
    merit: Merit,
    aim: Aim,
    pins_on_par: Vec<Pos>,
    most_slices: u64,
}

impl Original {
    /// Returns the suggestion if the change earns one. The outer `None` means that it could not be solved in time.
    async fn try_out(&self, change: Change, meter: &Meter) -> Option<Option<Suggestion>> {
        let new = Arc::new(Level { solution: String::new(), ..change.applied_to(&self.level) });
        meter.spend(10 * new.plan.width() * new.plan.height()).await;
        let mut same_route = None;
        if self.aim == Aim::Smaller {
            let Some(end) = State::after_escape(&new, &change.route_after(&self.level, &self.report.par.moves)) else {
                return Some(None);
            };
            same_route = Some(end.score());
        }
        let (mut report, _) = trial(&new, Depth::Brief, self.most_slices, meter).await?;
        let keeps_solution = same_route.is_none_or(|score| score == report.par.score && self.keeps_traps(&report));
        if !self.is_sound(change, &new, &report) || !keeps_solution {
            return Some(None);
        }
        if self.aim.depth() != Depth::Brief {
            (report, _) = trial(&new, self.aim.depth(), self.most_slices, meter).await?;
        }
        let merit = self.aim.merit(&new, &report, meter).await?;
        // Levels with gadgets use a different greedy player, which may take more steps even if the first gadget changes
        // nothing. So a change of kind must also change par, beat the planner or cost greedy a document.
        let is_only_of_kind = self.aim == Aim::Gap
            && report.kind != self.report.kind
            && report.par.score == self.report.par.score
            && merit[..3] == [0; 3];
        Some((merit > self.merit && !is_only_of_kind).then(|| Suggestion {
            change,
            words: change.in_words(&self.level.plan),
            effect: self.aim.effect([(&self.level, &self.report), (&new, &report)]),
            level: Arc::new(Level { solution: self.solution_after(change), ..Level::clone(&new) }),
            report,
            merit,
        }))
    }

    /// Whether the change puts no document out of reach, adds no warning, and leaves the pinned tiles on par's route.
    fn is_sound(&self, change: Change, new: &Level, report: &Report) -> bool {
        let out_of_reach = |report: &Report| report.documents_drawn - report.par.score.documents;
        let concerns = |report: &Report| report.warnings.iter().filter(|it| it.kind != Concern::GreedyMakesPar).count();
        let passed = passed_by(new, &report.par.moves);
        self.report.par.score.documents > 0
            && report.par.score.documents > 0
            && out_of_reach(report) <= out_of_reach(&self.report)
            && concerns(report) <= concerns(&self.report)
            && self.pins_on_par.iter().all(|&pin| change.place_after(pin).is_some_and(|pin| passed.contains(&pin)))
    }

    /// Whether each player who missed par still misses it.
    fn keeps_traps(&self, report: &Report) -> bool {
        let misses = |report: &Report| {
            [report.greedy_runs.first(), report.planner_run.as_ref()]
                .map(|run| run.is_some_and(|run| run.score() != report.par.score))
        };
        misses(&self.report).into_iter().zip(misses(report)).all(|(before, after)| after || !before)
    }

    /// Returns the level's own solution, which is shortened if a line that it crosses is cut out.
    fn solution_after(&self, change: Change) -> String {
        match (route::walk(&self.level.solution, &self.level), change) {
            (Ok((moves, _)), Change::CutRow(_) | Change::CutColumn(_)) => {
                Direction::spell(change.route_after(&self.level, &moves))
            }
            _ => self.level.solution.clone(),
        }
    }
}

fn passed_by(level: &Level, moves: &[Direction]) -> Vec<Pos> {
    State::start(level).walk(&level.plan, moves.iter().copied()).iter().map(Stride::to).collect()
}

impl Suggestion {
    /// Says what the change does, and what par is after it.
    pub fn summary(&self) -> String {
        format!("{} · par {}", self.effect, self.report.par.score.steps)
    }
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
async fn trial(level: &Arc<Level>, depth: Depth, most_slices: u64, meter: &Meter) -> Option<(Report, u64)> {
    let mut builder = ReportBuilder::new(level.clone(), depth);
    for slices in 1..=most_slices {
        builder.advance(SLICE);
        meter.spend(SLICE as usize).await;
        if builder.is_finished() {
            return builder.report().filter(|report| report.par.is_proven()).map(|report| (report, slices));
        }
    }
    None
}
