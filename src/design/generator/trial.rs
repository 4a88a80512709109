//! Judges one candidate classic level, a slice of work at a time, with the cheapest tests first.
//!
//! Every verdict follows from proven pars. A lower bound only ends a trial that the par would fail too,
//! so a faster solver, or one that finds another route, changes no verdict.

use std::sync::Arc;

use super::building::Building;
use super::candidate::ClassicCandidate;
use super::difficulty::{LEAST_GAP, Requirements};
use crate::design::greedy::{Greedy, PlayerRun};
use crate::design::rounds::key_rounds;
use crate::effort::WORK_PER_MS;
use crate::rules::{Direction, Level, State, Tile};
use crate::solver::{Reach, Search};

/// The work in one step of a trial. It is small, since a lower bound often settles the verdict early.
pub const SLICE: u64 = WORK_PER_MS / 10;

/// By how much a level misses its requirements, in hundredths of a step.
pub type Shortfall = u32;

/// The shortfall for each blemish. It outweighs any other shortfall, so a candidate is tidied first, which needs no
/// solver, and then stays tidy.
const BLEMISH: Shortfall = 1_000_000;
const STEP_TOO_LONG: Shortfall = 30;
/// The fewest steps that a shortcut key must save.
const LEAST_SAVING: u32 = 2;

pub enum Verdict {
    Worse,
    NoWorse(Shortfall),
    Good,
}

pub struct Trial {
    pub candidate: ClassicCandidate,
    pub level: Arc<Level>,
    requirements: &'static Requirements,
    blemishes: Shortfall,
    to_match: Shortfall,
    stage: Stage,
}

enum Stage {
    Greedy(Box<Greedy>),
    Par(Search, PlayerRun),
    WithoutShortcut {
        search: Search,
        par: u32,
        greedy: PlayerRun,
    },
    /// Follows the greedy run, and asks after each pick-up for the best finish that is left.
    WrongTurns {
        search: Search,
        best_finish: u32,
        found: u32,
        later: Vec<State>,
    },
}

impl Trial {
    /// Starts a trial against `to_match`, the best shortfall so far. Returns `None` if the blemishes alone are worse
    /// than that, if part of the building is out of reach, or if there are too few rounds of keys.
    pub fn new(
        candidate: ClassicCandidate,
        building: &Building,
        requirements: &'static Requirements,
        to_match: Shortfall,
    ) -> Option<Self> {
        let blemishes = Some(BLEMISH * candidate.blemishes(building)).filter(|&blemishes| blemishes <= to_match)?;
        let level = Arc::new(candidate.level(building));
        let reach = Reach::new(&level.plan, level.keys);
        if !level.plan.tiles().all(|(pos, tile)| tile.is_solid() || reach.includes(pos)) {
            return None;
        }
        let is_deep = key_rounds(&level).to_last_document >= requirements.key_rounds;
        let stage = is_deep.then(|| Stage::Greedy(Box::new(Greedy::new(&level))))?;
        Some(Self { candidate, level, requirements, blemishes, to_match, stage })
    }

    /// Does up to one [`SLICE`] of work, and returns the verdict once there is one.
    pub fn advance(&mut self) -> Option<Verdict> {
        let level = &self.level;
        if self.stage.search().is_some_and(Search::is_finished) {
            // The search ended without a proof, which should never happen on a level this small.
            return Some(Verdict::Worse);
        }
        match &mut self.stage {
            _ if self.blemishes > 0 => return Some(Verdict::NoWorse(self.blemishes)),
            Stage::Greedy(greedy) => {
                greedy.advance(SLICE);
                if greedy.is_exhaustive() {
                    self.stage = Stage::Par(from_start(level.clone()), greedy.runs(level).swap_remove(0));
                } else if greedy.is_finished() {
                    return Some(Verdict::Worse);
                }
            }
            Stage::Par(search, greedy) => {
                let Bound { steps: par, is_exact } = bound(search);
                let shortfall = shortfall(self.requirements, par, greedy.steps);
                match self.candidate.shortcut_key() {
                    _ if shortfall > self.to_match => return Some(Verdict::Worse),
                    _ if !is_exact => {}
                    _ if shortfall > 0 => return Some(Verdict::NoWorse(shortfall)),
                    None => self.stage = Stage::wrong_turns(level, par, &greedy.moves),
                    Some(key) => {
                        let mut without = Level::clone(level);
                        without.plan.set(key, Tile::Floor);
                        self.stage =
                            Stage::WithoutShortcut { search: from_start(without.into()), par, greedy: greedy.clone() };
                    }
                }
            }
            Stage::WithoutShortcut { search, par, greedy } => {
                let without = bound(search);
                if without.steps >= *par + LEAST_SAVING {
                    self.stage = Stage::wrong_turns(level, *par, &greedy.moves);
                } else if without.is_exact {
                    return Some(Verdict::NoWorse(0));
                }
            }
            Stage::WrongTurns { search, best_finish, found, later } => {
                let finish = Some(bound(search)).filter(|finish| finish.is_exact)?.steps;
                *found += u32::from(finish > std::mem::replace(best_finish, finish));
                match later.pop() {
                    _ if *found >= self.requirements.wrong_turns => return Some(Verdict::Good),
                    Some(state) => *search = Search::new(level.clone(), state),
                    None => return Some(Verdict::NoWorse(0)),
                }
            }
        }
        None
    }
}

impl Stage {
    fn search(&self) -> Option<&Search> {
        match self {
            Self::Greedy(_) => None,
            Self::Par(search, _) | Self::WithoutShortcut { search, .. } | Self::WrongTurns { search, .. } => {
                Some(search)
            }
        }
    }

    fn wrong_turns(level: &Arc<Level>, par: u32, moves: &[Direction]) -> Self {
        let mut state = State::start(level);
        let after_pickup = |&way: &Direction| state.step(&level.plan, way).ok()?.pickup.map(|_| state.clone());
        let mut later: Vec<State> = moves.iter().filter_map(after_pickup).collect();
        later.reverse();
        let first = later.pop().unwrap_or(state);
        Self::WrongTurns { search: Search::new(level.clone(), first), best_finish: par, found: 0, later }
    }
}

fn from_start(level: Arc<Level>) -> Search {
    let start = State::start(&level);
    Search::new(level, start)
}

/// A lower bound from a search: no route is shorter than `steps`.
struct Bound {
    steps: u32,
    is_exact: bool,
}

/// Advances a search by one slice, and returns its lower bound.
fn bound(search: &mut Search) -> Bound {
    search.advance(SLICE);
    let (steps, is_exact) = search.best().map_or((0, false), |best| (best.lower_bound, best.is_proven()));
    Bound { steps, is_exact }
}

/// Measures how far the gap is too narrow and par too long. The result never falls as `par` grows, so a lower bound
/// on par is enough to reject a level.
fn shortfall(requirements: &Requirements, par: u32, greedy_steps: u32) -> Shortfall {
    let wanted = (par * (100 + requirements.gap_percent)).max(100 * (par + LEAST_GAP));
    wanted.saturating_sub(100 * greedy_steps) + STEP_TOO_LONG * par.saturating_sub(requirements.longest_par)
}
