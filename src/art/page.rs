//! The page of a picture or a film: its size, where each tile goes on it, and its heading.

use resvg::tiny_skia::{Pixmap, Transform};

use super::compose::UNITS;
use super::raster::{blank, parse};
use super::{Contrast, palette};
use crate::format::{Diagnostic, one_line};
use crate::rules::{Level, Pos};

const MARGIN: u32 = 24;
const HEADING: u32 = 84;
/// The least width of a page at its own size, which leaves room for a title over the narrowest plan.
const MIN_WIDTH: u32 = 480;
/// The most pixels that the tiles may span in either direction, unless a width is asked for.
const MAX_SIDE: u32 = 5200;
const MOST_PIXELS: u64 = 64 << 20;

#[derive(Clone, Copy)]
pub(super) struct Page {
    pub width: u32,
    pub height: u32,
    /// A tile's side in pixels.
    pub side: u32,
    /// Where the street's top-left corner is.
    left: u32,
    top: u32,
    /// How much larger the heading and the margins are than at the page's own size.
    pub scale: f32,
}

impl Page {
    /// Lays out a page with tiles of the art's own size.
    pub fn full_size(level: &Level) -> Self {
        Self::with_tiles(level, UNITS)
    }

    fn with_tiles(level: &Level, side: u32) -> Self {
        let (columns, rows) = tiles(level);
        let width = (columns * side + 2 * MARGIN).max(MIN_WIDTH);
        Self {
            width,
            height: HEADING + rows * side + MARGIN,
            side,
            left: (width - columns * side) / 2,
            top: HEADING,
            scale: 1.0,
        }
    }

    /// Lays out a page of pixels that is `width` wide. Without a width, the tiles of a large plan shrink to fit.
    pub fn of_pixels(level: &Level, width: Option<u32>) -> Result<Self, Diagnostic> {
        let (columns, rows) = tiles(level);
        let Some(width) = width else { return Ok(Self::with_tiles(level, UNITS.min(MAX_SIDE / columns.max(rows)))) };
        let share = |own_width: u32| width as f32 / own_width as f32;
        // The heading of a large plan does not shrink with the tiles, or it could not be read.
        let scale = share(Self::full_size(level).width).max(share(2 * MIN_WIDTH).min(1.0));
        let [margin, top] = [MARGIN, HEADING].map(|length| (length as f32 * scale) as u32);
        let side = ((width - 2 * margin) / columns).min((UNITS as f32 * scale) as u32);
        let height = top + rows * side + margin;
        match side {
            0 => {
                Err(Diagnostic::new(format!("{width} pixels are too few for this plan"))
                    .help("give a greater `--width`"))
            }
            _ if u64::from(width) * u64::from(height) > MOST_PIXELS || height > u16::MAX.into() => {
                Err(Diagnostic::new(format!("a picture of {width} by {height} pixels is too large"))
                    .help("give a smaller `--width`"))
            }
            _ => Ok(Self { width, height, side, left: (width - columns * side) / 2, top, scale }),
        }
    }

    /// The top-left corner of a tile.
    pub fn corner(self, pos: Pos) -> (u32, u32) {
        (self.left + (pos.x + 1) as u32 * self.side, self.top + (pos.y + 1) as u32 * self.side)
    }

    /// Wraps SVG that is drawn in the art's units from the street's corner, so that it lies on the tiles.
    pub fn on_tiles(self, body: &str) -> String {
        let scale = self.side as f32 / UNITS as f32;
        format!(r#"<g transform="translate({} {}) scale({scale})">{body}</g>"#, self.left, self.top)
    }

    /// Returns the page's background and heading as SVG.
    pub fn heading(self, name: &str, caption: &str) -> String {
        let name = one_line(name, 200);
        // A long name is set smaller rather than cut.
        let ems: f32 = name.chars().map(|letter| if letter.len_utf8() < 3 { 0.62 } else { 1.0 }).sum();
        let size = ((self.width as f32 / self.scale - 2.0 * MARGIN as f32) / ems).clamp(3.0, 26.0).floor();
        let (name, caption) = (html_escape::encode_text(&name), html_escape::encode_text(caption));
        let (Self { width, height, scale, .. }, night, text, muted) =
            (self, palette::NIGHT, palette::TEXT, palette::MUTED);
        format!(
            r#"<title>{name}</title>
<rect width="{width}" height="{height}" fill="{night}"/>
<g transform="scale({scale})">
<text x="{MARGIN}" y="42" font-size="{size}" font-weight="700" fill="{text}">{name}</text>
<text x="{MARGIN}" y="67" font-size="15" font-weight="500" fill="{muted}">{caption}</text>
</g>
"#
        )
    }

    /// Returns an SVG document of this page that is shown `shown_width` pixels wide.
    pub fn document(self, shown_width: u32, body: &str) -> String {
        let Self { width, height, .. } = self;
        let shown_height = (u64::from(height) * u64::from(shown_width)).div_ceil(width.into());
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{shown_width}" height="{shown_height}" viewBox="0 0 {width} {height}" font-family="Inter, sans-serif">
{body}</svg>
"#
        )
    }

    pub fn blank(self) -> Pixmap {
        blank(self.width, self.height)
    }

    pub fn draw(self, body: &str, pixels: &mut Pixmap) {
        resvg::render(
            &parse(&self.document(self.width, body), Contrast::Normal),
            Transform::identity(),
            &mut pixels.as_mut(),
        );
    }
}

/// How many tiles a level spans each way, with its street.
fn tiles(level: &Level) -> (u32, u32) {
    (level.plan.width() as u32 + 2, level.plan.height() as u32 + 2)
}
