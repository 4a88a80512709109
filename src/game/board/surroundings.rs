//! Draws the town round a board: the road, the light of the street lamps, and the houses across the road.

use bevy::prelude::*;

use super::{BoardArea, BoardScene, Fit, figure, visible_if, world};
use crate::art::{self, Contrast, Layer, palette};
use crate::game::screen::Shown;
use crate::game::textures::Textures;
use crate::game::ui::WindowMetrics;
use crate::rules::{Direction, Theme};

/// The town is drawn to the scale of the plan's tiles, but not smaller than this many logical pixels a tile.
const SMALLEST_SCALE: f32 = 44.0;
// The next three constants are in tiles of that scale.
const HOUSE: f32 = 3.0;
/// The width of the road on the left and the right.
const ROAD: f32 = 1.5;
const LAMPLIGHT: f32 = 3.6;
const HOUSES_IN_A_ROW: u8 = 3;

#[derive(Component, Clone, Copy)]
pub enum Surrounding {
    Road,
    /// The light of the lamp at a corner, which is given as 0 or 1 along each axis.
    Lamplight(Vec2),
    /// One of a row of houses on one side of the building.
    House(Direction, u8),
}

pub fn spawn(board: &mut ChildSpawnerCommands) {
    let lamps = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(Surrounding::Lamplight);
    let row = |side| (0..HOUSES_IN_A_ROW).map(move |nth| Surrounding::House(side, nth));
    for part in [Surrounding::Road].into_iter().chain(lamps).chain(Direction::ALL.into_iter().flat_map(row)) {
        board.spawn((part, figure()));
    }
}

/// Returns the middle of a house in pixels, or `None` if it would lie behind the words above or below the board.
fn house_place(side: Direction, nth: u8, block: Rect, area: Rect, scale: f32) -> Option<Vec2> {
    let (size, across) = (HOUSE * scale, if matches!(side, Direction::Left | Direction::Up) { -1.0 } else { 1.0 });
    let along = |count: f32| (f32::from(nth) < count).then(|| (f32::from(nth) - (count - 1.0) / 2.0) * size);
    let from_middle = match side {
        Direction::Left | Direction::Right => {
            let count = (area.height() / size).floor().min(f32::from(HOUSES_IN_A_ROW));
            Vec2::new(across * (block.half_size().x + ROAD * scale + size / 2.0), along(count)?)
        }
        Direction::Up | Direction::Down => {
            Vec2::new(along(f32::from(HOUSES_IN_A_ROW))?, across * (block.half_size().y + 0.4 * scale + size / 2.0))
        }
    };
    let house = Rect::from_center_size(block.center() + from_middle, Vec2::splat(size));
    let in_view = house.intersect(area).size();
    (in_view.x > size / 4.0 && in_view.y > size - 2.0).then_some(house.center())
}

pub fn show(
    board: Shown<(Entity, &BoardScene, &Fit)>,
    mut parts: Query<(&Surrounding, &ChildOf, &mut Sprite, &mut Transform, &mut Visibility)>,
    (area, metrics): (Res<BoardArea>, Res<WindowMetrics>),
    mut textures: Textures,
) {
    let (board, scene, fit) = *board;
    let level = scene.level();
    let plan_size = Vec2::new(level.plan.width() as f32, level.plan.height() as f32);
    let block = Rect::from_corners(fit.in_pixels(Vec2::NEG_ONE), fit.in_pixels(plan_size + 1.0));
    let scale = (fit.texture_side() as f32).max((SMALLEST_SCALE * metrics.density).round());
    for (&part, _, mut sprite, mut transform, mut visibility) in parts.iter_mut().filter(|it| it.1.parent() == board) {
        let place = match part {
            _ if fit.tile == 0.0 || textures.contrast() == Contrast::High => None,
            Surrounding::Road => {
                sprite.image = textures.repeating(art::Sprite::Cobbles, scale as u32);
                // The cobbles are counted from the plan's corner, so that they move with the plan.
                let corner = (-block.min).rem_euclid(Vec2::splat(scale)).round();
                sprite.rect = Some(Rect::from_corners(corner, corner + metrics.pixels));
                let middle = Transform::from_translation(world(fit.in_tiles(metrics.pixels / 2.0), -2.0));
                Some(middle.with_scale((metrics.pixels / fit.tile).extend(1.0)))
            }
            Surrounding::Lamplight(corner) => {
                sprite.image = textures.soft(art::Sprite::Glow(palette::LAMPLIGHT));
                sprite.color = Color::WHITE.with_alpha(0.12);
                let lamp = Vec2::new(-0.85, -0.75) + corner * (plan_size + Vec2::new(1.7, 1.0));
                let place = Transform::from_translation(world(lamp, Layer::Street as u8 as f32 + 0.5));
                Some(place.with_scale(Vec3::splat(LAMPLIGHT)))
            }
            Surrounding::House(side, nth) => {
                house_place(side, nth, block, area.0, scale).filter(|_| fit.is_whole).map(|middle| {
                    // The plan's size stands in for chance, so that each level has neighbours of its own.
                    let number =
                        usize::from(HOUSES_IN_A_ROW * side as u8 + nth) + level.plan.width() + level.plan.height();
                    let theme = Theme::all().cycle().nth(2 * number % Theme::NAMES.len()).unwrap_or_default();
                    let pixels = (HOUSE * scale) as u32;
                    sprite.image = textures.sprite(art::Sprite::House { theme, is_lit: number % 3 == 0 }, pixels);
                    sprite.color = Color::srgb(0.56, 0.58, 0.72);
                    fit.crisply(fit.in_tiles(middle), pixels, -1.0)
                })
            }
        };
        visibility.set_if_neq(visible_if(place.is_some()));
        *transform = place.unwrap_or(*transform);
    }
}
