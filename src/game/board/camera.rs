//! Aims the camera so that the board in view lies where its [`Fit`] says.

use bevy::prelude::*;

use super::{BoardArea, CURTAINS_Z, Fit, visible_if, world};
use crate::art::palette;
use crate::game::screen::InView;
use crate::game::ui::{WindowMetrics, colour};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn);
}

/// Covers the window on one side of the board's area, to hide the part of a large plan that spills out there.
#[derive(Component)]
pub struct Curtain(Vec2);

fn spawn(mut commands: Commands) {
    let night = colour(palette::NIGHT);
    commands.spawn((Camera2d, Camera { clear_color: night.into(), ..default() }, Msaa::Off));
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        commands.spawn((Curtain(side), Sprite::from_color(night, Vec2::ONE), Visibility::Hidden));
    }
}

pub fn aim(
    fit: Query<&Fit, With<InView>>,
    metrics: Res<WindowMetrics>,
    area: Res<BoardArea>,
    camera: Single<(&mut Transform, &mut Projection), Without<Curtain>>,
    mut curtains: Query<(&Curtain, &mut Transform, &mut Visibility)>,
) {
    let fit = fit.single().ok().filter(|fit| fit.tile > 0.0);
    for (_, _, mut visibility) in &mut curtains {
        visibility.set_if_neq(visible_if(fit.is_some_and(|fit| !fit.is_whole)));
    }
    let Some(fit) = fit else { return };
    let (mut transform, mut projection) = camera.into_inner();
    transform.translation = world(fit.in_tiles(metrics.pixels / 2.0), 0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = metrics.density / fit.tile;
    }
    for (Curtain(side), mut transform, _) in &mut curtains {
        let middle = area.0.center() + *side * (area.0.half_size() + metrics.pixels / 2.0);
        let size = metrics.pixels * (2.0 - side.abs()) / fit.tile;
        *transform = Transform::from_translation(world(fit.in_tiles(middle), CURTAINS_Z)).with_scale(size.extend(1.0));
    }
}
