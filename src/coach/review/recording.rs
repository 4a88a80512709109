//! The run under review, cut into *legs*. Each leg ends at a pick-up, at a gadget that it sets off, or with the run.

use std::ops::Range;
use std::sync::Arc;

use super::Loss;
use super::advice::Advice;
use crate::coach::consequence::Reason;
use crate::effort::Meter;
use crate::rules::{Direction, Grid, Level, State, StatePacker, Stride, yards};

/// A run, replayed up to its first illegal move if it has one.
pub(super) struct Recording {
    pub level: Arc<Level>,
    pub moves: Vec<Direction>,
    pub strides: Vec<Stride>,
    /// The steps taken before each move. A last entry holds the total.
    steps: Vec<u32>,
    /// The range of moves that leads to each [stop](Stride::is_stop), and then from the last stop to the end.
    pub legs: Vec<Range<usize>>,
    pub end: State,
    pub packer: StatePacker,
    pub yards: Grid<bool>,
}

/// Gives the position at any move by stepping forwards or back, which is cheap if it is near the last one asked for.
pub(super) struct Cursor<'a> {
    recording: &'a Recording,
    state: State,
    made: usize,
}

impl Recording {
    pub async fn new(level: Arc<Level>, moves: Vec<Direction>, meter: &Meter) -> Self {
        let mut end = State::start(&level);
        let (mut strides, mut steps, mut legs, mut first) = (Vec::new(), vec![0], Vec::new(), 0);
        for &way in &moves {
            let Ok(stride) = end.step(&level.plan, way) else { break };
            strides.push(stride);
            steps.push(end.score().steps);
            if stride.is_stop(&level.plan) {
                legs.push(std::mem::replace(&mut first, strides.len())..strides.len());
            }
            meter.spend(20).await;
        }
        legs.push(first..strides.len());
        let (packer, yards) = (StatePacker::new(&level.plan, |_| true), yards(&level));
        meter.spend(20 * level.plan.width() * level.plan.height()).await;
        Self { packer, yards, level, moves, strides, steps, legs, end }
    }

    pub fn steps_in(&self, moves: Range<usize>) -> u32 {
        self.steps[moves.end] - self.steps[moves.start]
    }

    pub fn cursor(&self) -> Cursor<'_> {
        Cursor { recording: self, state: State::start(&self.level), made: 0 }
    }

    /// Makes a loss at this move, for the caller to give a size. An index past the last move stands for the escape.
    pub fn loss_at(&self, first_move: usize, reason: Reason, advice: Advice) -> Loss {
        let step = self.steps[(first_move + 1).min(self.strides.len())];
        let at = self.strides.get(first_move).map_or(self.end.at(), Stride::to);
        Loss { steps: 0, documents: 0, first_move, step, at, is_detour: false, reason, advice, still_possible: None }
    }
}

impl Cursor<'_> {
    /// The position before the move with this index.
    pub async fn before(&mut self, index: usize, meter: &Meter) -> &State {
        while self.made != index {
            if self.made < index {
                _ = self.state.step(&self.recording.level.plan, self.recording.moves[self.made]);
                self.made += 1;
            } else {
                self.made -= 1;
                self.state.take_back(&self.recording.level.plan, self.recording.strides[self.made]);
            }
            meter.spend(15).await;
        }
        &self.state
    }
}
