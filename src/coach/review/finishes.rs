//! Finds the best score that was still possible after each move of a run.
//!
//! It falls from par and never rises, and a move's loss is the fall across it. So where it is equal at two points
//! nothing between them needs a search, and a first fall is found by bisection.

use std::collections::BTreeMap;
use std::ops::Range;

use super::recording::{Cursor, Recording};
use crate::effort::Meter;
use crate::rules::{Direction, Score, Stride};
use crate::solver::{Search, Solution};

pub(super) struct BestScores<'a> {
    recording: &'a Recording,
    pub cursor: Cursor<'a>,
    /// For a number of moves made, the best score still possible and the moves that finish with it.
    known: BTreeMap<usize, (Score, Vec<Direction>)>,
    meter: &'a Meter,
}

impl<'a> BestScores<'a> {
    pub fn new(recording: &'a Recording, par: &Solution, meter: &'a Meter) -> Self {
        let mut known = BTreeMap::from([(0, (par.score, par.moves.clone()))]);
        if recording.end.score().documents == par.score.documents {
            known.insert(recording.strides.len(), (recording.end.score(), Vec::new()));
        }
        Self { recording, cursor: recording.cursor(), known, meter }
    }

    /// The best score of a run that begins with the first `made` moves, or `None` if that cannot be proven.
    pub async fn best(&mut self, made: usize) -> Option<Score> {
        let moves = &self.recording.moves;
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
        let (plan, moves) = (&self.recording.level.plan, &self.known[&made].1);
        self.meter.spend(15 * moves.len() + plan.width() * plan.height() / 16).await;
        Some(self.cursor.before(made, self.meter).await.clone().walk(plan, moves.iter().copied()))
    }

    /// Finds the first of `moves` after which the best score `is_spoilt`. It must be spoilt after the last of them.
    pub async fn first_to_spoil(&mut self, moves: Range<usize>, is_spoilt: impl Fn(Score) -> bool) -> Option<usize> {
        let Range { start: mut sound, end: mut spoilt } = moves;
        while spoilt - sound > 1 {
            let middle = sound.midpoint(spoilt);
            *(if is_spoilt(self.best(middle).await?) { &mut spoilt } else { &mut sound }) = middle;
        }
        Some(sound)
    }

    /// Frees the routes from before the move with this index. [`Self::best`] must have been called for that index.
    pub fn forget_before(&mut self, index: usize) {
        self.known = self.known.split_off(&index);
    }

    async fn search(
        &mut self,
        made: usize,
        bound: Score,
        known: Option<(Score, Vec<Direction>)>,
    ) -> Option<(Score, Vec<Direction>)> {
        let level = &self.recording.level;
        let mut search = Search::new(level.clone(), self.cursor.before(made, self.meter).await.clone());
        if let Some((score, moves)) = known {
            search.offer(&moves);
            if score.documents == bound.documents {
                search.assume(bound);
            }
            self.meter.spend(15 * moves.len()).await;
        }
        self.meter.spend(5 * level.plan.width() * level.plan.height()).await;
        search.run_within(u64::MAX, self.meter).await;
        search.best().filter(|best| best.is_proven()).map(|best| (best.score, best.moves.clone()))
    }
}
