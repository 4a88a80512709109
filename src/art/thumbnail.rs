//! Draws a level's thumbnail: in the game's art if the tiles are large enough to make out, or else as plain blocks.

use std::sync::Arc;

use super::raster::blank;
use super::{Line, Painter, Pixels, Scene, Sprite, palette};
use crate::rules::{Level, Pos, Tile};

const SMALLEST_ART: u32 = 3;

/// Draws the building, without its street, centred in `width` by `height` pixels.
pub fn thumbnail(painter: &mut Painter, level: &Arc<Level>, width: u32, height: u32) -> Pixels {
    let (columns, rows) = (level.plan.width() as u32, level.plan.height() as u32);
    let side = (width / columns).min(height / rows.max(5));
    if side < SMALLEST_ART {
        return blocks(painter, level, width, height);
    }
    let (scene, mut page) = (Scene::new(level.clone(), Line::Trail), blank(width, height));
    let (left, top) = ((width - side * columns) / 2, (height - side * rows) / 2);
    let placed = level.plan.tiles().flat_map(|(pos, _)| {
        let (x, y) = (left + pos.x as u32 * side, top + pos.y as u32 * side);
        scene.sprites(pos).into_iter().flatten().map(move |sprite| (x, y, sprite))
    });
    painter.stamp(&mut page, placed, side);
    page.into()
}

fn blocks(painter: &mut Painter, Level { plan, theme, .. }: &Level, width: u32, height: u32) -> Pixels {
    let [floor, wall] =
        [Sprite::Floor { theme: *theme, light: true }, Sprite::Wall(*theme, u8::MAX)].map(|it| painter.colour(it));
    let side = (width as f32 / plan.width() as f32).min(height as f32 / plan.height() as f32);
    let tile = |pixel: u32, pixels: u32, tiles: usize| {
        ((pixel as f32 + 0.5 - pixels as f32 / 2.0) / side + tiles as f32 / 2.0).floor() as i32
    };
    let pixel = |x, y| {
        let pos = Pos::new(tile(x, width, plan.width()), tile(y, height, plan.height()));
        let [red, green, blue] = match plan.tile(pos) {
            Tile::Floor => floor,
            Tile::Wall => wall,
            Tile::Document | Tile::Prize => palette::PAPER,
            Tile::Shutter => palette::SHUTTER,
            Tile::Pick => palette::TEXT,
            Tile::Switch | Tile::Gate { .. } => palette::CIRCUIT,
            Tile::Key(letter) | Tile::Door(letter) => palette::of_letter(letter),
        }
        .bytes();
        [red, green, blue, if plan.is_inside(pos) { u8::MAX } else { 0 }]
    };
    Pixels { width, height, rgba: (0..height).flat_map(|y| (0..width).flat_map(move |x| pixel(x, y))).collect() }
}
