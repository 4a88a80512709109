//! The order in which systems run in a frame, the game's clock and date, and how soon the next frame is needed.

use std::time::Duration;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use time::Date;

use crate::play::daily;

pub(super) fn plugin(app: &mut App) {
    use Frame::*;
    app.init_resource::<Clock>().init_resource::<FrameDemand>();
    app.insert_resource(Today { date: daily::today(), clock: daily::today });
    app.add_systems(Update, read_date.in_set(Measure));
    app.configure_sets(Update, (Measure, Input, Advance, Load, Stage, Board, View, Mount, Rest).chain());
    // These systems take microseconds, which is less than handing them to a thread.
    for label in [First.intern(), PreUpdate.intern(), Update.intern(), PostUpdate.intern(), Last.intern()] {
        app.edit_schedule(label, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    }
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    /// The clock and the date are read.
    Measure,
    /// Each press reaches the top screen, and so the rules, before the next is read.
    Input,
    /// Answers come in from solvers, files and timers.
    Advance,
    /// Boards whose level has changed are built again.
    Load,
    /// Screens put their marks on the board. From here on, nothing changes a run or a draft.
    Stage,
    /// The tiles, the thief, effects and sound catch up with what has happened.
    Board,
    /// Each screen writes what it shows to its `View`.
    View,
    /// The interface's nodes are changed to match the views.
    Mount,
    /// The window decides when the next frame is needed.
    Rest,
}

/// The time since the game started. Bevy's own clocks are not used, because they lag after the window has slept.
#[derive(Resource, Default)]
pub struct Clock {
    pub now: Duration,
}

/// The player's local date. It changes at midnight, even while the game is open.
#[derive(Resource)]
pub struct Today {
    pub date: Date,
    pub clock: fn() -> Date,
}

fn read_date(today: ResMut<Today>) {
    let date = (today.clock)();
    today.map_unchanged(|today| &mut today.date).set_if_neq(date);
}

/// How soon another frame is needed.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum FrameDemand {
    #[default]
    Idle,
    /// Nothing moves, but the game is waiting for background work or a timer.
    Waiting,
    Moving,
}

impl FrameDemand {
    pub fn move_while(&mut self, is_moving: bool) {
        if is_moving {
            *self = Self::Moving;
        }
    }

    pub fn wait_while(&mut self, is_busy: bool) {
        if is_busy {
            *self = Self::Waiting.max(*self);
        }
    }
}
