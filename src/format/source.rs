//! A file's text, read within the size limit, and the levels in it.

use std::borrow::Cow;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::link::{self, Link};
use super::pack::Shelf;
use super::ron_tokens::begins_as_ron;
use super::rows::Written;
use super::{Diagnostic, bare, contest, message, ron_level};
use crate::rules::{Level, Pos};
use crate::store;

const MAX_MIB: u64 = 32;
pub const MAX_BYTES: u64 = MAX_MIB << 20;
const BLOCK_BYTES: usize = 4096;
const STDIN: &str = "<stdin>";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A level or a pack.
    Ron,
    Contest,
    Bare,
}

impl Format {
    /// A file's name plays no part, so that the same text gives the same levels however it arrives.
    fn of_text(text: &str) -> Self {
        match text.trim_start().chars().next() {
            Some('0'..='9') => Self::Contest,
            Some(_) if !text.contains('(') || bare::is_list(text) => Self::Bare,
            _ => Self::Ron,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Source {
    /// What messages call the file.
    pub name: String,
    pub text: String,
    pub format: Format,
    /// Whether the text was taken out of a link or a message, and so is not what the file holds.
    pub(super) is_extract: bool,
    /// The blocks of code in the message that the text was taken out of, if it had any.
    blocks: Vec<Range<usize>>,
    /// How many lines end before each block of the text, so that many warnings do not each count them all.
    lines_before: OnceLock<Vec<usize>>,
}

/// A level, and where its parts are written.
#[derive(Clone, Debug)]
pub struct ParsedLevel {
    pub level: Level,
    /// The bytes of each row. Their number is the row's width, unless it is written with escapes.
    pub(super) rows: Vec<Range<usize>>,
    /// The bytes that list the starting keys.
    pub keys_span: Option<Range<usize>>,
    pub solution_span: Option<Range<usize>>,
    /// Where it stands, if its file is a pack.
    pub shelf: Option<Arc<Shelf>>,
}

impl ParsedLevel {
    pub(super) fn new(level: Level, rows: Vec<Range<usize>>, keys: Option<Written>) -> Self {
        Self { level, rows, keys_span: keys.map(|keys| keys.span), solution_span: None, shelf: None }
    }

    /// The level as it is played: by its pack's author, unless it names its own.
    pub fn credited(mut self) -> Level {
        if let Some(shelf) = self.shelf.filter(|_| self.level.author.is_empty()) {
            self.level.author.clone_from(&shelf.author);
        }
        self.level
    }

    /// The bytes that draw the tile at `pos`, which is in the building.
    pub fn span_of(&self, pos: Pos) -> Range<usize> {
        let row = self.rows[pos.y as usize].clone();
        let start = row.start + pos.x as usize;
        if row.len() == self.level.plan.width() { start..start + 1 } else { row }
    }
}

impl Source {
    pub fn new(name: impl Into<String>, text: String, format: Format) -> Self {
        Self { name: name.into(), text, format, is_extract: false, blocks: Vec::new(), lines_before: OnceLock::new() }
    }

    /// Reads a file, a link, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        if let Some(link) = link::in_place_of(path) {
            return Link::read(link).map(|link| link.source());
        }
        if path != Path::new("-") {
            return Self::decode(path, Self::read_bytes(path)?);
        }
        let path = Path::new(STDIN);
        Self::decode(path, read_limited(path, io::stdin().lock(), MAX_BYTES)?)
    }

    pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Diagnostic> {
        let file = store::open(path).map_err(|error| unreadable(path, &error))?;
        read_limited(path, file, store::stamp(path).map_or(0, |(size, _)| size))
    }

    /// Reads what is on the clipboard, exactly as a file of that text would be read.
    pub fn pasted(text: &str) -> Result<Self, Diagnostic> {
        Self::decode(Path::new("clipboard"), text.into())
    }

    /// Takes UTF-8, or what a byte-order mark announces.
    pub fn decode(path: &Path, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        if bytes.len() as u64 > MAX_BYTES {
            return Err(too_large(path));
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let text = match text {
            // Already as it should be, and too large to copy for nothing.
            Cow::Borrowed(text) if text.len() == bytes.len() => String::from_utf8(bytes).unwrap_or_default(),
            text => text.into_owned(),
        };
        // Lines that end as on an old Mac would all count as one, and a comment would swallow the level.
        let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
        let source = Self::new(path.display().to_string(), text, Format::Ron);
        let fault = if malformed { char::REPLACEMENT_CHARACTER } else { '\0' };
        match source.text.find(fault) {
            Some(at) => Err(source
                .error(at..at + fault.len_utf8(), "this file is not UTF-8 text")
                .mend("save it as plain text with the encoding UTF-8")),
            None => source.recognised(),
        }
    }

    /// Finds the format, and takes the levels out of any link or message that holds them.
    fn recognised(mut self) -> Result<Self, Diagnostic> {
        if let Some(text) = message::unquoted(&self.text) {
            self = Self { is_extract: true, ..Self::new(self.name, text, Format::Ron) };
        }
        if begins_as_ron(&self.text) {
            return Ok(self);
        }
        let code = message::code_in(&self.text);
        let holds_ron = matches!(&code, Ok(Some(code)) if begins_as_ron(&code.text));
        if !holds_ron && link::is_in(&self.text) {
            return Link::read(&self.text).map(|link| link.source());
        }
        let unclosed = |fence| {
            self.error(fence, "this block of code has no end").mend("some of the level may be missing: copy all of it")
        };
        if let Some(message::Code { text, blocks }) = code.map_err(unclosed)? {
            self = Self { is_extract: true, blocks, ..Self::new(self.name, text, Format::Ron) };
        }
        self.format = Format::of_text(&self.text);
        Ok(self)
    }

    /// Whether RON can be written in the place of this text and lose nothing: it is RON, or the plain rows of one plan.
    pub fn can_become_ron(&self) -> bool {
        let is_one_plan = || self.format == Format::Bare && !bare::is_list(&self.text) && self.levels().count() == 1;
        !self.is_extract && (self.format == Format::Ron || is_one_plan())
    }

    /// The parts of the text that no plan reaches across: its blocks of code, or else all of it.
    pub(super) fn blocks(&self) -> impl Iterator<Item = &str> {
        let whole = self.blocks.is_empty().then_some(self.text.as_str());
        self.blocks.iter().map(|block| &self.text[block.clone()]).chain(whole)
    }

    /// The levels in order, ending with the first error.
    pub fn levels(&self) -> Box<dyn Iterator<Item = Result<ParsedLevel, Diagnostic>> + '_> {
        let all = match self.format {
            Format::Ron => ron_level::parse(self),
            Format::Bare => bare::parse(self),
            // A contest file may hold millions, so they are read one at a time.
            Format::Contest => return Box::new(contest::Cases::new(self)),
        };
        match all {
            Ok(levels) => Box::new(levels.into_iter().map(Ok)),
            Err(error) => Box::new(std::iter::once(Err(error))),
        }
    }

    /// For a contest file of no cases, where a level is needed.
    pub fn holds_no_levels(&self) -> Diagnostic {
        Diagnostic::new(format!("{} holds no levels", self.name))
    }

    /// The name of a level that gives itself none.
    pub fn stem(&self) -> Cow<'_, str> {
        Path::new(if self.name == STDIN { "level" } else { &self.name })
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
    }

    /// An error at a range of bytes.
    pub fn error(&self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self, span)
    }

    /// Of the line that holds the byte at `offset`, from 1.
    pub(super) fn line_number(&self, offset: usize) -> usize {
        let (bytes, count) = (self.text.as_bytes(), |bytes: &[u8]| memchr::memchr_iter(b'\n', bytes).count());
        let lines_before = self.lines_before.get_or_init(|| {
            let blocks = bytes.chunks(BLOCK_BYTES).chain([&[][..]]);
            blocks.scan(0, |total, block| Some(std::mem::replace(total, *total + count(block)))).collect()
        });
        1 + lines_before[offset / BLOCK_BYTES] + count(&bytes[offset - offset % BLOCK_BYTES..offset])
    }

    /// The bytes that `part`, a slice of this text, covers.
    pub fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }
}

pub(super) fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot read {}: {error}", path.display()))
}

fn too_large(path: &Path) -> Diagnostic {
    Diagnostic::new(format!("{} is larger than the limit of {MAX_MIB} MiB", path.display()))
}

/// `size` is what to make room for; room that is not used costs nothing.
fn read_limited(path: &Path, reader: impl Read, size: u64) -> Result<Vec<u8>, Diagnostic> {
    if size > MAX_BYTES {
        return Err(too_large(path));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    reader.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
    if bytes.len() as u64 > MAX_BYTES { Err(too_large(path)) } else { Ok(bytes) }
}
