//! The review finds where a finished run lost steps or documents, and why.

mod choice;
mod detour;
mod exact;
mod finishes;
mod names;
mod recording;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::names::Names;
use self::recording::Recording;
use crate::effort::TaskWithProgress;
use crate::rules::{Direction, Level, Pos, Score, Stride};
use crate::solver::Solution;

/// How much work a review gets, in milliseconds' worth. After that, the losses found so far are the answer.
pub const REVIEW_MS: u64 = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Losses {
    /// The losses of documents and then the losses of steps, each in the order in which they happened.
    pub list: Vec<Loss>,
    /// Whether every loss is listed. If so, and the run has most documents, the lost steps add up to steps minus par.
    pub is_complete: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loss {
    /// A loss is of steps or of documents, so one of these two counts is zero.
    pub steps: u32,
    pub documents: u32,
    /// The index of the first losing move. Resuming from this loss keeps `moves[..first_move]`.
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
    /// `faults` are the tiles that the sentence blames, and `aims` are those that it recommends.
    pub faults: Vec<Pos>,
    pub aims: Vec<Pos>,
    /// The better way, as far as the sentence speaks of it.
    pub better: Vec<Stride>,
}

/// Reviews a run that ended on the street. The task ends when every loss is found, or a search fails to prove.
pub fn review(level: Arc<Level>, moves: Vec<Direction>, par: Solution) -> TaskWithProgress<Losses> {
    TaskWithProgress::new(Losses::default(), |losses, meter| async move {
        let (names, recording) = (Names::new(&level, &meter).await, Recording::new(level.clone(), moves, &meter).await);
        // Detours need no par, so they are found first. They remain for the legs that the searches do not get to.
        if recording.end.score().documents == par.score.documents {
            let mut state = recording.cursor();
            for leg in &recording.legs {
                let state = state.before(leg.start, &meter).await;
                let detour = detour::find(&recording, &names, state, leg.clone(), &meter).await;
                losses.lock().list.extend(detour);
            }
        }
        if par.is_proven() && exact::list_losses(&recording, &names, &par, &losses, &meter).await.is_some() {
            losses.lock().is_complete = true;
        }
    })
}

impl Losses {
    /// The index of the earliest loss, which is the one from which the best score can still be had.
    pub fn earliest(&self) -> Option<usize> {
        (0..self.list.len()).min_by_key(|&index| self.list[index].first_move)
    }

    pub fn steps(&self) -> u32 {
        self.list.iter().map(|loss| loss.steps).sum()
    }
}
