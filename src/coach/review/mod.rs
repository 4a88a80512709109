//! The review finds where a finished run lost steps or documents, and why.

mod advice;
mod choice;
mod detour;
mod exact;
mod finishes;
mod recording;

#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use self::advice::Advice;
use self::advice::Onward;
use self::recording::Recording;
use super::consequence::Reason;
use crate::effort::TaskWithProgress;
use crate::rules::{Direction, Level, Pos, Score};
use crate::solver::Solution;

/// How much work a review gets, in milliseconds' worth. After that, the losses found so far are the answer.
pub const REVIEW_MS: u64 = 10_000;
/// A detour of at most this many steps is a *slip*.
const SLIP: u32 = 2;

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
    /// Whether the loss is only a longer way to the very same position.
    pub is_detour: bool,
    /// What the move did.
    pub reason: Reason,
    /// What would have been better.
    pub advice: Advice,
    /// The best score from just before that move, if it is proven.
    pub still_possible: Option<Score>,
}

impl Loss {
    /// Returns a whole route that begins as `run` did and takes the advice. If [`Self::still_possible`] is known, the
    /// route makes that score.
    pub fn better_moves(&self, run: &[Direction]) -> Vec<Direction> {
        let onward = match &self.advice.onward {
            Onward::Best(moves) => moves,
            Onward::AsTheRun(index) => &run[*index..],
        };
        let way = self.advice.way.iter().map(|stride| stride.direction);
        run[..self.first_move].iter().copied().chain(way).chain(onward.iter().copied()).collect()
    }

    fn is_slip(&self) -> bool {
        self.is_detour && self.steps <= SLIP
    }
}

/// Reviews a run that ended on the street. The task ends when every loss is found, or a search fails to prove.
pub fn review(level: Arc<Level>, moves: Vec<Direction>, par: Solution) -> TaskWithProgress<Losses> {
    TaskWithProgress::new(Losses::default(), |losses, meter| async move {
        let recording = Recording::new(level, moves, &meter).await;
        // Detours need no par, so they are found first. They remain for the legs that the searches do not get to.
        if recording.end.score().documents == par.score.documents {
            let mut state = recording.cursor();
            for leg in &recording.legs {
                let state = state.before(leg.start, &meter).await;
                let detour = detour::find(&recording, state, leg.clone(), &meter).await;
                losses.lock().list.extend(detour);
            }
        }
        if par.is_proven() && exact::list_losses(&recording, &par, &losses, &meter).await.is_some() {
            losses.lock().is_complete = true;
        }
    })
}

impl Losses {
    /// Returns the losses with the one that matters most first. Two or more slips are gathered into a last one, which
    /// stands at the earliest of them.
    pub fn by_weight(&self) -> Vec<Loss> {
        let (slips, mut list): (Vec<_>, Vec<_>) = self.list.iter().cloned().partition(Loss::is_slip);
        // The first document to be lost leads, since only from before that move can all of them be had.
        list.sort_by_key(|loss| (loss.documents == 0, std::cmp::Reverse(loss.steps)));
        list.extend(slips.first().cloned().map(|mut first| {
            if slips.len() > 1 {
                let words = format!("you made {} small slips, of a step or two each", slips.len());
                let extra_walk = slips.iter().flat_map(|slip| slip.reason.extra_walk.clone()).collect();
                first.reason = Reason { extra_walk, ..Reason::new(&words, [], first.reason.moves_to_show) };
                first.steps = slips.iter().map(|slip| slip.steps).sum();
            }
            first
        }));
        list
    }

    pub fn steps(&self) -> u32 {
        self.list.iter().map(|loss| loss.steps).sum()
    }
}
