//! The built-in fonts. Their licences are beside them in `assets/fonts`.

use std::ops::RangeInclusive;

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::PathElement;
use skrifa::{FontRef, MetadataProvider};

use super::palette::Rgb;
use crate::host::IS_BROWSER;

/// Embeds a font. The browser's build gets a copy cut down to Latin letters and the game's signs, to keep it small.
macro_rules! font {
    ($file:literal) => {
        match IS_BROWSER {
            true => include_bytes!(concat!("../../assets/fonts/cut/", $file)),
            false => include_bytes!(concat!("../../assets/fonts/", $file)),
        }
    };
}

macro_rules! fallback {
    ($file:literal, $letters:expr) => {
        Fallback {
            file: $file,
            letters: &$letters,
            bytes: if IS_BROWSER { None } else { Some(include_bytes!(concat!("../../assets/fonts/", $file))) },
        }
    };
}

pub static TEXT: &[u8] = font!("Inter-Medium.otf");
pub static BOLD: &[u8] = font!("Inter-Bold.otf");
pub static CODE: &[u8] = font!("JetBrainsMono-Medium.ttf");
/// The font for the letters on keys and doors, in which `I` and `l` look different.
static LETTERS: &[u8] = font!("JetBrainsMono-ExtraBold.ttf");

/// Returns a key's or a door's letter as an SVG path, at 100 units to the em. The origin is the middle of the
/// baseline, and y points up.
pub(super) fn outline(letter: char) -> String {
    let draw = || {
        let (font, size, mut path) = (FontRef::new(LETTERS).ok()?, Size::new(100.0), Vec::new());
        let glyph = font.charmap().map(letter)?;
        font.outline_glyphs().get(glyph)?.draw(size, &mut path).ok()?;
        let middle = font.glyph_metrics(size, LocationRef::default()).advance_width(glyph)? / 2.0;
        let piece = |element| match element {
            PathElement::MoveTo { x, y } => format!("M{} {y}", x - middle),
            PathElement::LineTo { x, y } => format!("L{} {y}", x - middle),
            PathElement::QuadTo { cx0, cy0, x, y } => format!("Q{} {cy0} {} {y}", cx0 - middle, x - middle),
            PathElement::CurveTo { .. } => unreachable!("a TrueType font has no cubic curves"),
            PathElement::Close => "Z".into(),
        };
        Some(path.into_iter().map(piece).collect())
    };
    draw().expect("the font is built in, and has every letter")
}

/// Returns ASCII text as SVG outlines, which need no font to be shown. `x` is its middle, and `y` its baseline.
pub(super) fn lettering(words: &str, x: f32, y: f32, size: f32, colour: Rgb) -> String {
    /// The width of every letter, at 100 units to the em.
    const WIDTH: f32 = 60.0;
    let letter = |(index, letter): (usize, char)| {
        let x = WIDTH * (index as f32 - (words.len() - 1) as f32 / 2.0);
        format!(r#"<path transform="translate({x})" d="{}"/>"#, outline(letter))
    };
    let (letters, scale) =
        (String::from_iter(words.chars().enumerate().filter(|it| it.1 != ' ').map(letter)), size / 100.0);
    format!(r#"<g fill="{colour}" transform="matrix({scale} 0 0 -{scale} {x} {y})">{letters}</g>"#)
}

/// A font for characters that the main fonts lack.
pub struct Fallback {
    pub file: &'static str,
    letters: &'static [RangeInclusive<char>],
    /// The font's data, or `None` in a browser, which fetches the file when a text first needs it.
    pub bytes: Option<&'static [u8]>,
}

pub static FALLBACKS: [Fallback; 6] = [
    fallback!("Inter-Medium.otf", ['\u{100}'..='\u{52f}', '\u{1d00}'..='\u{2bff}']),
    fallback!("NotoSansHebrew-Regular.ttf", ['\u{590}'..='\u{5ff}', '\u{fb1d}'..='\u{fb4f}']),
    fallback!("NotoSansArabic-Regular.ttf", ['\u{600}'..='\u{8ff}', '\u{fb50}'..='\u{fdff}', '\u{fe70}'..='\u{fefc}']),
    fallback!("NotoEmoji-Medium.ttf", ['\u{2300}'..='\u{2bff}', '\u{1f000}'..='\u{1faff}']),
    fallback!("NotoSansCJK-Common.otf", ['\u{3000}'..='\u{30ff}', '\u{4e00}'..='\u{9fff}', '\u{ff00}'..='\u{ffef}']),
    fallback!("NanumGothic.ttf", ['\u{1100}'..='\u{11ff}', '\u{3130}'..='\u{318f}', '\u{ac00}'..='\u{d7af}']),
];

/// The characters beyond Latin-1 that the browser's cut-down fonts have.
const SIGNS: &str = "–—‘’‚‛“”„…←↑→↓−★☆✓";

impl Fallback {
    pub fn is_needed_for(&self, text: &str) -> bool {
        text.chars().any(|letter| !SIGNS.contains(letter) && self.letters.iter().any(|it| it.contains(&letter)))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;

    #[test]
    fn the_games_own_words_call_for_no_other_font() {
        for folder in ["src", "levels"].map(|it| Path::new(env!("CARGO_MANIFEST_DIR")).join(it)) {
            let files = crate::store::files_under(&folder).unwrap();
            for file in
                files.iter().filter(|file| !file.strip_prefix(&folder).unwrap().to_string_lossy().contains("tests"))
            {
                let text = fs::read_to_string(file).unwrap();
                let said = text
                    .split("#[cfg(test)]\nmod tests {")
                    .next()
                    .unwrap()
                    .lines()
                    .filter(|it| !it.trim().starts_with("//"));
                let mut strings = said.flat_map(|line| line.split('"').skip(1).step_by(2));
                let needy = strings.find(|string| FALLBACKS.iter().any(|font| font.is_needed_for(string)));
                assert_eq!(needy, None, "{}", file.display());
            }
        }
    }
}
