//! Turns sprites into pixels at exactly the size they are shown, so that nothing is ever scaled.

use resvg::tiny_skia::{Pixmap, PixmapPaint, Transform};
use rustc_hash::FxHashMap;
use usvg::Tree;

use super::Sprite;
use super::compose::{UNITS, svg};
use super::palette::Rgb;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Contrast {
    #[default]
    Normal,
    High,
}

/// An image as rows of RGBA bytes, with alpha not premultiplied.
pub struct Pixels {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

impl From<Pixmap> for Pixels {
    fn from(pixmap: Pixmap) -> Self {
        Self { width: pixmap.width(), height: pixmap.height(), rgba: pixmap.take_demultiplied() }
    }
}

/// Draws sprites as pixels. It parses each sprite's SVG only once, however many sizes it is drawn at.
#[derive(Default)]
pub struct Painter {
    contrast: Contrast,
    trees: FxHashMap<Sprite, Tree>,
}

impl Painter {
    pub fn new(contrast: Contrast) -> Self {
        Self { contrast, trees: FxHashMap::default() }
    }

    pub fn contrast(&self) -> Contrast {
        self.contrast
    }

    pub(super) fn tree(&mut self, sprite: Sprite) -> &Tree {
        let sprite = if self.contrast == Contrast::High { sprite.without_theme() } else { sprite };
        self.trees.entry(sprite).or_insert_with(|| parse(&svg(sprite), self.contrast))
    }

    fn pixmap(&mut self, sprite: Sprite, side: u32) -> Pixmap {
        let mut pixmap = blank(side, side);
        let scale = side as f32 / UNITS as f32;
        resvg::render(self.tree(sprite), Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        pixmap
    }

    pub fn paint(&mut self, sprite: Sprite, side: u32) -> Pixels {
        self.pixmap(sprite, side).into()
    }

    /// Returns a sprite's overall colour, by drawing it as a single pixel.
    pub(super) fn colour(&mut self, sprite: Sprite) -> Rgb {
        let rgba = self.paint(sprite, 1).rgba;
        Rgb(u32::from_be_bytes([0, rgba[0], rgba[1], rgba[2]]))
    }

    /// Draws each sprite with its top-left corner at the given pixel.
    pub(super) fn stamp(&mut self, page: &mut Pixmap, placed: impl Iterator<Item = (u32, u32, Sprite)>, side: u32) {
        let mut stamps = Stamps::new(side);
        placed.for_each(|(x, y, sprite)| stamps.press(self, sprite, (x, y), page));
    }
}

/// The sprites that have been drawn at one size, so that each is drawn only once however often it is used.
pub(super) struct Stamps {
    side: u32,
    drawn: FxHashMap<Sprite, Pixmap>,
}

impl Stamps {
    pub fn new(side: u32) -> Self {
        Self { side, drawn: FxHashMap::default() }
    }

    /// Draws a sprite with its top-left corner at the given pixel.
    pub fn press(&mut self, painter: &mut Painter, sprite: Sprite, (x, y): (u32, u32), page: &mut Pixmap) {
        let stamp = self.drawn.entry(sprite).or_insert_with(|| painter.pixmap(sprite, self.side));
        paste(stamp, (x as i32, y as i32), page);
    }
}

pub(super) fn paste(picture: &Pixmap, (x, y): (i32, i32), page: &mut Pixmap) {
    page.draw_pixmap(x, y, picture.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
}

pub(super) fn blank(width: u32, height: u32) -> Pixmap {
    Pixmap::new(width.max(1), height.max(1)).expect("a picture is at most some thousand pixels a side")
}

/// Gives usvg the fonts for a picture's heading. The browser's build leaves out text layout, to keep the download small.
fn resolvers() -> usvg::Resolvers<'static> {
    #[cfg(not(target_family = "wasm"))]
    {
        use std::sync::{Arc, LazyLock};

        use super::fonts::{BOLD, FALLBACKS};
        static FONTS: LazyLock<usvg::FontdbResolver> = LazyLock::new(|| {
            usvg::FontdbResolver::new(|| {
                let mut database = usvg::fontdb::Database::new();
                for font in FALLBACKS.iter().filter_map(|font| font.bytes).chain([BOLD]) {
                    database.load_font_source(usvg::fontdb::Source::Binary(Arc::new(font)));
                }
                database
            })
        });
        usvg::Resolvers { font: &*FONTS, ..Default::default() }
    }
    #[cfg(target_family = "wasm")]
    usvg::Resolvers::default()
}

pub(super) fn parse(svg: &str, contrast: Contrast) -> Tree {
    let style_sheet = (contrast == Contrast::High).then(|| include_str!("../../assets/art/high-contrast.css").into());
    Tree::from_str(svg, &usvg::Options { style_sheet, ..Default::default() }, &resolvers())
        .expect("the art is built in, and users' text in it is escaped")
}
