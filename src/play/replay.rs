//! Plays back a route, or its first legs, a step at a time. A leg ends at a pick-up or a gadget.
//! Free moves along the street are played with the step that follows them.

use std::time::Duration;

use crate::rules::{Change, Direction, Level, State, Stride};

const STEPS_A_SECOND: [u32; 6] = [2, 4, 8, 16, 64, 512];
const USUAL_SPEED: usize = 1;

pub struct Replay {
    strides: Vec<Stride>,
    played: usize,
    /// How many strides the player has asked to see.
    shown: usize,
    /// The number of strides up to the end of each leg.
    stops: Vec<usize>,
    speed: usize,
    /// When the next step is due, or `None` while the replay is paused.
    due: Option<Duration>,
}

impl Replay {
    /// Returns a paused replay of `moves`, with no legs shown yet.
    pub fn new(level: &Level, moves: &[Direction]) -> Self {
        let strides = State::start(level).walk(&level.plan, moves.iter().copied());
        let stops = (1..=strides.len()).filter(|&end| end == strides.len() || strides[end - 1].is_stop(&level.plan));
        Self { stops: stops.collect(), strides, played: 0, shown: 0, speed: USUAL_SPEED, due: None }
    }

    /// The part of the route that is shown.
    pub fn route(&self) -> &[Stride] {
        &self.strides[..self.shown]
    }

    pub fn played(&self) -> &[Stride] {
        &self.strides[..self.played]
    }

    /// Returns how many legs are shown, and how many the route has.
    pub fn legs(&self) -> (usize, usize) {
        (self.stops.partition_point(|&end| end <= self.shown), self.stops.len())
    }

    pub fn is_whole(&self) -> bool {
        self.shown == self.strides.len()
    }

    /// Shows this many legs, and plays those that are new.
    pub fn show(&mut self, legs: usize, now: Duration) {
        self.played = self.shown;
        self.shown = self.stops[..legs.min(self.stops.len())].last().map_or(0, |&end| end);
        self.due = (self.played < self.shown).then(|| now + self.interval());
    }

    pub fn is_playing(&self) -> bool {
        self.due.is_some()
    }

    /// How many times faster than usual the replay runs.
    pub fn speed(&self) -> f32 {
        STEPS_A_SECOND[self.speed] as f32 / STEPS_A_SECOND[USUAL_SPEED] as f32
    }

    fn interval(&self) -> Duration {
        Duration::from_secs(1) / STEPS_A_SECOND[self.speed]
    }

    pub fn change_speed(&mut self, faster: bool) {
        self.speed = if faster { (self.speed + 1).min(STEPS_A_SECOND.len() - 1) } else { self.speed.saturating_sub(1) };
    }

    /// Pauses or plays. Playing from the end rewinds to the start, and returns the rewind as a change.
    pub fn toggle(&mut self, now: Duration) -> Option<Change> {
        self.due = (self.due.is_none() && self.shown > 0).then(|| now + self.interval());
        if self.due.is_some() && self.played == self.shown { self.seek(0) } else { None }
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

    /// Plays the steps that are due. After a stall it catches up by at most 200 ms, so that it does not jump ahead.
    pub fn tick(&mut self, now: Duration) -> Option<Change> {
        let (mut due, mut target) = (self.due?.max(now.saturating_sub(Duration::from_millis(200))), self.played);
        while due <= now {
            target = self.after_step(target);
            due += self.interval();
        }
        self.due = (target < self.shown).then_some(due);
        self.seek(target)
    }

    fn after_step(&self, from: usize) -> usize {
        self.route()[from..].iter().position(|stride| stride.is_step).map_or(self.shown, |step| from + step + 1)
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
