//! The run under review, cut into legs.

use std::ops::Range;
use std::sync::Arc;

use super::{Loss, Reason};
use crate::rules::{Direction, Level, State, Stride};
use crate::solver::effort::Meter;

/// A run as far as it is legal.
pub(super) struct Tape {
    pub level: Arc<Level>,
    pub moves: Vec<Direction>,
    pub strides: Vec<Stride>,
    /// The steps taken before each move, and in all.
    steps: Vec<u32>,
    /// The moves up to each [stop](Stride::is_stop), and from the last to the end.
    pub legs: Vec<Range<usize>>,
    pub end: State,
}

/// The position at any move, cheaply if it is near the one before.
pub(super) struct Cursor<'a> {
    tape: &'a Tape,
    state: State,
    made: usize,
}

impl Tape {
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
        Self { level, moves, strides, steps, legs, end }
    }

    pub fn steps_in(&self, moves: Range<usize>) -> u32 {
        self.steps[moves.end] - self.steps[moves.start]
    }

    pub fn cursor(&self) -> Cursor<'_> {
        Cursor { tape: self, state: State::start(&self.level), made: 0 }
    }

    /// Of nothing as yet. Past the last move, it is the escape.
    pub fn loss_at(&self, first_move: usize, reason: Reason) -> Loss {
        let step = self.steps[(first_move + 1).min(self.strides.len())];
        let at = self.strides.get(first_move).map_or(self.end.at(), Stride::to);
        Loss { steps: 0, documents: 0, first_move, step, at, reason, still_possible: None }
    }
}

impl Cursor<'_> {
    /// The position before the move with this index.
    pub async fn before(&mut self, index: usize, meter: &Meter) -> &State {
        while self.made != index {
            if self.made < index {
                _ = self.state.step(&self.tape.level.plan, self.tape.moves[self.made]);
                self.made += 1;
            } else {
                self.made -= 1;
                self.state.take_back(self.tape.strides[self.made]);
            }
            meter.spend(15).await;
        }
        &self.state
    }
}
