//! Draws and animates the guards. Like the thief, they catch up with the rules and never delay them.

use std::f32::consts::PI;
use std::time::Duration;

use bevy::prelude::*;

use super::actor_sprites::{FIGURE_SIZE, SMALLEST_SIDE};
use super::motion::Motion;
use super::{ACTOR_Z, BoardScene, Fit, centre, figure, visible_if};
use crate::art::{self, Mood};
use crate::game::cue::Cue;
use crate::game::frame::{Clock, FrameDemand};
use crate::game::profile::Preferences;
use crate::game::screen::Shown;
use crate::game::textures::Textures;
use crate::rules::{Direction, MOST_GUARDS};

const TILES_A_SECOND: f32 = 6.5;
/// A guard who is further than this many tiles from where the rules have put him jumps there.
const FURTHEST_BEHIND: f32 = 2.5;
/// The guards wait while the drawn thief has more than this long to go, since they answer only the last step.
const LEAD: Duration = Duration::from_millis(60);
const JUMP: Duration = Duration::from_millis(260);

#[derive(Component)]
pub struct GuardFigure {
    number: usize,
    /// Where he is drawn, in tiles, or `None` before the first frame.
    at: Option<Vec2>,
    /// His mood as it is drawn, and when it began.
    mood: (Mood, Duration),
    /// The thief's steps, and the time, when he was last drawn.
    last_frame: (u32, Duration),
}

pub fn spawn(board: &mut ChildSpawnerCommands) {
    for number in 0..MOST_GUARDS {
        board.spawn((
            GuardFigure { number, at: None, mood: (Mood::AtEase, Duration::ZERO), last_frame: default() },
            figure(),
        ));
    }
}

pub fn show(
    board: Shown<(Entity, &BoardScene, &Motion, &Fit)>,
    mut figures: Query<(&mut GuardFigure, &ChildOf, &mut Sprite, &mut Transform, &mut Visibility)>,
    (preferences, clock): (Res<Preferences>, Res<Clock>),
    mut textures: Textures,
    mut cues: MessageWriter<Cue>,
    mut demand: ResMut<FrameDemand>,
) {
    let (board, scene, thief, fit) = *board;
    let (guards, steps) = (Vec::from_iter(scene.guards()), scene.state().score().steps);
    let is_still = preferences.settings.reduced_motion;
    for (mut guard, _, mut sprite, mut transform, mut visibility) in
        figures.iter_mut().filter(|it| it.1.parent() == board)
    {
        let truth = guards.get(guard.number).filter(|_| fit.tile > 0.0);
        visibility.set_if_neq(visible_if(truth.is_some()));
        let Some(&(pos, facing, mood)) = truth else { continue };
        if thief.time_until(0) > LEAD && !thief.is_rewinding() && guard.at.is_some() {
            // The view may be moving, so even a guard who waits has to be placed again.
            *transform = fit.crisply(lifted(guard.at.unwrap_or_default()), side(fit), transform.translation.z);
            continue;
        }
        let (steps_before, last_frame) = std::mem::replace(&mut guard.last_frame, (steps, clock.now));
        if guard.mood.0 != mood {
            guard.mood = (mood, clock.now);
            if mood == Mood::ShutIn && steps == steps_before + 1 {
                cues.write(Cue::GuardShutIn);
            }
        }
        // The window may have slept since the last frame, and that time does not count.
        let reach = TILES_A_SECOND * clock.now.saturating_sub(last_frame).as_secs_f32().min(0.05);
        let near = guard.at.filter(|at| !is_still && at.distance(centre(pos)) <= FURTHEST_BEHIND);
        let at = near.map_or(centre(pos), |at| at.move_towards(centre(pos), reach));
        guard.at = Some(at);

        let jump = (clock.now - guard.mood.1).div_duration_f32(JUMP);
        let is_jumping = mood == Mood::Startled && jump < 1.0 && !is_still;
        let height = if is_jumping { 0.22 * (PI * jump).sin() } else { 0.06 * (PI * (at.x + at.y)).sin().abs() };
        let (at, facing, mood) = match thief.catch().filter(|catch| catch.guard == guard.number) {
            Some(catch) => (catch.meeting(at), towards(at, catch.tile, thief.at), Mood::Grabbing),
            None if at != centre(pos) && mood != Mood::Startled && !thief.is_rewinding() => {
                (at, towards(at, centre(pos), at), Mood::Walking { left_foot: (pos.x + pos.y) % 2 == 1 })
            }
            None => (at, facing, mood),
        };
        demand.move_while(is_jumping || guard.at != Some(centre(pos)));
        sprite.image = textures.sprite(art::Sprite::Guard { facing, mood }, side(fit));
        // Whoever is lower on the screen is drawn in front.
        let z = ACTOR_Z + if at.y > thief.at.y { 0.1 } else { -0.1 };
        *transform = fit.crisply(lifted(at) - Vec2::Y * height, side(fit), z);
    }
}

fn side(fit: &Fit) -> u32 {
    (fit.texture_side().max(SMALLEST_SIDE) as f32 * FIGURE_SIZE) as u32
}

fn lifted(at: Vec2) -> Vec2 {
    at - Vec2::Y * (FIGURE_SIZE - 1.0) / 2.0
}

/// The direction from `from` to `goal` or, if he stands on it, to `otherwise`.
fn towards(from: Vec2, goal: Vec2, otherwise: Vec2) -> Direction {
    let way = if goal == from { otherwise - from } else { goal - from };
    match (way.x.abs() > way.y.abs(), way.x > 0.0, way.y < 0.0) {
        (true, true, _) => Direction::Right,
        (true, false, _) => Direction::Left,
        (false, _, true) => Direction::Up,
        (false, _, false) => Direction::Down,
    }
}
