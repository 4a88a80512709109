//! Where a finished run lost steps or documents, and why.

mod choice;
mod detour;
mod exact;
mod names;
mod outlook;
mod tape;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::names::Names;
use self::tape::Tape;
use super::Solution;
use super::effort::{Shared, Task};
use crate::rules::{Direction, Level, Pos, Score, Stride};

/// The work after which what has been found has to do.
pub const REVIEW_MS: u64 = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Losses {
    /// Those of documents and then those of steps, each in the order in which they happened.
    pub list: Vec<Loss>,
    /// Whether that is all. Then, on a run with most documents, the steps add up to steps minus par.
    pub is_complete: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loss {
    /// One of the two is zero.
    pub steps: u32,
    pub documents: u32,
    /// The index of its first losing move: resuming keeps `moves[..first_move]`.
    pub first_move: usize,
    /// That move's number among the steps, from 1.
    pub step: u32,
    /// Where that move ends.
    pub at: Pos,
    pub reason: Reason,
    /// The best score from just before that move, if it is proven.
    pub still_possible: Option<Score>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reason {
    pub sentence: String,
    /// What the sentence blames, and what it recommends.
    pub faults: Vec<Pos>,
    pub aims: Vec<Pos>,
    /// The better way, as far as the sentence speaks of it.
    pub better: Vec<Stride>,
}

/// The review of a run that ended on the street, a slice at a time.
pub struct Review {
    task: Task<'static>,
    losses: Arc<Shared<Losses>>,
}

impl Review {
    pub fn new(level: Arc<Level>, moves: Vec<Direction>, par: Solution) -> Self {
        let losses = Arc::new(Shared::<Losses>::default());
        let shared = losses.clone();
        let task = Task::new(|meter| async move {
            let (names, tape) = (Names::new(&level, &meter).await, Tape::new(level.clone(), moves, &meter).await);
            // Detours need no par, so they come first, and stand where the searches do not get to.
            if tape.end.score().documents == par.score.documents {
                let mut state = tape.cursor();
                for leg in &tape.legs {
                    let state = state.before(leg.start, &meter).await;
                    let detour = detour::find(&tape, &names, state, leg.clone(), &meter).await;
                    shared.lock().list.extend(detour);
                }
            }
            if par.is_proven() && exact::account(&tape, &names, &par, &shared, &meter).await.is_some() {
                shared.lock().is_complete = true;
            }
        });
        Self { task, losses }
    }

    pub fn advance(&mut self, work: u64) {
        self.task.advance(work);
    }

    /// Whether the losses are complete, or it has given up on that.
    pub fn is_finished(&self) -> bool {
        self.task.is_finished()
    }

    /// As far as they are known.
    pub fn losses(&self) -> Losses {
        self.losses.lock().clone()
    }
}

impl Losses {
    /// The one from which most can still be had.
    pub fn earliest(&self) -> Option<usize> {
        (0..self.list.len()).min_by_key(|&index| self.list[index].first_move)
    }

    pub fn steps(&self) -> u32 {
        self.list.iter().map(|loss| loss.steps).sum()
    }
}
