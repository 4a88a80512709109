//! Draws a level under its title as an SVG or PNG file, perhaps with a route, without a window.

use std::fmt::Write;
use std::sync::Arc;

use resvg::usvg::{Indent, WriteOptions};
use rustc_hash::FxHashMap;

use super::page::Page;
use super::ribbon::ribbon;
use super::{Line, Painter, Scene, Sprite};
use crate::format::Diagnostic;
use crate::rules::{Level, Stride};

pub struct Picture<'a> {
    pub level: &'a Arc<Level>,
    pub route: &'a [Stride],
    pub caption: &'a str,
    /// The width in pixels, if it is not to be the picture's own.
    pub width: Option<u32>,
}

/// A sprite with its top-left corner on the page.
type Placed = (u32, u32, Sprite);

impl Picture<'_> {
    /// Returns the picture as SVG. The letters on tiles are outlines, so only the heading needs a font.
    pub fn svg(&self) -> String {
        let (page, mut painter, mut ids) = (Page::full_size(self.level), Painter::default(), FxHashMap::default());
        let (mut symbols, mut body) = (String::new(), String::new());
        for (sprites, over_them) in self.layers(page) {
            for (x, y, sprite) in sprites {
                let next = ids.len();
                let id = *ids.entry(sprite).or_insert_with(|| {
                    let options = WriteOptions {
                        id_prefix: Some(format!("t{next}-")),
                        indent: Indent::None,
                        ..Default::default()
                    };
                    _ = writeln!(symbols, r#"<g id="t{next}">{}</g>"#, painter.tree(sprite).to_string(&options));
                    next
                });
                _ = writeln!(body, r##"<use xlink:href="#t{id}" x="{x}" y="{y}"/>"##);
            }
            _ = writeln!(body, "{over_them}");
        }
        let heading = page.heading(&self.level.name, self.caption);
        page.document(self.width.unwrap_or(page.width), &format!("{heading}<defs>\n{symbols}</defs>\n{body}"))
    }

    pub fn png(&self) -> Result<Vec<u8>, Diagnostic> {
        let page = Page::of_pixels(self.level, self.width)?;
        let (mut pixels, mut painter) = (page.blank(), Painter::default());
        page.draw(&page.heading(&self.level.name, self.caption), &mut pixels);
        for (sprites, over_them) in self.layers(page) {
            painter.stamp(&mut pixels, sprites.into_iter(), page.side);
            page.draw(&over_them, &mut pixels);
        }
        pixels.encode_png().map_err(|error| Diagnostic::new(format!("cannot make the picture: {error}")))
    }

    /// Returns the building with the route's line over it, and then the things in it with the numbers over them.
    fn layers(&self, page: Page) -> [(Vec<Placed>, String); 2] {
        let mut scene = Scene::new(self.level.clone(), Line::Yours);
        scene.draw_guards_walk(self.route);
        let (mut building, mut things) = (Vec::new(), Vec::new());
        for pos in self.level.plan.positions() {
            let (x, y) = page.corner(pos);
            for sprite in scene.still_sprites(pos) {
                let is_thing = matches!(
                    sprite,
                    Sprite::Document { .. }
                        | Sprite::Prize
                        | Sprite::Door(_)
                        | Sprite::Key { .. }
                        | Sprite::Pick { .. }
                        | Sprite::Switch { .. }
                        | Sprite::Guard { .. }
                );
                if is_thing { &mut things } else { &mut building }.push((x, y, sprite));
            }
        }
        let [line, numbers] = ribbon(&self.level.plan, self.route).map(|svg| page.on_tiles(&svg));
        [(building, line), (things, numbers)]
    }
}
