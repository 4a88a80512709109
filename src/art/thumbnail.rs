//! Draws a level's thumbnail: in the game's art if the tiles are large enough to make out, or else as plain blocks.

use std::sync::Arc;

use super::palette::{self, Rgb};
use super::raster::blank;
use super::{Ground, Line, Painter, Pixels, Scene, Shutter, Sprite, Wall};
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
        scene.still_sprites(pos).map(move |sprite| (x, y, sprite))
    });
    painter.stamp(&mut page, placed, side);
    page.into()
}

/// Returns the one colour that stands for a sprite where tiles are too small for their art.
pub fn block_colour(painter: &mut Painter, sprite: Sprite) -> Rgb {
    match sprite {
        // The ground is dimmed, since a single pixel of paper has no outline to set it off.
        Sprite::Ground(Ground { theme, is_yard, .. }) => {
            painter.colour(Sprite::Ground(Ground { theme, is_yard, ..Ground::default() })).dimmed()
        }
        Sprite::Wall(Wall { theme, .. }) => painter.colour(Sprite::Wall(Wall::solid(theme))),
        Sprite::Document { taken: false } | Sprite::Prize => palette::PAPER,
        Sprite::Shutter(Shutter::Open, _) => palette::SHUTTER,
        Sprite::Pick { taken: false } => palette::TEXT,
        Sprite::Switch { .. } | Sprite::Gate { .. } => palette::CIRCUIT,
        Sprite::Key { letter, taken: false } | Sprite::Door(letter) => palette::of_letter(letter),
        Sprite::Guard { .. } | Sprite::Catch => palette::LOSS,
        Sprite::Line(Line::Trail | Line::Yours, _) => palette::YOU,
        Sprite::Line(Line::Solver, _) => palette::SOLVER,
        _ => painter.colour(sprite),
    }
}

fn blocks(painter: &mut Painter, Level { plan, theme, .. }: &Level, width: u32, height: u32) -> Pixels {
    let floor = block_colour(painter, Sprite::Ground(Ground { theme: *theme, ..Ground::default() }));
    let wall = block_colour(painter, Sprite::Wall(Wall::solid(*theme)));
    let side = (width as f32 / plan.width() as f32).min(height as f32 / plan.height() as f32);
    let tile = |pixel: u32, pixels: u32, tiles: usize| {
        ((pixel as f32 + 0.5 - pixels as f32 / 2.0) / side + tiles as f32 / 2.0).floor() as i32
    };
    let pixel = |(x, y)| {
        let pos = Pos::new(tile(x, width, plan.width()), tile(y, height, plan.height()));
        let [red, green, blue] = match plan.tile(pos) {
            Tile::Floor => floor,
            Tile::Wall => wall,
            other => block_colour(painter, Sprite::of(other)),
        }
        .bytes();
        [red, green, blue, if plan.is_inside(pos) { u8::MAX } else { 0 }]
    };
    Pixels { width, height, rgba: (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).flat_map(pixel).collect() }
}
