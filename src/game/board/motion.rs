//! Moves the drawn thief towards where the rules have put them. It catches up with the rules and never delays them.

use std::collections::VecDeque;
use std::f32::consts::PI;
use std::time::Duration;

use bevy::prelude::*;

use super::{Actor, BoardScene, centre};
use crate::art::Pose;
use crate::game::cue::Cue;
use crate::game::frame::{Clock, FrameDemand};
use crate::game::profile::Preferences;
use crate::game::screen::{Active, BoardOf, InView};
use crate::rules::{Blocked, Pos};

/// How long a walk of one tile takes. The time grows with the square root of the length, up to [`LONGEST_SECONDS`].
const STRIDE_SECONDS: f32 = 0.11;
const LONGEST_SECONDS: f32 = 0.4;
const BUMP: Duration = Duration::from_millis(160);
const CATCH: Duration = Duration::from_millis(850);
/// How long the thief holds a pose after arriving: reaching for something, or with the sign of an undo overhead.
const HOLD: Duration = Duration::from_millis(280);
/// How long the thief stands still before looking round. A sleeping window notices at its next frame.
const PATIENCE: Duration = Duration::from_secs(4);
/// How long the thief looks to each side.
const GLANCE: Duration = Duration::from_millis(600);

#[derive(Component, Default)]
pub struct Motion {
    /// Where the actor is drawn, in tiles.
    pub at: Vec2,
    ahead: VecDeque<Vec2>,
    tiles_a_second: f32,
    last_frame: Duration,
    act: Act,
    /// When the present act began or, if it includes a walk, when that walk ended.
    since: Duration,
}

/// What the thief is seen to be doing.
#[derive(Clone, Copy, Default, PartialEq)]
enum Act {
    Waiting,
    Walking {
        will_reach: bool,
    },
    Rewinding,
    Bumping(Vec2),
    /// The thief tries a step this way, and the guard with this number catches them. Then both go back.
    Caught(Vec2, u8),
    LookingRound,
    /// The thief has looked round, and will not move again until the player does something.
    #[default]
    Resting,
}

/// One moment in the scene of a catch.
pub struct Catch {
    pub guard: usize,
    /// The middle of the tile that the thief tried to step onto.
    pub tile: Vec2,
    /// How far the thief and the guard have come from their places, from 0 to 1.
    closeness: f32,
}

impl Catch {
    /// Where to draw the guard who stands at `post`.
    pub fn meeting(&self, post: Vec2) -> Vec2 {
        post.lerp(self.tile, 0.6 * self.closeness)
    }
}

impl Motion {
    pub fn catch(&self) -> Option<Catch> {
        let Act::Caught(way, guard) = self.act else { return None };
        let time = (self.last_frame - self.since).div_duration_f32(CATCH);
        let closeness = EaseFunction::SmoothStep.sample_clamped((time / 0.15).min((1.0 - time) / 0.25));
        Some(Catch { guard: guard.into(), tile: self.at + way, closeness })
    }

    /// How long it will be until the thief has only `tiles_left` tiles still to go.
    pub fn time_until(&self, tiles_left: usize) -> Duration {
        Duration::from_secs_f32(self.ahead.len().saturating_sub(tiles_left) as f32 / self.tiles_a_second.max(1.0))
    }

    pub fn is_rewinding(&self) -> bool {
        self.act == Act::Rewinding
    }

    pub fn pose(&self) -> Pose {
        match self.act {
            _ if !self.ahead.is_empty() => {
                let next = self.ahead[0].floor().as_ivec2();
                Pose::Sneaking { left_foot: (next.x + next.y) % 2 == 0 }
            }
            Act::Walking { will_reach: true } => Pose::Reaching,
            Act::Caught(..) => Pose::Caught,
            Act::LookingRound => Pose::Glancing { left: self.last_frame - self.since < GLANCE },
            _ => Pose::Standing,
        }
    }

    /// How far the thief is lifted by a step, or thrown forward by a bump.
    pub fn sway(&self) -> Vec2 {
        match self.act {
            Act::Bumping(way) => way * 0.2 * (PI * (self.last_frame - self.since).div_duration_f32(BUMP)).sin(),
            Act::Caught(way, _) => {
                let struggle = 0.04 * (40.0 * (self.last_frame - self.since).as_secs_f32()).sin();
                (0.65 * way + struggle * way.perp()) * self.catch().map_or(0.0, |catch| catch.closeness)
            }
            _ => Vec2::NEG_Y * 0.07 * (PI * (self.at.x + self.at.y)).sin().abs(),
        }
    }

    fn begin(&mut self, act: Act) {
        (self.act, self.since) = (act, self.last_frame);
    }

    fn set_off(&mut self, act: Act, places: impl Iterator<Item = Pos>) {
        self.begin(act);
        self.ahead.extend(places.map(centre));
        let tiles = self.ahead.len().max(1) as f32;
        self.tiles_a_second = tiles / (STRIDE_SECONDS * tiles.sqrt()).min(LONGEST_SECONDS);
    }

    fn follow(&mut self, cue: &Cue) {
        match cue {
            Cue::Walked(strides) => {
                let will_reach = strides.last().is_some_and(|last| last.pickup.is_some() || last.spends_pick);
                self.set_off(Act::Walking { will_reach }, strides.iter().map(|stride| stride.to()));
            }
            Cue::TookBack(strides) if strides.is_empty() => {
                self.ahead.clear();
                self.begin(Act::Waiting);
            }
            Cue::TookBack(strides) => self.set_off(Act::Rewinding, strides.iter().map(|stride| stride.from)),
            &Cue::Bumped(direction, obstacle) => {
                let way = centre(Pos::default() + direction) - 0.5;
                self.begin(if let Blocked::Guard(guard) = obstacle {
                    Act::Caught(way, guard)
                } else {
                    Act::Bumping(way)
                });
            }
            _ => {}
        }
    }

    fn walk_on(&mut self, seconds: f32) {
        let mut reach = seconds * self.tiles_a_second;
        while let Some(&next) = self.ahead.front().filter(|_| reach > 0.0) {
            let distance = self.at.distance(next);
            self.at = self.at.move_towards(next, reach);
            if reach >= distance {
                self.ahead.pop_front();
            }
            reach -= distance;
            self.since = self.last_frame;
        }
    }

    fn end_act_if_due(&mut self, is_watched: bool) {
        let (lasts, next) = match self.act {
            _ if !self.ahead.is_empty() => return,
            Act::Walking { will_reach: false } => (Duration::ZERO, Act::Waiting),
            Act::Walking { will_reach: true } | Act::Rewinding => (HOLD, Act::Waiting),
            Act::Bumping(_) => (BUMP, Act::Waiting),
            Act::Caught(..) => (CATCH, Act::Waiting),
            Act::Waiting => (PATIENCE, if is_watched { Act::LookingRound } else { Act::Resting }),
            Act::LookingRound => (2 * GLANCE, Act::Resting),
            Act::Resting => return,
        };
        if self.last_frame - self.since >= lasts {
            self.begin(next);
        }
    }
}

pub fn travel(
    mut board: Query<(&Actor, Ref<BoardScene>, &BoardOf, &mut Motion), With<InView>>,
    top: Query<(), With<Active>>,
    mut cues: MessageReader<Cue>,
    preferences: Res<Preferences>,
    clock: Res<Clock>,
    mut demand: ResMut<FrameDemand>,
) {
    let Ok((actor, scene, screen, mut motion)) = board.single_mut() else { return cues.clear() };
    let elapsed = clock.now.saturating_sub(std::mem::replace(&mut motion.last_frame, clock.now)).as_secs_f32();
    // The time before a first stride does not count, since the actor stood still and the window may have slept.
    let seconds = if motion.ahead.is_empty() { elapsed.min(1.0 / 60.0) } else { elapsed };
    if scene.is_added() {
        motion.begin(Act::Waiting);
    }
    cues.read().for_each(|cue| motion.follow(cue));
    let (truth, is_still) = (centre(actor.at(&scene)), preferences.settings.reduced_motion);
    let is_joined = motion.ahead.front().is_some_and(|next| next.distance(motion.at) <= 1.01);
    if is_still || !is_joined || motion.ahead.back() != Some(&truth) {
        motion.ahead.clear();
        motion.at = truth;
    }
    // The sign of an undo does not move, so it stays with reduced motion.
    if is_still && !motion.is_rewinding() {
        motion.act = Act::Resting;
    }
    motion.walk_on(seconds);
    motion.end_act_if_due(top.contains(screen.0) && matches!(actor, Actor::Thief { .. }));
    demand.move_while(!motion.ahead.is_empty() || matches!(motion.act, Act::Bumping(_) | Act::Caught(..)));
    demand.wait_while(!matches!(motion.act, Act::Waiting | Act::Resting));
}
