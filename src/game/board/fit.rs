//! Chooses the zoom and position at which the plan is drawn in the board's area, aligned to whole pixels.

use bevy::prelude::*;

use super::motion::Motion;
use super::{BoardScene, centre, world};
use crate::game::input::{BoardPointer, BoardSlot, Command, Commanded, Fingers, KeyScope, Pinched, Wheel};
use crate::game::screen::{InView, Shown, Top};
use crate::game::ui::WindowMetrics;
use crate::rules::Pos;

// The next four constants are tile sizes in logical pixels.
const READABLE: f32 = 19.0;
/// The smallest readable tile on a touch screen, which is held closer and has finer pixels.
const READABLE_IN_HAND: f32 = 11.0;
const FOLLOWING: f32 = 32.0;
const LARGEST: f32 = 96.0;
/// The largest tile in physical pixels. A sheet of larger tiles would pass the limits of some graphics drivers.
const LARGEST_TEXTURE: f32 = 192.0;
const ZOOM_STEP: f32 = 1.3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BoardArea>().add_message::<Zoom>();
    app.add_observer(zoom_by_key).add_observer(zoom_by_wheel).add_observer(zoom_by_pinch).add_observer(point_at_tile);
}

/// The area that the screen leaves for the board, in physical pixels. It keeps its value until another is laid out.
#[derive(Resource, Default)]
pub struct BoardArea(pub Rect);

/// Which part of the plan a screen wants in view.
#[derive(Component, Clone, Copy, Default, PartialEq)]
pub struct Framing {
    /// Whether a large plan is shown whole at first, rather than close up.
    pub overview: bool,
    /// The tile to keep in view. With `None`, the view follows the actor.
    pub focus: Option<Pos>,
    /// The tiles that a message speaks of. The view widens until it holds them and the focus.
    pub subject: Option<IRect>,
}

impl Framing {
    pub fn about(self, places: impl IntoIterator<Item = Pos>) -> Self {
        let tiles = places.into_iter().map(|pos| IRect::new(pos.x, pos.y, pos.x + 1, pos.y + 1));
        Self { subject: tiles.reduce(|all, tile| all.union(tile)), ..self }
    }
}

#[derive(Message, Clone, Copy)]
pub enum Zoom {
    In,
    Out,
    WholePlan,
    Pinch(Pinched),
}

/// The scale and position of the plan in the window, in physical pixels.
#[derive(Component, Default)]
pub struct Fit {
    /// The side of a tile, or zero until there is a level and room for it. Only tiny tiles have a fractional size.
    pub tile: f32,
    /// The size at which art is painted for a tile. During a pinch it stays as it was, and the art is scaled.
    texture_side: u32,
    origin: Vec2,
    /// Whether the plan is too large to be both whole and readable.
    pub is_large: bool,
    pub(super) is_whole: bool,
    /// The tile size that the player has zoomed to.
    zoomed: Option<f32>,
    /// The plan's size and the kind of view for which `zoomed` holds.
    zoomed_on: (Vec2, bool),
    /// The [`Framing::subject`] of the last frame. A new subject is brought into view even if the player has zoomed in.
    subject_seen: Option<IRect>,
    /// The origin to which fingers have panned, and the focus at that time. The pan lasts until the focus moves.
    panned: Option<(Vec2, Vec2)>,
}

/// The scale and position of the plan within the board's area, in the interface's units.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    origin: Vec2,
    pub tile: f32,
}

impl Placement {
    pub fn centre_of(&self, pos: Pos) -> Vec2 {
        self.origin + centre(pos) * self.tile
    }
}

impl Fit {
    pub(super) fn in_tiles(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin) / self.tile.max(0.01)
    }

    pub fn within(&self, area: &BoardArea, metrics: &WindowMetrics) -> Placement {
        Placement { origin: (self.origin - area.0.min) / metrics.unit, tile: self.tile / metrics.unit }
    }

    pub fn texture_side(&self) -> u32 {
        self.texture_side
    }

    /// Returns the place in the window of a point that is given in tiles.
    pub(super) fn in_pixels(&self, point: Vec2) -> Vec2 {
        self.origin + point * self.tile
    }

    /// Places a square picture of `side` pixels as near to `middle` as it can be while it lies on whole pixels.
    pub(super) fn crisply(&self, middle: Vec2, side: u32, z: f32) -> Transform {
        let half = side as f32 / 2.0;
        let middle = self.in_tiles((self.in_pixels(middle) - half).round() + half);
        Transform::from_translation(world(middle, z)).with_scale(Vec3::splat(side as f32 / self.tile))
    }
}

/// Rounds a tile size down to one of a few sizes, since each size needs its own sheets of tiles.
fn round_tile_size(size: f32) -> f32 {
    let step = match size {
        ..4.0 => return size,
        ..32.0 => 1.0,
        ..64.0 => 2.0,
        ..128.0 => 8.0,
        _ => 16.0,
    };
    (size.min(LARGEST_TEXTURE) / step).floor() * step
}

/// Rounds a tile size down to whole pixels, unless tiles are too small to make out anyway.
fn in_whole_pixels(size: f32) -> f32 {
    if size < 4.0 { size } else { size.floor() }
}

pub fn measure(slots: Query<(&ComputedNode, &UiGlobalTransform), With<BoardSlot>>, mut area: ResMut<BoardArea>) {
    // The slot of a screen that is out of view has no size.
    if let Some((node, place)) = slots.iter().find(|(node, _)| node.size.min_element() >= 1.0) {
        area.0 = Rect::from_center_size(place.translation, node.size);
    }
}

pub fn fit(
    mut board: Query<(&BoardScene, &Framing, &Motion, &mut Fit), With<InView>>,
    mut zooms: MessageReader<Zoom>,
    metrics: Res<WindowMetrics>,
    area: Res<BoardArea>,
    mut fingers: ResMut<Fingers>,
) {
    let slot = area.0;
    let (Ok((scene, framing, motion, mut fit)), false) = (board.single_mut(), slot.is_empty()) else {
        return zooms.clear();
    };
    let plan = &scene.level().plan;
    let tiles = Vec2::new(plan.width() as f32, plan.height() as f32) + 2.0;
    if std::mem::replace(&mut fit.zoomed_on, (tiles, framing.overview)) != (tiles, framing.overview) {
        (fit.zoomed, fit.panned) = (None, None);
    }
    let largest = round_tile_size(LARGEST * metrics.density.max(metrics.pixels.y / 720.0));
    let whole = round_tile_size((slot.size() / tiles).min_element()).min(largest);
    let readable = round_tile_size(FOLLOWING * metrics.density);
    fit.is_large = whole < if metrics.is_touch { READABLE_IN_HAND } else { READABLE } * metrics.density;
    let focus = framing.focus.map_or(motion.at, centre);
    let wanted = framing.subject.map(|subject| subject.as_rect().union_point(focus).inflate(1.0));
    let roomy = wanted.map_or(largest, |wanted| (slot.size() / wanted.size()).min_element());
    // The size shrinks by halves, so that it does not change with every step that the thief takes.
    let mut halves = std::iter::successors(Some(readable), |size| Some(round_tile_size(size / 2.0))).take(8);
    let close = halves.find(|&size| size <= roomy).unwrap_or(whole);
    let usual = if fit.is_large && !framing.overview { close } else { whole };
    for zoom in zooms.read() {
        let now = fit.zoomed.unwrap_or(usual).clamp(whole, largest);
        fit.zoomed = match zoom {
            Zoom::Pinch(Pinched { from, to, factor }) => {
                let (size, origin) = ((now * factor).clamp(whole, largest), fit.panned.map_or(fit.origin, |it| it.0));
                fit.panned = Some((*to - (*from - origin) * in_whole_pixels(size) / in_whole_pixels(now), focus));
                if *factor == 1.0 { fit.zoomed } else { Some(size) }
            }
            Zoom::In => Some(round_tile_size(now * ZOOM_STEP).max(now.floor() + 1.0)),
            Zoom::Out => Some(round_tile_size(now / ZOOM_STEP)),
            Zoom::WholePlan if now > whole => Some(0.0),
            Zoom::WholePlan => fit.is_large.then_some(readable),
        };
    }
    if std::mem::replace(&mut fit.subject_seen, framing.subject) != framing.subject {
        fit.zoomed.take_if(|zoomed| *zoomed > roomy);
    }
    fit.tile = fit.zoomed.map_or(usual, in_whole_pixels).clamp(whole, largest);
    if !fingers.are_pinching() || fit.texture_side == 0 {
        fit.texture_side = fit.tile.ceil() as u32;
    }
    fit.is_whole = fit.tile == whole;
    fingers.can_drag_plan = !fit.is_whole;

    // The plan is centred along an axis where it fits. Otherwise the view follows the focus, but stops at the street.
    let spare = slot.size() - tiles * fit.tile;
    let following = slot.half_size()
        - (wanted.filter(|_| fit.tile <= roomy).map_or(focus, |wanted| wanted.center()) + 1.0) * fit.tile;
    fit.panned.take_if(|(_, then)| *then != focus);
    let wished = fit.panned.map_or(following, |(origin, _)| origin - fit.tile - slot.min);
    let corner = Vec2::select(spare.cmpge(Vec2::ZERO), spare / 2.0, wished.max(spare).min(Vec2::ZERO));
    fit.panned = fit.panned.map(|_| (slot.min + corner + fit.tile, focus));
    fit.origin = (slot.min + corner).round() + fit.tile;
}

fn can_zoom(scope: KeyScope) -> bool {
    matches!(scope, KeyScope::Play | KeyScope::Editor)
}

fn zoom_by_key(input: On<Commanded>, scope: Top<&KeyScope>, mut zooms: MessageWriter<Zoom>) {
    zooms.write(match input.command {
        _ if !can_zoom(**scope) => return,
        Command::ZoomIn => Zoom::In,
        Command::ZoomOut => Zoom::Out,
        Command::WholePlan => Zoom::WholePlan,
        _ => return,
    });
}

fn zoom_by_wheel(wheel: On<Wheel>, scope: Top<&KeyScope>, mut zooms: MessageWriter<Zoom>) {
    if can_zoom(**scope) {
        zooms.write(if wheel.up { Zoom::In } else { Zoom::Out });
    }
}

fn zoom_by_pinch(pinch: On<Pinched>, scope: Top<&KeyScope>, mut zooms: MessageWriter<Zoom>) {
    if can_zoom(**scope) {
        zooms.write(Zoom::Pinch(*pinch));
    }
}

fn point_at_tile(pointer: On<BoardPointer<Vec2>>, fit: Shown<&Fit>, mut commands: Commands) {
    let tile = |pixel| {
        let tile = fit.in_tiles(pixel).floor().clamp(Vec2::splat(-9.0), Vec2::splat(9999.0));
        Pos::new(tile.x as i32, tile.y as i32)
    };
    commands.trigger(match *pointer {
        BoardPointer::Down { at, secondary } => BoardPointer::Down { at: tile(at), secondary },
        BoardPointer::Dragged(at) => BoardPointer::Dragged(tile(at)),
        BoardPointer::Up => BoardPointer::Up,
        BoardPointer::Over(at) => BoardPointer::Over(at.map(tile)),
    });
}
