//! Checks the rows of a plan and reads lists of keys, which every format writes in the same way.

use std::ops::Range;

use super::{Diagnostic, Format, Source, counted};
use crate::rules::{Keys, Letter, MAX_SIDE, Tile};

const TILES: &str = "tiles are `.` floor, `*` wall, `$` document, `a`-`z` keys, `A`-`Z` doors, \
    `!` shutter, `/` lockpick, `%` switch, `=` and `-` gates, `&` prize and `?` guard";
const CLASSIC_TILES: &str = "tiles are `.` floor, `*` wall, `$` document, `a`-`z` keys and `A`-`Z` doors";

/// A piece of text from a source, with the span where it is written. The two differ if the source uses escapes.
pub struct SpannedText<'a> {
    pub source: &'a Source,
    pub text: &'a str,
    pub span: Range<usize>,
}

/// An iterator over the lines of a source that are not blank, each trimmed.
pub struct Lines<'a> {
    source: &'a Source,
    rest: &'a str,
}

pub fn lines(source: &Source) -> Lines<'_> {
    Lines { source, rest: &source.text }
}

impl<'a> Iterator for Lines<'a> {
    type Item = SpannedText<'a>;

    fn next(&mut self) -> Option<SpannedText<'a>> {
        self.rest = self.rest.trim_start();
        let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let (line, rest) = self.rest.split_at(end);
        let text = line.trim_end();
        self.rest = rest;
        (end > 0).then(|| SpannedText { source: self.source, text, span: self.source.span(text) })
    }
}

impl SpannedText<'_> {
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.source.error(self.span.clone(), message)
    }

    /// Builds an error that points at `part` of the text, or at all of it if escapes hide where that part is.
    pub fn error_at(&self, part: Range<usize>, message: impl Into<String>) -> Diagnostic {
        if self.source.text.get(self.span.clone()) != Some(self.text) {
            return self.error(message);
        }
        self.source.error(self.span.start + part.start..self.span.start + part.end, message)
    }

    /// Checks that this is a row of `width` tiles. `reason` says where that width comes from.
    pub fn check_row(&self, width: usize, reason: &str) -> Result<(), Diagnostic> {
        // A fold, unlike `all`, has no early exit, which lets the compiler check many bytes at a time.
        if !self.text.bytes().fold(true, |good, byte| good & Tile::is_classic_symbol(byte)) {
            self.text.char_indices().try_for_each(|(at, symbol)| self.check_tile(at, symbol))?;
        }
        let length = self.text.len();
        if length > MAX_SIDE {
            return Err(too_large(self.error_at(MAX_SIDE..length, format!("this row is {length} tiles wide"))));
        }
        if length == width {
            return Ok(());
        }
        let message = format!("this row has {}, but {reason} {width}", counted(length, "tile"));
        let (verb, difference) = (if length < width { "add" } else { "remove" }, length.abs_diff(width));
        Err(self
            .error_at(length.min(width)..length, message)
            .help(format!("a plan is a rectangle: {verb} {}", counted(difference, "tile"))))
    }

    fn check_tile(&self, at: usize, symbol: char) -> Result<(), Diagnostic> {
        let error = |what: String| self.error_at(at..at + symbol.len_utf8(), format!("{} is {what}", describe(symbol)));
        match (Tile::from_symbol(symbol), self.source.format) {
            (None, Format::Bare) if symbol == '#' => Ok(()),
            (None, format) => Err(error("not a tile".into()).help(tile_help(symbol, format))),
            (Some(tile), Format::Contest) if !tile.is_classic() => {
                let sort = if tile == Tile::Guard { "guards" } else { "gadgets" };
                let help = format!("walls are `*` and floor is `.`; a level with {sort} needs a `.ron` file");
                Err(error(format!("a {}, and contest files hold no {sort}", tile.name())).help(help))
            }
            (Some(_), _) => Ok(()),
        }
    }

    /// Reads a list of keys: letters in either case, or `0` for none.
    pub fn keys(&self) -> Result<Keys, Diagnostic> {
        if self.text == "0" {
            return Ok(Keys::NONE);
        }
        let letter = |(at, symbol): (usize, char)| {
            Letter::new(symbol).ok_or_else(|| {
                self.error_at(at..at + symbol.len_utf8(), format!("{} is not a key", describe(symbol)))
                    .help("write the keys held as letters with nothing between them, such as `abc`")
            })
        };
        self.text.char_indices().map(letter).collect()
    }
}

pub fn too_large(error: Diagnostic) -> Diagnostic {
    error.help(format!("the limit is {MAX_SIDE} tiles a side"))
}

/// Whether a character looks like an ordinary space, or like nothing at all.
pub fn is_invisible(symbol: char) -> bool {
    let has_no_width = matches!(symbol, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
    has_no_width || symbol.is_whitespace() && !symbol.is_ascii()
}

/// Names a character for an error message, in a way that identifies invisible characters too.
pub fn describe(symbol: char) -> String {
    match symbol {
        ' ' => "a space".into(),
        '\t' => "a tab".into(),
        '\n' | '\r' => "a line break".into(),
        '\u{a0}' | '\u{2007}' | '\u{202f}' => format!("a non-breaking space (U+{:04X})", symbol as u32),
        _ if symbol.is_whitespace() => format!("a special space (U+{:04X})", symbol as u32),
        _ if is_invisible(symbol) => format!("an invisible character (U+{:04X})", symbol as u32),
        _ if symbol.is_ascii_graphic() => format!("`{symbol}`"),
        _ if symbol.is_alphanumeric() => format!("`{symbol}` (U+{:04X})", symbol as u32),
        _ => format!("the character U+{:04X}", symbol as u32),
    }
}

fn tile_help(symbol: char, format: Format) -> &'static str {
    match symbol {
        '#' | '█' | '|' | '+' => "walls are `*`",
        '@' => "the thief always starts on the street, so write floor here: `.`",
        '"' | '[' | ']' | ',' | ':' if format == Format::Bare => {
            "a bare plan is its rows and nothing else; a RON level begins with `Level(`"
        }
        '\\' => "a chat program may have added it: remove every `\\`",
        '_' | '·' => "floor is `.`",
        '…' => "an editor may have joined three dots into this character: write `...`",
        '\n' | '\r' => "each row is a string of its own: check for a missing `\"`",
        _ if symbol.is_whitespace() || is_invisible(symbol) => "remove it, or write `.` for floor",
        _ if format == Format::Contest => CLASSIC_TILES,
        _ => TILES,
    }
}
