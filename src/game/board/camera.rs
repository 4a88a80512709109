//! Fits the plan into the room that the screen leaves for it, on whole pixels.

use bevy::prelude::*;

use super::actor::Motion;
use super::{CURTAINS_Z, centre, world};
use crate::art::palette;
use crate::game::cue::{Cue, Zoom};
use crate::game::screens::Game;
use crate::game::ui::colour;
use crate::game::window::Viewport;
use crate::rules::Pos;

// Tile sizes in logical pixels.
const READABLE: f32 = 19.0;
const FOLLOWING: f32 = 32.0;
const LARGEST: f32 = 96.0;
/// In physical pixels: a sheet of larger tiles would pass the limits of some graphics drivers.
const LARGEST_TEXTURE: f32 = 192.0;
const ZOOM_STEP: f32 = 1.3;

/// How the plan lies in the window, in physical pixels.
#[derive(Resource, Default)]
pub struct Fit {
    /// Zero while there is no board. Whole, unless tiles are too small to make out anyway.
    pub tile: f32,
    origin: Vec2,
    is_large: bool,
    is_whole: bool,
    /// The tile size that the player has zoomed to.
    zoomed: Option<f32>,
    /// The plan's size and the kind of view for which `zoomed` holds.
    zoomed_on: (Vec2, bool),
}

/// How the plan lies in its slot, in the interface's units.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    origin: Vec2,
    pub tile: f32,
    /// Whether the plan is too large to be both whole and readable.
    pub is_large: bool,
    pub is_whole: bool,
}

impl Placement {
    pub fn centre_of(&self, pos: Pos) -> Vec2 {
        self.origin + centre(pos) * self.tile
    }
}

impl Fit {
    pub fn position_at(&self, pixel: Vec2) -> Pos {
        let tile = ((pixel - self.origin) / self.tile.max(0.01)).floor().clamp(Vec2::splat(-9.0), Vec2::splat(9999.0));
        Pos::new(tile.x as i32, tile.y as i32)
    }

    pub fn within(&self, slot: Rect, pixels: f32) -> Placement {
        Placement {
            origin: (self.origin - slot.min) / pixels,
            tile: self.tile / pixels,
            is_large: self.is_large,
            is_whole: self.is_whole,
        }
    }

    /// The size at which art is rasterised for a tile.
    pub fn texture_side(&self) -> u32 {
        self.tile.ceil() as u32
    }

    /// The nearest point, in tiles, that is a whole number of pixels from the middle of a tile.
    pub fn snapped(&self, point: Vec2) -> Vec2 {
        ((point - 0.5) * self.tile).round() / self.tile + 0.5
    }
}

/// Rounds down to one of a few sizes, since each size costs a sheet of tiles.
fn rung(size: f32) -> f32 {
    let step = match size {
        ..4.0 => return size,
        ..32.0 => 1.0,
        ..64.0 => 2.0,
        ..128.0 => 8.0,
        _ => 16.0,
    };
    (size.min(LARGEST_TEXTURE) / step).floor() * step
}

/// Hides what of a large plan lies outside the slot, on one side.
#[derive(Component)]
pub struct Curtain(Vec2);

pub fn spawn(mut commands: Commands) {
    let night = colour(palette::NIGHT);
    commands.spawn((Camera2d, Camera { clear_color: night.into(), ..default() }, Msaa::Off));
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        commands.spawn((Curtain(side), Sprite::from_color(night, Vec2::ONE), Visibility::Hidden));
    }
}

pub fn fit(
    mut game: NonSendMut<Game>,
    mut cues: MessageReader<Cue>,
    viewport: Res<Viewport>,
    motion: Res<Motion>,
    mut fit: ResMut<Fit>,
) {
    let slot = viewport.board;
    let Some(stage) = game.stage().filter(|_| slot.size().min_element() >= 1.0) else {
        fit.tile = 0.0;
        return cues.clear();
    };
    let plan = &stage.scene.level().plan;
    let tiles = Vec2::new(plan.width() as f32, plan.height() as f32) + 2.0;
    if std::mem::replace(&mut fit.zoomed_on, (tiles, stage.overview)) != (tiles, stage.overview) {
        fit.zoomed = None;
    }
    let largest = rung(LARGEST * viewport.density.max(viewport.size.y / 720.0));
    let whole = rung((slot.size() / tiles).min_element()).min(largest);
    let readable = rung(FOLLOWING * viewport.density);
    fit.is_large = whole < READABLE * viewport.density;
    let usual = if fit.is_large && !stage.overview { readable } else { whole };
    for cue in cues.read() {
        let now = fit.zoomed.unwrap_or(usual).clamp(whole, largest);
        fit.zoomed = match cue {
            Cue::Zoom(Zoom::In) => Some(rung(now * ZOOM_STEP).max(now.floor() + 1.0)),
            Cue::Zoom(Zoom::Out) => Some(rung(now / ZOOM_STEP)),
            Cue::Zoom(Zoom::WholePlan) if now > whole => Some(0.0),
            Cue::Zoom(Zoom::WholePlan) => fit.is_large.then_some(readable),
            _ => continue,
        };
    }
    fit.tile = fit.zoomed.unwrap_or(usual).clamp(whole, largest);
    fit.is_whole = fit.tile == whole;

    // Centred along an axis where it fits; elsewhere it follows, but never shows beyond the street.
    let spare = slot.size() - tiles * fit.tile;
    let following = slot.half_size() - (stage.focus.map_or(motion.at, centre) + 1.0) * fit.tile;
    let corner = Vec2::select(spare.cmpge(Vec2::ZERO), spare / 2.0, following.max(spare).min(Vec2::ZERO));
    fit.origin = (slot.min + corner).round() + fit.tile;
}

pub fn aim(
    fit: Res<Fit>,
    viewport: Res<Viewport>,
    camera: Single<(&mut Transform, &mut Projection), Without<Curtain>>,
    mut curtains: Query<(&Curtain, &mut Transform, &mut Visibility)>,
) {
    for (_, _, mut visibility) in &mut curtains {
        visibility.set_if_neq(if fit.tile > 0.0 && !fit.is_whole { Visibility::Inherited } else { Visibility::Hidden });
    }
    if fit.tile == 0.0 {
        return;
    }
    let in_tiles = |pixel: Vec2| (pixel - fit.origin) / fit.tile;
    let (mut transform, mut projection) = camera.into_inner();
    transform.translation = world(in_tiles(viewport.size / 2.0), 0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = viewport.density / fit.tile;
    }
    for (Curtain(side), mut transform, _) in &mut curtains {
        let middle = viewport.board.center() + *side * (viewport.board.half_size() + viewport.size / 2.0);
        let size = viewport.size * (2.0 - side.abs()) / fit.tile;
        *transform = Transform::from_translation(world(in_tiles(middle), CURTAINS_Z)).with_scale(size.extend(1.0));
    }
}
