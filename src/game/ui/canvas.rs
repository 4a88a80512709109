//! The window's size, and the interface's scale in it.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use crate::game::frame::Frame;
use crate::game::profile::Preferences;

/// The window for which sizes are given.
const DESIGNED_FOR: Vec2 = Vec2::new(1280.0, 720.0);
/// Below this text gets hard to read, so a small window gets a tighter layout instead.
const MIN_SCALE: f32 = 0.85;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<UiScale>().insert_resource(Canvas { pixels: DESIGNED_FOR, density: 1.0, unit: 1.0 });
    app.add_systems(Update, measure.in_set(Frame::Stage));
}

/// In physical pixels.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Canvas {
    pub pixels: Vec2,
    /// A logical pixel.
    pub density: f32,
    /// A unit of the interface.
    pub unit: f32,
}

impl Canvas {
    /// Whether the window calls for the tighter layout.
    pub fn is_compact(&self) -> bool {
        self.pixels.x / self.unit < 1000.0 || self.is_short()
    }

    pub fn is_short(&self) -> bool {
        self.pixels.y / self.unit < 660.0
    }
}

fn measure(
    window: Single<&Window, With<PrimaryWindow>>,
    preferences: Res<Preferences>,
    mut canvas: ResMut<Canvas>,
    ui_scale: ResMut<UiScale>,
) {
    let (pixels, density) = (window.physical_size().as_vec2().max(Vec2::ONE), window.scale_factor());
    // In steps, so that dragging the window's edge does not make fonts at every size.
    let fit = ((pixels / density / DESIGNED_FOR).min_element() * 20.0).floor() / 20.0;
    let scale = fit.max(MIN_SCALE) * preferences.settings.text_size.factor();
    ui_scale.map_unchanged(|scale| &mut scale.0).set_if_neq(scale);
    canvas.set_if_neq(Canvas { pixels, density, unit: density * scale });
}
