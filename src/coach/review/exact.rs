//! Finds every loss of a run by comparing it with a proven par.

use std::ops::Range;

use super::advice::{Advice, Onward};
use super::choice::Choice;
use super::finishes::BestScores;
use super::recording::Recording;
use super::{Loss, Losses, detour};
use crate::coach::consequence::Reason;
use crate::coach::harm::Harm;
use crate::effort::{Meter, Shared};
use crate::rules::{Pickup, Pos, Stride};
use crate::solver::Solution;

/// Puts each loss into `losses` as it is found, in place of the detours there. Returns `None` if a proof fails.
pub(super) async fn list_losses(
    recording: &Recording,
    par: &Solution,
    losses: &Shared<Losses>,
    meter: &Meter,
) -> Option<()> {
    let mut finder = LossFinder { recording, finishes: BestScores::new(recording, par, meter), meter };
    let of_documents = finder.documents().await?;
    // Once a document is gone, steps no longer compare with par.
    let compared = of_documents.first().map_or(recording.strides.len(), |loss| loss.first_move);
    let mut settled = of_documents.len();
    losses.lock().list.splice(..0, of_documents);
    for leg in recording.legs.iter().take_while(|leg| leg.start < compared) {
        let end = leg.end.min(compared);
        let found = finder.steps(leg.start..end, end == leg.end).await?;
        finder.finishes.forget_before(end);
        let list = &mut losses.lock().list;
        let detours = list[settled..].iter().take_while(|detour| detour.first_move < leg.end).count();
        let replaced = settled..settled + detours;
        settled += found.len();
        list.splice(replaced, found);
    }
    Some(())
}

struct LossFinder<'a> {
    recording: &'a Recording,
    finishes: BestScores<'a>,
    meter: &'a Meter,
}

impl LossFinder<'_> {
    /// Finds each move after which fewer documents could be had, and adds the escape if it left any in reach.
    async fn documents(&mut self) -> Option<Vec<Loss>> {
        let (recording, plan, end) = (self.recording, &self.recording.level.plan, self.recording.strides.len());
        let (mut losses, mut from) = (Vec::new(), 0);
        let (mut most, at_the_end) = (self.finishes.best(0).await?.documents, self.finishes.best(end).await?.documents);
        while most > at_the_end {
            let index = self.finishes.first_to_spoil(from..end, |score| score.documents < most).await?;
            let left = self.finishes.best(index + 1).await?.documents;
            losses.push(self.lost_documents(index, most - left).await?);
            (most, from) = (left, index + 1);
        }
        let documents = most - recording.end.score().documents;
        if documents > 0 {
            let first_move = recording.legs.last()?.start.max(from);
            let best = self.finishes.best_finish(first_move).await?;
            let lost = self.missed_on(&best);
            let left = if lost.len() == 1 { "this document" } else { "these documents" };
            let words = format!("you escaped without {left}, which you could still have had");
            let reason = Reason { lost, ..Reason::new(&words, [], end - first_move) };
            let loss = recording.loss_at(end, reason, Advice::to_follow(plan, &best, &[], 0));
            losses.push(Loss { documents, first_move, still_possible: self.finishes.best(first_move).await, ..loss });
        }
        Some(losses)
    }

    /// The documents that a route takes, and that the run never did.
    fn missed_on(&self, route: &[Stride]) -> Vec<Pos> {
        let taken = route.iter().filter(|stride| stride.pickup == Some(Pickup::Document)).map(Stride::to);
        taken.filter(|&document| !self.recording.end.has_used(document)).collect()
    }

    /// Explains the move with this index, after which so many documents fewer could be had.
    async fn lost_documents(&mut self, index: usize, documents: u32) -> Option<Loss> {
        let (plan, strides) = (&self.recording.level.plan, &self.recording.strides[index..]);
        let (best, after) = (self.finishes.best_finish(index).await?, self.finishes.best_finish(index + 1).await?);
        let (mut missed, still_there) = (self.missed_on(&best), self.missed_on(&after));
        // If the best that is left gives up a document which the run took, then it is one of the others that was lost.
        match missed.iter().all(|document| still_there.contains(document)) {
            true => missed.truncate(documents as usize),
            false => missed.retain(|document| !still_there.contains(document)),
        }
        let before = self.finishes.cursor.before(index, self.meter).await;
        let reason =
            Harm { level: &self.recording.level, before, strides }.to_documents(documents, missed, self.meter).await;
        let loss = self.recording.loss_at(index, reason, Advice::to_follow(plan, &best, strides, 1));
        Some(Loss { documents, still_possible: self.finishes.best(index).await, ..loss })
    }

    /// Finds the steps that a leg lost by its choice of stop and, if the leg `is_whole`, by a detour.
    async fn steps(&mut self, leg: Range<usize>, is_whole: bool) -> Option<Vec<Loss>> {
        let (before, after) = (self.finishes.best(leg.start).await?, self.finishes.best(leg.end).await?);
        if before == after {
            return Some(Vec::new());
        }
        let losing = self.finishes.first_to_spoil(leg.clone(), |score| score != before).await?..leg.end;
        let (state, lost) = (self.finishes.cursor.before(losing.start, self.meter).await, after.steps - before.steps);
        let detour =
            if is_whole { detour::find(self.recording, state, losing.clone(), self.meter).await } else { None };
        debug_assert!(detour.as_ref().is_none_or(|it| it.steps <= lost), "a short cut beats a proven route");
        let detour = match detour {
            Some(mut detour) if detour.steps == lost => {
                detour.advice.onward = Onward::along(&self.finishes.best_finish(leg.end).await?);
                return Some(vec![Loss { still_possible: Some(before), ..detour }]);
            }
            Some(detour) => self.beside_a_choice(detour, losing.clone()).await?,
            None => None,
        };
        let steps = lost.checked_sub(detour.as_ref().map_or(0, |detour| detour.steps))?;
        Some([Loss { steps, ..self.choice(losing).await? }].into_iter().chain(detour).collect())
    }

    /// Moves a detour on the way to a wrong stop to a move of its own that lost something. The inner `None` means that
    /// it has no such move, and so counts as a part of the wrong choice.
    async fn beside_a_choice(&mut self, detour: Loss, losing: Range<usize>) -> Option<Option<Loss>> {
        let from = detour.first_move.max(losing.start + 1);
        let score = self.finishes.best(from).await?;
        if score == self.finishes.best(losing.end).await? {
            return Some(None);
        }
        let index = self.finishes.first_to_spoil(from..losing.end, |later| later != score).await?;
        let (best, yours) = (self.finishes.best_finish(index).await?, &self.recording.strides[index..losing.end]);
        let reason = Reason { moves_to_show: yours.len(), ..detour.reason };
        let loss = self.recording.loss_at(
            index,
            reason,
            Advice::to_follow(&self.recording.level.plan, &best, yours, yours.len()),
        );
        Some(Some(Loss { steps: detour.steps, is_detour: true, still_possible: Some(score), ..loss }))
    }

    /// Explains `moves` as a wrong choice. The first of them must be the first losing move. The caller sets the size.
    async fn choice(&mut self, moves: Range<usize>) -> Option<Loss> {
        let (plan, strides) = (&self.recording.level.plan, &self.recording.strides);
        let (best, after) =
            (self.finishes.best_finish(moves.start).await?, self.finishes.best_finish(moves.end).await?);
        let (yours, later) = (&strides[moves.clone()], &strides[moves.end..]);
        self.meter.spend(20 * (later.len() + best.len() + after.len())).await;
        let before = self.finishes.cursor.before(moves.start, self.meter).await;
        let reason = Choice { plan, before, yours, later, best: &best, after: &after }.reason();
        let loss = self.recording.loss_at(
            moves.start,
            reason,
            Advice::to_follow(plan, &best, &strides[moves.start..], moves.len()),
        );
        Some(Loss { still_possible: self.finishes.best(moves.start).await, ..loss })
    }
}
