//! Draws a scene under its title as an SVG or PNG file, without a window.

use std::fmt::Write;

use resvg::tiny_skia::Transform;
use resvg::usvg::{Indent, WriteOptions};
use rustc_hash::FxHashMap;

use super::compose::UNITS;
use super::raster::{blank, parse};
use super::{Contrast, Painter, Scene, Sprite, palette};
use crate::format::one_line;

const MARGIN: u32 = 24;
const HEADING: u32 = 84;
/// The least width of a picture, which leaves room for a title over the narrowest plan.
const MIN_WIDTH: u32 = 480;
/// The most pixels that the tiles of a PNG may span in either direction. On a large plan they shrink to fit.
const MAX_PNG_SIDE: u32 = 5200;

pub struct Picture<'a> {
    pub scene: &'a Scene,
    pub caption: &'a str,
}

impl Picture<'_> {
    /// Returns the picture as SVG. The letters on tiles are outlines, so only the heading needs a font.
    pub fn svg(&self) -> String {
        let (mut painter, mut ids) = (Painter::default(), FxHashMap::default());
        let (mut symbols, mut tiles) = (String::new(), String::new());
        for (x, y, sprite) in self.placed(UNITS) {
            let next = ids.len();
            let id = *ids.entry(sprite).or_insert_with(|| {
                let options =
                    WriteOptions { id_prefix: Some(format!("t{next}-")), indent: Indent::None, ..Default::default() };
                _ = writeln!(symbols, r#"<g id="t{next}">{}</g>"#, painter.tree(sprite).to_string(&options));
                next
            });
            _ = writeln!(tiles, r##"<use xlink:href="#t{id}" x="{x}" y="{y}"/>"##);
        }
        self.page(UNITS, &format!("<defs>\n{symbols}</defs>\n{tiles}"))
    }

    pub fn png(&self) -> std::io::Result<Vec<u8>> {
        let (columns, rows) = self.tiles();
        let side = UNITS.min(MAX_PNG_SIDE / columns.max(rows));
        let (width, height) = self.size(side);
        let mut page = blank(width, height);
        resvg::render(&parse(&self.page(side, ""), Contrast::Normal), Transform::identity(), &mut page.as_mut());
        Painter::default().stamp(&mut page, self.placed(side), side);
        page.encode_png().map_err(std::io::Error::other)
    }

    fn tiles(&self) -> (u32, u32) {
        let plan = &self.scene.level().plan;
        (plan.width() as u32 + 2, plan.height() as u32 + 2)
    }

    fn size(&self, side: u32) -> (u32, u32) {
        let (columns, rows) = self.tiles();
        ((columns * side + 2 * MARGIN).max(MIN_WIDTH), HEADING + rows * side + MARGIN)
    }

    /// Each sprite with its top-left corner on the page, lower layers first.
    fn placed(&self, side: u32) -> impl Iterator<Item = (u32, u32, Sprite)> {
        let left = (self.size(side).0 - self.tiles().0 * side) / 2;
        self.scene.level().plan.positions().flat_map(move |pos| {
            let (x, y) = (left + (pos.x + 1) as u32 * side, HEADING + (pos.y + 1) as u32 * side);
            self.scene.still_sprites(pos).map(move |sprite| (x, y, sprite))
        })
    }

    fn page(&self, side: u32, body: &str) -> String {
        let (width, height) = self.size(side);
        let name = one_line(&self.scene.level().name, 200);
        // A long name is set smaller rather than cut.
        let ems: f32 = name.chars().map(|letter| if letter.len_utf8() < 3 { 0.62 } else { 1.0 }).sum();
        let size = ((width - 2 * MARGIN) as f32 / ems).clamp(3.0, 26.0).floor();
        let (name, caption) = (html_escape::encode_text(&name), html_escape::encode_text(self.caption));
        let (night, text, muted) = (palette::NIGHT, palette::TEXT, palette::MUTED);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Inter, sans-serif">
<title>{name}</title>
<rect width="{width}" height="{height}" fill="{night}"/>
<text x="{MARGIN}" y="42" font-size="{size}" font-weight="700" fill="{text}">{name}</text>
<text x="{MARGIN}" y="67" font-size="15" font-weight="500" fill="{muted}">{caption}</text>
{body}</svg>
"#
        )
    }
}
