//! A plan as plain blocks of colour, for sizes at which sprites would be mud.

use super::{Pixels, palette};
use crate::rules::{Plan, Pos, Tile};

/// The plan centred in `width` by `height` pixels.
pub fn thumbnail(plan: &Plan, width: u32, height: u32) -> Pixels {
    let (columns, rows) = (plan.width() as f32, plan.height() as f32);
    let fit = (width as f32 / columns).min(height as f32 / rows);
    let side = if fit >= 2.0 { fit.floor().min(height as f32 / 5.0).floor().max(1.0) } else { fit };
    let corner = ((width as f32 - side * columns) / 2.0).floor();
    let top = ((height as f32 - side * rows) / 2.0).floor();
    let pixel = |x: u32, y: u32| {
        let (x, y) = ((x as f32 + 0.5 - corner) / side, (y as f32 + 0.5 - top) / side);
        let pos = Pos::new(x.floor() as i32, y.floor() as i32);
        if !plan.is_inside(pos) {
            return [0; 4];
        }
        // Items are dots, so that they differ from doors by shape.
        let on_dot = side < 4.0 || (x.fract() - 0.5).hypot(y.fract() - 0.5) < 0.42;
        let [red, green, blue] = match plan.tile(pos) {
            Tile::Wall => palette::WALL,
            Tile::Door(letter) => palette::of_letter(letter),
            Tile::Key(letter) if on_dot => palette::of_letter(letter),
            Tile::Document if on_dot => palette::PAPER,
            _ => palette::FLOOR,
        }
        .bytes();
        [red, green, blue, u8::MAX]
    };
    Pixels { width, height, rgba: (0..height).flat_map(|y| (0..width).flat_map(move |x| pixel(x, y))).collect() }
}
