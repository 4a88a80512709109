//! Exact losses, from the best total that was still possible after each move.
//!
//! That total rises from par to the run's own steps and never falls, and a move's loss is the rise across it. So
//! where it is equal at two points nothing between them needs a search, and a first rise is found by bisection.

use std::collections::BTreeMap;

use super::{Replay, Stretch};
use crate::rules::{Direction, State};
use crate::solver::effort::Meter;
use crate::solver::{Search, Solution, WORK_PER_MS};

/// The work after which the rough answer has to do.
const PATIENCE: u64 = 20_000 * WORK_PER_MS;

pub(super) async fn stretches(replay: &Replay, par: &Solution, meter: &Meter) -> Option<Vec<Stretch>> {
    let (score, plan) = (replay.end.score(), &replay.level.plan);
    let is_complete = score.documents == par.score.documents && plan.is_street(replay.end.at());
    if !par.is_proven() || !is_complete || score.steps < par.score.steps {
        return None;
    }
    let known =
        BTreeMap::from([(0, (par.score.steps, par.moves.clone())), (replay.strides.len(), (score.steps, vec![]))]);
    let mut outlook = Outlook { replay, known, patience: PATIENCE, meter };
    let mut stretches = Vec::new();
    for moves in &replay.stretches {
        let (before, after) = (outlook.best_total(moves.start).await?, outlook.best_total(moves.end).await?);
        if after > before {
            let (mut sound, mut spoilt) = (moves.start, moves.end);
            while spoilt - sound > 1 {
                let middle = sound.midpoint(spoilt);
                *(if outlook.best_total(middle).await? > before { &mut spoilt } else { &mut sound }) = middle;
            }
            stretches.push(replay.stretch(after - before, sound));
        }
        outlook.known = outlook.known.split_off(&moves.end);
    }
    Some(stretches)
}

struct Outlook<'a> {
    replay: &'a Replay,
    /// After so many moves: the best total, and the moves that finish with it.
    known: BTreeMap<usize, (u32, Vec<Direction>)>,
    patience: u64,
    meter: &'a Meter,
}

impl Outlook<'_> {
    /// The fewest steps in all for a run that begins with the first `made` moves. `None` if that is not proven.
    async fn best_total(&mut self, made: usize) -> Option<u32> {
        let replay = self.replay;
        let (&earlier, (least, best_then)) = self.known.range(..=made).next_back()?;
        let (&later, (most, ending)) = self.known.range(made..).next()?;
        let (least, via_later) = (*least, [&replay.moves[made..later], ending].concat());
        let followed_best = best_then.strip_prefix(&replay.moves[earlier..made]).map(<[_]>::to_vec);
        self.meter.spend(100 + via_later.len() / 8).await;
        let found = match followed_best {
            Some(rest) => (least, rest),
            None if least == *most => (least, via_later),
            None => self.search(made, least, &via_later).await?,
        };
        Some(self.known.entry(made).or_insert(found).0)
    }

    async fn search(&mut self, made: usize, least: u32, known: &[Direction]) -> Option<(u32, Vec<Direction>)> {
        let level = &self.replay.level;
        let mut state = State::start(level);
        for moves in self.replay.moves[..made].chunks(4096) {
            state.walk(&level.plan, moves.iter().copied());
            self.spend(15 * moves.len() as u64).await?;
        }
        let mut search = Search::new(level.clone(), state);
        search.offer(known);
        search.assume_at_least(least);
        self.spend((15 * known.len() + 5 * level.plan.width() * level.plan.height()) as u64).await?;
        while !search.is_finished() {
            self.spend(search.work(WORK_PER_MS / 4)).await?;
        }
        search.best().filter(|best| best.is_proven()).map(|best| (best.score.steps, best.moves.clone()))
    }

    async fn spend(&mut self, work: u64) -> Option<()> {
        self.meter.spend(work as usize).await;
        self.patience = self.patience.checked_sub(work)?;
        Some(())
    }
}
