//! The interface. A screen describes what it shows as a tree of elements, and entities follow that tree.

mod element;
pub mod fonts;
mod mount;
mod textures;
mod theme;
pub mod widgets;

use bevy::prelude::*;

pub use self::element::*;
pub use self::mount::{BoardSlot, Hit, HitTest};
pub use self::textures::Textures;
pub use self::theme::{Tone, colour};
use super::Frame;
use super::screens::Game;
use super::window::Viewport;

/// The window for which sizes are given.
const DESIGNED_FOR: Vec2 = Vec2::new(1280.0, 720.0);
/// Below this text gets hard to read, so a small window gets a tighter layout instead.
const MIN_SCALE: f32 = 0.85;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<UiScale>().init_resource::<Textures>().init_resource::<fonts::Fonts>();
    app.init_resource::<mount::Tree>();
    app.add_systems(Update, scale_to_window.in_set(Frame::Tick));
    app.add_systems(Update, mount::show.in_set(Frame::Present).after(super::board::BoardSystems));
}

fn scale_to_window(viewport: Res<Viewport>, mut game: NonSendMut<Game>, mut ui_scale: ResMut<UiScale>) {
    let logical = viewport.size / viewport.density;
    // In steps, so that dragging the window's edge does not make fonts at every size.
    let fit = ((logical / DESIGNED_FOR).min_element() * 20.0).floor() / 20.0;
    let scale = fit.max(MIN_SCALE) * game.context.settings.text_size.factor();
    if ui_scale.0 != scale {
        ui_scale.0 = scale;
    }
    game.context.canvas = logical / scale;
}
