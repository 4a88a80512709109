//! Plays a route back a step at a time. Free moves along the street go with the step that follows them.

use std::time::Duration;

use crate::rules::{Change, Direction, Level, State, Stride};

const STEPS_A_SECOND: [u32; 6] = [2, 4, 8, 16, 64, 512];
const USUAL_SPEED: usize = 1;

pub struct Replay {
    strides: Vec<Stride>,
    played: usize,
    speed: usize,
    /// When the next step is due. `None` while paused.
    due: Option<Duration>,
}

impl Replay {
    /// Starts playing.
    pub fn new(level: &Level, moves: &[Direction], now: Duration) -> Self {
        let strides = State::start(level).walk(&level.plan, moves.iter().copied());
        let mut replay = Self { strides, played: 0, speed: USUAL_SPEED, due: None };
        replay.toggle(now);
        replay
    }

    pub fn route(&self) -> &[Stride] {
        &self.strides
    }

    pub fn is_playing(&self) -> bool {
        self.due.is_some()
    }

    pub fn steps_a_second(&self) -> u32 {
        STEPS_A_SECOND[self.speed]
    }

    fn interval(&self) -> Duration {
        Duration::from_secs(1) / self.steps_a_second()
    }

    pub fn change_speed(&mut self, faster: bool) {
        self.speed = if faster { (self.speed + 1).min(STEPS_A_SECOND.len() - 1) } else { self.speed.saturating_sub(1) };
    }

    /// Pauses or plays. From the end it starts over, and returns that change.
    pub fn toggle(&mut self, now: Duration) -> Option<Change> {
        self.due = (self.due.is_none() && !self.strides.is_empty()).then(|| now + self.interval());
        if self.due.is_some() && self.played == self.strides.len() { self.seek(0) } else { None }
    }

    /// Pauses, and goes one step on or back.
    pub fn step(&mut self, forward: bool) -> Option<Change> {
        self.due = None;
        if forward {
            return self.seek(self.after_step(self.played));
        }
        let before = &self.strides[..self.played.saturating_sub(1)];
        self.seek(before.iter().rposition(|stride| stride.is_step).map_or(0, |index| index + 1))
    }

    /// The steps that have fallen due. After a stall it goes on from where it was.
    pub fn tick(&mut self, now: Duration) -> Option<Change> {
        let (mut due, mut target) = (self.due?.max(now.saturating_sub(Duration::from_millis(200))), self.played);
        while due <= now {
            target = self.after_step(target);
            due += self.interval();
        }
        self.due = (target < self.strides.len()).then_some(due);
        self.seek(target)
    }

    fn after_step(&self, from: usize) -> usize {
        self.strides[from..].iter().position(|stride| stride.is_step).map_or(self.strides.len(), |step| from + step + 1)
    }

    fn seek(&mut self, target: usize) -> Option<Change> {
        let from = std::mem::replace(&mut self.played, target);
        match target.cmp(&from) {
            std::cmp::Ordering::Greater => Some(Change::Walked(self.strides[from..target].to_vec())),
            std::cmp::Ordering::Less => {
                Some(Change::TookBack(self.strides[target..from].iter().rev().copied().collect()))
            }
            std::cmp::Ordering::Equal => None,
        }
    }
}
