//! The best score that was still possible after each move.
//!
//! It falls from par and never rises, and a move's loss is the fall across it. So where it is equal at two points
//! nothing between them needs a search, and a first fall is found by bisection.

use std::collections::BTreeMap;
use std::ops::Range;

use super::tape::{Cursor, Tape};
use crate::rules::{Direction, Score, Stride};
use crate::solver::effort::Meter;
use crate::solver::{Search, Solution, WORK_PER_MS};

pub(super) struct Outlook<'a> {
    tape: &'a Tape,
    pub cursor: Cursor<'a>,
    /// After so many moves: the best score, and the moves that finish with it.
    known: BTreeMap<usize, (Score, Vec<Direction>)>,
    meter: &'a Meter,
}

impl<'a> Outlook<'a> {
    pub fn new(tape: &'a Tape, par: &Solution, meter: &'a Meter) -> Self {
        let mut known = BTreeMap::from([(0, (par.score, par.moves.clone()))]);
        if tape.end.score().documents == par.score.documents {
            known.insert(tape.strides.len(), (tape.end.score(), Vec::new()));
        }
        Self { tape, cursor: tape.cursor(), known, meter }
    }

    /// The best score of a run that begins with the first `made` moves. `None` if that cannot be proven.
    pub async fn best(&mut self, made: usize) -> Option<Score> {
        let moves = &self.tape.moves;
        let (&earlier, (bound, best_then)) = self.known.range(..=made).next_back()?;
        let (bound, followed) = (*bound, best_then.strip_prefix(&moves[earlier..made]).map(<[_]>::to_vec));
        let later = self.known.range(made..).next();
        let via_later = later.map(|(&later, (score, ending))| (*score, [&moves[made..later], ending].concat()));
        self.meter.spend(100 + via_later.as_ref().map_or(0, |(_, moves)| moves.len() / 8)).await;
        let found = match (followed, via_later) {
            (Some(rest), _) => (bound, rest),
            (None, Some(found)) if found.0 == bound => found,
            (None, known) => self.search(made, bound, known).await?,
        };
        Some(self.known.entry(made).or_insert(found).0)
    }

    /// One best way to finish after `made` moves.
    pub async fn best_finish(&mut self, made: usize) -> Option<Vec<Stride>> {
        self.best(made).await?;
        let (plan, moves) = (&self.tape.level.plan, &self.known[&made].1);
        self.meter.spend(15 * moves.len() + plan.width() * plan.height() / 16).await;
        Some(self.cursor.before(made, self.meter).await.clone().walk(plan, moves.iter().copied()))
    }

    /// The first of `moves` after which the best score `is_spoilt`, as it is after the last.
    pub async fn first_to_spoil(&mut self, moves: Range<usize>, is_spoilt: impl Fn(Score) -> bool) -> Option<usize> {
        let Range { start: mut sound, end: mut spoilt } = moves;
        while spoilt - sound > 1 {
            let middle = sound.midpoint(spoilt);
            *(if is_spoilt(self.best(middle).await?) { &mut spoilt } else { &mut sound }) = middle;
        }
        Some(sound)
    }

    /// Lets go of the routes from before the move with this index, which has been asked about.
    pub fn forget_before(&mut self, index: usize) {
        self.known = self.known.split_off(&index);
    }

    async fn search(
        &mut self,
        made: usize,
        bound: Score,
        known: Option<(Score, Vec<Direction>)>,
    ) -> Option<(Score, Vec<Direction>)> {
        let level = &self.tape.level;
        let mut search = Search::new(level.clone(), self.cursor.before(made, self.meter).await.clone());
        if let Some((score, moves)) = known {
            search.offer(&moves);
            if score.documents == bound.documents {
                search.assume_at_least(bound.steps);
            }
            self.meter.spend(15 * moves.len()).await;
        }
        self.meter.spend(5 * level.plan.width() * level.plan.height()).await;
        while !search.is_finished() {
            self.meter.spend(search.advance(WORK_PER_MS / 4) as usize).await;
        }
        search.best().filter(|best| best.is_proven()).map(|best| (best.score, best.moves.clone()))
    }
}
