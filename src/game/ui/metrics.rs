//! Measures the window, and chooses the scale at which the interface is drawn in it.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use crate::game::frame::Frame;
use crate::game::input::Keymap;
use crate::game::profile::Preferences;

/// The window size at which one unit of the interface is one logical pixel, with text at its normal size.
const DESIGNED_FOR: Vec2 = Vec2::new(1280.0, 720.0);
/// The smallest scale. Below it text gets hard to read, so a small window gets a tighter layout instead.
const MIN_SCALE: f32 = 0.85;
/// The width and height, in units, that every screen can count on, however large the player has set the text.
const LEAST_ROOM: f32 = 380.0;
/// The smallest side of a button that a finger can hit, in logical pixels.
const FINGER: f32 = 44.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<UiScale>().insert_resource(WindowMetrics {
        pixels: DESIGNED_FOR,
        density: 1.0,
        unit: 1.0,
        is_touch: false,
    });
    app.add_systems(Update, measure.in_set(Frame::Stage));
}

/// The window's size and the interface's scale, in physical pixels.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct WindowMetrics {
    pub pixels: Vec2,
    /// How many physical pixels make a logical pixel.
    pub density: f32,
    /// How many physical pixels make a unit of the interface.
    pub unit: f32,
    /// Whether the game is in touch mode: the screen has been touched more recently than a key.
    pub is_touch: bool,
}

impl WindowMetrics {
    /// Whether the window calls for the tighter layout.
    pub fn is_compact(&self) -> bool {
        self.pixels.x / self.unit < 1000.0 || self.is_short()
    }

    pub fn is_portrait(&self) -> bool {
        self.pixels.y > self.pixels.x
    }

    /// Whether the window is as narrow as a phone that is held upright.
    pub fn is_narrow(&self) -> bool {
        self.pixels.x / self.unit < 620.0
    }

    /// Whether buttons go down the side, as on a phone that lies on its side.
    pub fn has_rail(&self) -> bool {
        self.is_touch && !self.is_portrait() && self.pixels.y / self.unit < 520.0
    }

    /// Returns the smallest side of a button that a finger can hit, in units.
    pub fn finger(&self) -> f32 {
        (FINGER * self.density / self.unit).ceil()
    }

    pub fn is_short(&self) -> bool {
        self.pixels.y / self.unit < 660.0
    }
}

fn measure(
    window: Single<&Window, With<PrimaryWindow>>,
    preferences: Res<Preferences>,
    keymap: Res<Keymap>,
    mut metrics: ResMut<WindowMetrics>,
    ui_scale: ResMut<UiScale>,
) {
    let (pixels, density) = (window.physical_size().as_vec2().max(Vec2::ONE), window.scale_factor());
    // The scale changes in steps, so that dragging the window's edge does not rasterise fonts at every size.
    let fit = ((pixels / density / DESIGNED_FOR).min_element() * 20.0).floor() / 20.0;
    let most = ((pixels / density).min_element() / LEAST_ROOM * 20.0).floor().max(10.0) / 20.0;
    let scale = (fit.max(MIN_SCALE) * preferences.settings.text_size.factor()).min(most);
    ui_scale.map_unchanged(|scale| &mut scale.0).set_if_neq(scale);
    metrics.set_if_neq(WindowMetrics { pixels, density, unit: density * scale, is_touch: keymap.is_touch });
}
