//! Every loss of a run against a proven par.

use std::ops::Range;

use super::choice::Choice;
use super::names::Names;
use super::outlook::Outlook;
use super::tape::Tape;
use super::{Loss, Losses, detour};
use crate::solver::Solution;
use crate::solver::effort::{Meter, Shared};

/// Puts them into `losses` as it goes, in place of the detours there. `None` if a search proves nothing.
pub(super) async fn account(
    tape: &Tape,
    names: &Names<'_>,
    par: &Solution,
    losses: &Shared<Losses>,
    meter: &Meter,
) -> Option<()> {
    let mut inquest = Inquest { tape, names, outlook: Outlook::new(tape, par, meter), meter };
    let of_documents = inquest.documents().await?;
    // Once a document is gone, steps no longer compare with par.
    let compared = of_documents.first().map_or(tape.strides.len(), |loss| loss.first_move);
    let mut settled = of_documents.len();
    losses.lock().list.splice(..0, of_documents);
    for leg in tape.legs.iter().take_while(|leg| leg.start < compared) {
        let end = leg.end.min(compared);
        let found = inquest.steps(leg.start..end, end == leg.end).await?;
        inquest.outlook.forget_before(end);
        let list = &mut losses.lock().list;
        let detours = list[settled..].iter().take_while(|detour| detour.first_move < leg.end).count();
        let replaced = settled..settled + detours;
        settled += found.len();
        list.splice(replaced, found);
    }
    Some(())
}

struct Inquest<'a> {
    tape: &'a Tape,
    names: &'a Names<'a>,
    outlook: Outlook<'a>,
    meter: &'a Meter,
}

impl Inquest<'_> {
    /// The moves after which fewer documents could be had, and the escape if it left any.
    async fn documents(&mut self) -> Option<Vec<Loss>> {
        let (tape, plan, end) = (self.tape, &self.tape.level.plan, self.tape.strides.len());
        let (mut losses, mut from) = (Vec::new(), 0);
        let (mut most, at_the_end) = (self.outlook.best(0).await?.documents, self.outlook.best(end).await?.documents);
        while most > at_the_end {
            let index = self.outlook.first_to_spoil(from..end, |score| score.documents < most).await?;
            let left = self.outlook.best(index + 1).await?.documents;
            losses.push(Loss { documents: most - left, ..self.choice(index..index + 1, true).await? });
            (most, from) = (left, index + 1);
        }
        let documents = most - tape.end.score().documents;
        if documents > 0 {
            let first_move = tape.legs.last()?.start.max(from);
            let best = self.outlook.best_finish(first_move).await?;
            let reason =
                Choice { plan, names: self.names, yours: &[], later: &[], best: &best, after: &[] }.escape(documents);
            let still_possible = self.outlook.best(first_move).await;
            losses.push(Loss { documents, first_move, still_possible, ..tape.loss_at(end, reason) });
        }
        Some(losses)
    }

    /// What a leg lost by where it went and, if it gets to its end, by the way that it took.
    async fn steps(&mut self, leg: Range<usize>, is_whole: bool) -> Option<Vec<Loss>> {
        let (before, after) = (self.outlook.best(leg.start).await?, self.outlook.best(leg.end).await?);
        if before == after {
            return Some(Vec::new());
        }
        let losing = self.outlook.first_to_spoil(leg.clone(), |score| score != before).await?..leg.end;
        let state = self.outlook.cursor.before(losing.start, self.meter).await;
        let mut detour =
            if is_whole { detour::find(self.tape, self.names, state, losing.clone(), self.meter).await } else { None };
        if let Some(detour) = &mut detour {
            detour.still_possible = Some(self.outlook.best(detour.first_move).await?);
        }
        let steps = (after.steps - before.steps).checked_sub(detour.as_ref().map_or(0, |detour| detour.steps));
        debug_assert!(steps.is_some(), "a short cut beats a proven route");
        let choice = match steps? {
            0 => None,
            steps => Some(Loss { steps, ..self.choice(losing, false).await? }),
        };
        Some(choice.into_iter().chain(detour).collect())
    }

    /// The loss by `moves`, of which the first is the first to lose.
    async fn choice(&mut self, moves: Range<usize>, loses_documents: bool) -> Option<Loss> {
        let Tape { level, strides, .. } = self.tape;
        let (best, after) = (self.outlook.best_finish(moves.start).await?, self.outlook.best_finish(moves.end).await?);
        let (yours, later) = (&strides[moves.clone()], &strides[moves.end..]);
        self.meter.spend(20 * (later.len() + best.len() + after.len())).await;
        let choice = Choice { plan: &level.plan, names: self.names, yours, later, best: &best, after: &after };
        let reason = if loses_documents { choice.lost_document() } else { choice.lost_steps() };
        let still_possible = self.outlook.best(moves.start).await;
        Some(Loss { still_possible, ..self.tape.loss_at(moves.start, reason) })
    }
}
