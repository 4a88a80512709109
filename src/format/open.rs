//! Turns a file, a link or a paste into a [`Source`], within the size limit, and finds its format.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::Path;

use super::diagnostic::unreadable;
use super::link::{self, Link};
use super::ron_tokens::begins_as_ron;
use super::source::STDIN;
use super::{Diagnostic, Format, Source, bare, message};
use crate::store;

const MAX_MIB: u64 = 32;
pub const MAX_BYTES: u64 = MAX_MIB << 20;

impl Format {
    /// Detects the format from the text alone, so that a text gives the same levels whatever its file is called.
    fn of_text(text: &str) -> Self {
        match text.trim_start().chars().next() {
            Some('0'..='9') => Self::Contest,
            Some(_) if !text.contains('(') || bare::is_list(text) => Self::Bare,
            _ => Self::Ron,
        }
    }
}

impl Source {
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

    /// Decodes `bytes`, and detects the format of the levels in them.
    pub fn decode(path: &Path, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        Self::plain_text(path, bytes)?.recognised()
    }

    /// Decodes `bytes` as UTF-8, or in the encoding that a byte-order mark announces.
    pub(super) fn plain_text(path: &Path, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        if bytes.len() as u64 > MAX_BYTES {
            return Err(too_large(path));
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let text = match text {
            // The bytes are already valid UTF-8. They may be many megabytes, so reuse them and do not copy.
            Cow::Borrowed(text) if text.len() == bytes.len() => String::from_utf8(bytes).unwrap_or_default(),
            text => text.into_owned(),
        };
        // Convert old Mac line endings, or the file would be one line and a comment would swallow the level.
        let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
        let source = Self::new(path.display().to_string(), text, Format::Ron);
        let fault = if malformed { char::REPLACEMENT_CHARACTER } else { '\0' };
        match source.text.find(fault) {
            Some(at) => Err(source
                .error(at..at + fault.len_utf8(), "this file is not UTF-8 text")
                .help("save it as plain text with the encoding UTF-8")),
            None => Ok(source),
        }
    }

    /// Detects the format, and extracts the levels from any link or chat message that holds them.
    fn recognised(mut self) -> Result<Self, Diagnostic> {
        if let Some(text) = message::unquoted(&self.text) {
            self = Self::extracted(self.name, text, Vec::new());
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
            self.error(fence, "this block of code has no end").help("some of the level may be missing: copy all of it")
        };
        if let Some(message::Code { text, blocks }) = code.map_err(unclosed)? {
            self = Self::extracted(self.name, text, blocks);
        }
        self.format = Format::of_text(&self.text);
        Ok(self)
    }
}

/// Refuses a text that could not be read back. `subject` begins the message, as in "this pack is".
pub fn check_size(text: &str, subject: &str) -> Result<(), Diagnostic> {
    if text.len() as u64 > MAX_BYTES { Err(over_the_limit(subject)) } else { Ok(()) }
}

fn over_the_limit(subject: &str) -> Diagnostic {
    Diagnostic::new(format!("{subject} larger than the limit of {MAX_MIB} MiB"))
}

fn too_large(path: &Path) -> Diagnostic {
    over_the_limit(&format!("{} is", path.display()))
}

/// Reads all of `reader`, and fails beyond the size limit.
/// `size` is how many bytes to reserve. It may be generous, because memory that is never touched costs nothing.
fn read_limited(path: &Path, reader: impl Read, size: u64) -> Result<Vec<u8>, Diagnostic> {
    if size > MAX_BYTES {
        return Err(too_large(path));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    reader.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
    if bytes.len() as u64 > MAX_BYTES { Err(too_large(path)) } else { Ok(bytes) }
}
