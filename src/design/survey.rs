//! Finds par and bits for many levels, one after another, for the view of a whole pack.

use std::sync::Arc;

use crate::effort::{Meter, Pending, TaskWithProgress, WORK_PER_MS};
use crate::rules::{Level, Score, State};
use crate::solver::{Bits, Search, bits};

const SLICE: u64 = WORK_PER_MS / 10;
/// Each of the two searches on a level gets this many slices, so that one huge level does not hold up the rest.
const MOST_SLICES: u64 = 10_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figures {
    pub par: Score,
    pub is_proven: bool,
    pub bits: Option<Bits>,
}

/// Surveys the levels in order. The answer grows by one for each.
pub fn survey(levels: Vec<Arc<Level>>) -> TaskWithProgress<Vec<Figures>> {
    TaskWithProgress::new(Vec::new(), |all, meter| async move {
        for level in levels {
            let figures = figures(level, &meter).await.unwrap_or_default();
            all.lock().push(figures);
        }
    })
}

async fn figures(level: Arc<Level>, meter: &Meter) -> Option<Figures> {
    let mut search = Search::new(level.clone(), State::start(&level));
    for _ in 0..MOST_SLICES {
        if search.is_finished() {
            break;
        }
        search.advance(SLICE);
        meter.spend(SLICE as usize).await;
    }
    let par = search.best()?.clone();
    let mut figures = Figures { par: par.score, is_proven: par.is_proven(), bits: None };
    let mut estimate = Pending::new(|meter| async move { bits(&level, &par, &meter).await });
    for _ in 0..MOST_SLICES {
        if estimate.is_finished() || !figures.is_proven {
            break;
        }
        figures.bits = estimate.advance(SLICE).flatten();
        meter.spend(SLICE as usize).await;
    }
    Some(figures)
}
