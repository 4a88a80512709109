//! The getaway van. It backs up to where a screen wants it, and drives off with the thief after an escape.

use std::time::Duration;

use bevy::prelude::*;

use super::{BoardScene, Fit, VAN_Z, centre, figure, visible_if};
use crate::art;
use crate::game::frame::{Clock, FrameDemand};
use crate::game::profile::Preferences;
use crate::game::screen::Shown;
use crate::game::textures::Textures;
use crate::rules::{Direction, Pos};

/// How long a getaway lasts, from the escape until the van is out of sight.
pub const GETAWAY: Duration = Duration::from_millis(1_050);
/// The thief leaps for the van at the first of these times after an escape, and is inside it at the second.
const LEAP: [Duration; 2] = [Duration::from_millis(160), Duration::from_millis(520)];

// The next three constants are in tiles.
const SIZE: f32 = 2.2;
/// How far the middle of the van is from the tile that it waits beside.
const BESIDE: f32 = 1.55;
/// How far the van drives before it has faded out.
const OUT_OF_SIGHT: f32 = 6.0;
const ARRIVING_SECONDS: f32 = 0.32;

/// Where a board's van is wanted.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub enum Getaway {
    #[default]
    NoVan,
    /// The van waits with its back doors beside this tile of the street.
    WaitingAt(Pos),
    /// The thief escaped at this time, and leaves in the van.
    Since(Duration),
}

impl Getaway {
    /// How far the thief's leap into the van has come, from 0 to 1, or `None` if there is no escape.
    pub(super) fn leap(self, now: Duration) -> Option<f32> {
        let Self::Since(escape) = self else { return None };
        Some(now.saturating_sub(escape + LEAP[0]).div_duration_f32(LEAP[1] - LEAP[0]).min(1.0))
    }
}

#[derive(Component, Default)]
pub struct Van {
    /// Where the van parks and which way it faces, or `None` before the first frame.
    spot: Option<(Vec2, Direction)>,
    /// How far the van is from its spot: 0 when it is parked, and 1 when it is out of sight.
    away: f32,
    last_frame: Duration,
}

/// Which way the van lies from a tile of the street. It faces the same way, so that it never crosses the building.
pub fn way_from(street: Pos) -> Direction {
    if street.x < 0 { Direction::Left } else { Direction::Right }
}

/// Where the middle of the van is, measured from the tile that it waits beside.
pub fn offset(way: Direction) -> Vec2 {
    Vec2::new(if way == Direction::Left { -BESIDE } else { BESIDE }, -0.05)
}

pub fn spawn(board: &mut ChildSpawnerCommands) {
    board.spawn((Van::default(), figure()));
}

impl Van {
    /// Drives for some seconds towards the spot that is wanted, or away if none is. Returns whether it is still moving.
    fn steer(&mut self, wanted: Option<(Vec2, Direction)>, seconds: f32) -> bool {
        let change = seconds / ARRIVING_SECONDS;
        let Some((at, facing)) = &mut self.spot else {
            (self.spot, self.away) = (wanted.or(Some((Vec2::ZERO, Direction::Right))), f32::from(wanted.is_none()));
            return false;
        };
        match wanted {
            Some((goal, way)) if way == *facing || self.away + change >= 1.0 => {
                *at = if self.away + change >= 1.0 {
                    goal
                } else {
                    at.move_towards(goal, change * at.distance(goal).max(1.0) * 4.0)
                };
                (*facing, self.away) = (way, (self.away - change).max(0.0));
                self.away > 0.0 || *at != goal
            }
            _ => {
                self.away = (self.away + change).min(1.0);
                self.away < 1.0
            }
        }
    }
}

pub fn drive(
    board: Shown<(Entity, &Getaway, &BoardScene, &Fit)>,
    mut vans: Query<(&mut Van, &ChildOf, &mut Sprite, &mut Transform, &mut Visibility)>,
    (preferences, clock): (Res<Preferences>, Res<Clock>),
    mut textures: Textures,
    mut demand: ResMut<FrameDemand>,
) {
    let (board, &getaway, scene, fit) = *board;
    let Some((mut van, _, mut sprite, mut transform, mut visibility)) =
        vans.iter_mut().find(|it| it.1.parent() == board)
    else {
        return;
    };
    // The window may have slept since the last frame, and that time does not count.
    let elapsed = clock.now.saturating_sub(std::mem::replace(&mut van.last_frame, clock.now)).as_secs_f32().min(0.1);
    let seconds = if preferences.settings.reduced_motion { ARRIVING_SECONDS } else { elapsed };
    let spot = |street| Some((centre(street) + offset(way_from(street)), way_from(street)));
    let is_moving = match getaway {
        Getaway::NoVan => van.steer(None, seconds),
        Getaway::WaitingAt(street) => van.steer(spot(street), seconds),
        Getaway::Since(escape) if clock.now < escape + LEAP[1] => van.steer(spot(scene.state().at()), seconds),
        Getaway::Since(escape) => {
            van.away = (clock.now - escape - LEAP[1]).div_duration_f32(GETAWAY - LEAP[1]).min(1.0);
            true
        }
    };
    demand.move_while(is_moving);
    visibility.set_if_neq(visible_if(van.away < 1.0 && fit.tile > 0.0));
    if let Some((at, facing)) = van.spot.filter(|_| van.away < 1.0 && fit.tile > 0.0) {
        let side = (fit.texture_side() as f32 * SIZE).ceil() as u32;
        let driven = Vec2::X * offset(facing).x.signum() * OUT_OF_SIGHT * van.away * van.away;
        sprite.image = textures.sprite(art::Sprite::Van, side);
        (sprite.flip_x, sprite.color) = (facing == Direction::Left, Color::WHITE.with_alpha(1.0 - van.away.powi(4)));
        *transform = fit.crisply(at + driven, side, VAN_Z);
    }
}
