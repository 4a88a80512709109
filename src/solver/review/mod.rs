//! Where the steps of a finished run went.

mod exact;
mod rough;

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use super::Solution;
use super::effort::{Meter, Shared, Task};
use crate::rules::{Direction, Level, Pos, State, Stride};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Losses {
    /// Every stretch that lost steps, worst first. They add up to steps minus par.
    Exact(Vec<Stretch>),
    /// Steps minus the best known, split into not going straight from one pick-up to the next, and their order.
    /// `detours` are the stretches that wandered, worst first.
    Rough { wandering: u32, order: u32, detours: Vec<Stretch> },
    /// With gadgets a longer way may have a purpose, so there is no rough answer to fall back on.
    Unknown,
}

/// The moves from one pick-up to the next, or to the end, that cost more than they had to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stretch {
    pub lost: u32,
    /// The index of its first losing move: resuming keeps `moves[..first_move]`.
    pub first_move: usize,
    /// That move's number among the steps, from 1.
    pub step: u32,
    /// Where that move ends.
    pub at: Pos,
}

/// The review of a run that took most documents and ended on the street, a slice at a time.
pub struct Review {
    task: Task<'static>,
    losses: Arc<Shared<Option<Losses>>>,
}

impl Review {
    pub fn new(level: Arc<Level>, moves: Vec<Direction>, par: Solution) -> Self {
        let losses = Arc::new(Shared::default());
        let shared = losses.clone();
        let task = Task::new(|meter| async move {
            let replay = Replay::new(level, moves, &meter).await;
            if !replay.level.plan.has_gadgets() {
                let lost = replay.steps_after(replay.strides.len()).saturating_sub(par.score.steps);
                let detours = worst_first(rough::detours(&replay, &meter).await);
                let wandering = detours.iter().map(|detour| detour.lost).sum::<u32>().min(lost);
                *shared.lock() = Some(Losses::Rough { wandering, order: lost - wandering, detours });
            }
            match exact::stretches(&replay, &par, &meter).await {
                Some(stretches) => *shared.lock() = Some(Losses::Exact(worst_first(stretches))),
                None => _ = shared.lock().get_or_insert(Losses::Unknown),
            }
        });
        Self { task, losses }
    }

    pub fn advance(&mut self, work: u64) {
        self.task.advance(work);
    }

    /// Whether the losses are exact, or it has given up on that.
    pub fn is_finished(&self) -> bool {
        self.task.is_finished()
    }

    /// The rough answer soon, the exact one when it is proven.
    pub fn losses(&self) -> Option<Losses> {
        self.losses.lock().clone()
    }
}

fn worst_first(mut stretches: Vec<Stretch>) -> Vec<Stretch> {
    stretches.sort_by_key(|stretch| Reverse(stretch.lost));
    stretches
}

/// The run under review, as far as it is legal.
struct Replay {
    level: Arc<Level>,
    moves: Vec<Direction>,
    strides: Vec<Stride>,
    /// The steps taken before each move, and in all.
    steps: Vec<u32>,
    /// The moves of each stretch.
    stretches: Vec<Range<usize>>,
    end: State,
}

impl Replay {
    async fn new(level: Arc<Level>, moves: Vec<Direction>, meter: &Meter) -> Self {
        let mut end = State::start(&level);
        let (mut strides, mut steps, mut stretches, mut first) = (Vec::new(), vec![0], Vec::new(), 0);
        for &way in &moves {
            let Ok(stride) = end.step(&level.plan, way) else { break };
            strides.push(stride);
            steps.push(end.score().steps);
            if stride.gains() {
                stretches.push(std::mem::replace(&mut first, strides.len())..strides.len());
            }
            meter.spend(20).await;
        }
        stretches.extend((first < strides.len()).then_some(first..strides.len()));
        Self { level, moves, strides, steps, stretches, end }
    }

    fn steps_after(&self, moves: usize) -> u32 {
        self.steps[moves]
    }

    fn stretch(&self, lost: u32, first_move: usize) -> Stretch {
        Stretch { lost, first_move, step: self.steps_after(first_move + 1), at: self.strides[first_move].to() }
    }
}
