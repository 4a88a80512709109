//! Finds every loss of a run by comparing it with a proven par.

use std::ops::Range;

use super::choice::Choice;
use super::finishes::BestScores;
use super::names::Names;
use super::recording::Recording;
use super::{Loss, Losses, detour};
use crate::effort::{Meter, Shared};
use crate::solver::Solution;

/// Puts each loss into `losses` as it is found, in place of the detours there. Returns `None` if a proof fails.
pub(super) async fn list_losses(
    recording: &Recording,
    names: &Names<'_>,
    par: &Solution,
    losses: &Shared<Losses>,
    meter: &Meter,
) -> Option<()> {
    let mut finder = LossFinder { recording, names, finishes: BestScores::new(recording, par, meter), meter };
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
    names: &'a Names<'a>,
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
            losses.push(Loss { documents: most - left, ..self.choice(index..index + 1, true).await? });
            (most, from) = (left, index + 1);
        }
        let documents = most - recording.end.score().documents;
        if documents > 0 {
            let first_move = recording.legs.last()?.start.max(from);
            let best = self.finishes.best_finish(first_move).await?;
            let reason =
                Choice { plan, names: self.names, yours: &[], later: &[], best: &best, after: &[] }.escape(documents);
            let still_possible = self.finishes.best(first_move).await;
            losses.push(Loss { documents, first_move, still_possible, ..recording.loss_at(end, reason) });
        }
        Some(losses)
    }

    /// Finds the steps that a leg lost by its choice of stop and, if the leg `is_whole`, by a detour.
    async fn steps(&mut self, leg: Range<usize>, is_whole: bool) -> Option<Vec<Loss>> {
        let (before, after) = (self.finishes.best(leg.start).await?, self.finishes.best(leg.end).await?);
        if before == after {
            return Some(Vec::new());
        }
        let losing = self.finishes.first_to_spoil(leg.clone(), |score| score != before).await?..leg.end;
        let state = self.finishes.cursor.before(losing.start, self.meter).await;
        let mut detour = if is_whole {
            detour::find(self.recording, self.names, state, losing.clone(), self.meter).await
        } else {
            None
        };
        if let Some(detour) = &mut detour {
            detour.still_possible = Some(self.finishes.best(detour.first_move).await?);
        }
        let steps = (after.steps - before.steps).checked_sub(detour.as_ref().map_or(0, |detour| detour.steps));
        debug_assert!(steps.is_some(), "a short cut beats a proven route");
        let choice = match steps? {
            0 => None,
            steps => Some(Loss { steps, ..self.choice(losing, false).await? }),
        };
        Some(choice.into_iter().chain(detour).collect())
    }

    /// Explains `moves` as a wrong choice. The first of them must be the first losing move. The caller sets the size.
    async fn choice(&mut self, moves: Range<usize>, loses_documents: bool) -> Option<Loss> {
        let Recording { level, strides, .. } = self.recording;
        let (best, after) =
            (self.finishes.best_finish(moves.start).await?, self.finishes.best_finish(moves.end).await?);
        let (yours, later) = (&strides[moves.clone()], &strides[moves.end..]);
        self.meter.spend(20 * (later.len() + best.len() + after.len())).await;
        let choice = Choice { plan: &level.plan, names: self.names, yours, later, best: &best, after: &after };
        let reason = if loses_documents { choice.lost_document() } else { choice.lost_steps() };
        let still_possible = self.finishes.best(moves.start).await;
        Some(Loss { still_possible, ..self.recording.loss_at(moves.start, reason) })
    }
}
