//! Finds the *blunder* of a run that is still going on: the move that shut the thief in, or that lost a document.
//!
//! What is lost stays lost, so the move is found by bisection.

use super::consequence::Reason;
use super::harm::Harm;
use crate::effort::Meter;
use crate::rules::{Level, Pos, State, Stride};
use crate::solver::{Goal, best_score};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blunder {
    /// The move's index among all the moves of the run.
    pub index: usize,
    /// The move's number among the steps, counted from 1.
    pub step: u32,
    pub reason: Reason,
}

struct Path<'a> {
    level: &'a Level,
    strides: &'a [Stride],
    meter: &'a Meter,
}

/// Finds the move after which no way led back to the street. Returns `None` if there is one, or the plan is too large.
pub async fn what_shut_in(level: &Level, strides: &[Stride], meter: &Meter) -> Option<Blunder> {
    let path = Path { level, strides, meter };
    let (index, _) = path.first_fall(Goal::WayOut).await?;
    let before = path.after(index).await;
    let reason = Harm { level, before: &before, strides: &strides[index..] }.to_way_out(meter).await;
    Some(Blunder { index, step: before.score().steps + 1, reason })
}

/// Finds the first move after which fewer documents could be had. Returns `None` if there is none, or the plan is too
/// large.
pub async fn what_lost_a_document(level: &Level, strides: &[Stride], meter: &Meter) -> Option<Blunder> {
    (!level.plan.is_classic()).then_some(())?;
    let path = Path { level, strides, meter };
    let (index, count) = path.first_fall(Goal::Par).await?;
    let (before, now) = (path.after(index).await, path.after(strides.len()).await);
    let mut missed = Vec::new();
    for (document, _) in level.plan.tiles().filter(|&(pos, tile)| tile.is_document() && !now.has_used(pos)) {
        if path.can_fetch(&before, document).await? && !path.can_fetch(&now, document).await? {
            missed.push(document);
        }
    }
    let harm = Harm { level, before: &before, strides: &strides[index..] };
    Some(Blunder { index, step: before.score().steps + 1, reason: harm.to_documents(count, missed, meter).await })
}

impl Path<'_> {
    async fn after(&self, made: usize) -> State {
        let mut state = State::start(self.level);
        state.walk(&self.level.plan, self.strides[..made].iter().map(|stride| stride.direction));
        self.meter.spend(20 * made).await;
        state
    }

    async fn can_fetch(&self, from: &State, document: Pos) -> Option<bool> {
        let best = best_score(self.level, from, Goal::Document(document), self.meter).await.ok()?;
        Some(best.is_some_and(|best| best.documents == 1))
    }

    /// Measures what is still possible after some moves: 0 with no way out, and otherwise 1 more than the documents.
    async fn prospect(&self, made: usize, goal: Goal) -> Option<u32> {
        let state = self.after(made).await;
        let taken = if goal == Goal::Par { state.score().documents } else { 0 };
        Some(best_score(self.level, &state, goal, self.meter).await.ok()?.map_or(0, |best| 1 + taken + best.documents))
    }

    /// Returns the index of the first move that lowered the prospect, and by how much.
    async fn first_fall(&self, goal: Goal) -> Option<(usize, u32)> {
        let (mut sound, mut spoilt) = (0, self.strides.len());
        let (at_first, mut left) = (self.prospect(sound, goal).await?, self.prospect(spoilt, goal).await?);
        (left < at_first).then_some(())?;
        while spoilt - sound > 1 {
            let middle = sound.midpoint(spoilt);
            match self.prospect(middle, goal).await? {
                prospect if prospect < at_first => (spoilt, left) = (middle, prospect),
                _ => sound = middle,
            }
        }
        Some((sound, at_first - left))
    }
}
