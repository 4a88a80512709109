//! Judges one candidate level, a slice of work at a time.
//!
//! Every verdict follows from proven pars. A lower bound only ends a trial that the par would fail too,
//! so a faster solver, or one that finds another route, changes no verdict.

use std::sync::Arc;

use super::difficulty::{Brief, LEAST_GAP};
use crate::design::greedy::Greedy;
use crate::design::rounds::key_rounds;
use crate::rules::{Direction, Level, Pickup, State, Tile};
use crate::solver::{Reach, Search, WORK_PER_MS};

/// Short, since a lower bound often settles the matter early.
pub const SLICE: u64 = WORK_PER_MS / 10;

/// By how much a level misses its brief, in hundredths of a step.
pub type Shortfall = u32;

pub enum Verdict {
    Worse,
    NoWorse(Shortfall),
    Good,
}

pub struct Trial {
    pub level: Arc<Level>,
    brief: &'static Brief,
    to_match: Shortfall,
    stage: Stage,
}

enum Stage {
    Greedy(Box<Greedy>),
    Par {
        search: Search,
        greedy_steps: u32,
        moves: Vec<Direction>,
    },
    /// Follows the greedy run, and asks after each pick-up for the best finish that is left.
    WrongTurns {
        search: Search,
        best_finish: u32,
        found: u32,
        later: std::vec::IntoIter<State>,
    },
}

impl Trial {
    /// None if part of the building is out of reach, or the keys are not deep enough.
    pub fn new(level: Level, brief: &'static Brief, to_match: Shortfall) -> Option<Self> {
        let reach = Reach::new(&level.plan, level.keys);
        if !level.plan.tiles().all(|(pos, tile)| tile == Tile::Wall || reach.includes(pos)) {
            return None;
        }
        let greedy = Box::new(Greedy::new(&level));
        let is_deep = key_rounds(&greedy.maze).to_last_document >= brief.key_rounds;
        is_deep.then(|| Self { level: Arc::new(level), brief, to_match, stage: Stage::Greedy(greedy) })
    }

    /// Does up to one [`SLICE`] of work.
    pub fn advance(&mut self) -> Option<Verdict> {
        let level = &self.level;
        let search_from = |state| Search::new(level.clone(), state);
        match &mut self.stage {
            Stage::Greedy(greedy) => {
                greedy.advance(SLICE);
                if !greedy.is_finished() {
                    return None;
                }
                let Some(run) = greedy.runs(&level.plan).into_iter().next().filter(|_| greedy.is_exhaustive()) else {
                    return Some(Verdict::Worse);
                };
                let search = search_from(State::start(level));
                self.stage = Stage::Par { search, greedy_steps: run.steps, moves: run.moves };
            }
            Stage::Par { search, greedy_steps, moves } => {
                search.advance(SLICE);
                let par = search.best()?;
                let shortfall = shortfall(self.brief, par.lower_bound, *greedy_steps);
                if shortfall > self.to_match || (search.is_finished() && !par.is_proven()) {
                    return Some(Verdict::Worse);
                }
                if !par.is_proven() {
                    return None;
                }
                if shortfall > 0 {
                    return Some(Verdict::NoWorse(shortfall));
                }
                let mut later = after_each_pickup(level, moves).into_iter();
                let Some(first) = later.next() else { return Some(Verdict::Worse) };
                self.stage =
                    Stage::WrongTurns { best_finish: par.score.steps, search: search_from(first), found: 0, later };
            }
            Stage::WrongTurns { search, best_finish, found, later } => {
                search.advance(SLICE);
                let finish = search.best().filter(|_| search.is_finished())?;
                if !finish.is_proven() {
                    return Some(Verdict::Worse);
                }
                *found += u32::from(finish.score.steps > *best_finish);
                *best_finish = finish.score.steps;
                if *found >= self.brief.wrong_turns {
                    return Some(Verdict::Good);
                }
                let Some(next) = later.next() else { return Some(Verdict::NoWorse(0)) };
                *search = search_from(next);
            }
        }
        None
    }
}

/// Never falls as `par` grows.
fn shortfall(brief: &Brief, par: u32, greedy_steps: u32) -> Shortfall {
    let wanted = (par * (100 + brief.gap_percent)).max(100 * (par + LEAST_GAP));
    wanted.saturating_sub(100 * greedy_steps) + 30 * par.saturating_sub(brief.longest_par)
}

fn after_each_pickup(level: &Level, moves: &[Direction]) -> Vec<State> {
    let mut state = State::start(level);
    let pick_up = |&way: &Direction| {
        let pickup = state.step(&level.plan, way).ok()?.pickup?;
        matches!(pickup, Pickup::Document | Pickup::Key(_)).then(|| state.clone())
    };
    moves.iter().filter_map(pick_up).collect()
}
