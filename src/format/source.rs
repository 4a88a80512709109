//! `Source`, the text of a level file with its name and format, which builds errors that point into that text.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use super::Diagnostic;

const BLOCK_BYTES: usize = 4096;
pub(super) const STDIN: &str = "<stdin>";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A level or a pack, written in RON.
    Ron,
    Contest,
    Bare,
}

#[derive(Clone, Debug)]
pub struct Source {
    /// The name of the file as error messages show it.
    pub name: String,
    pub text: String,
    pub format: Format,
    /// Whether the text was taken out of a link or a message, and so is not what the file holds.
    pub(super) is_extract: bool,
    /// The blocks of code in the message that the text was taken out of, if it had any.
    blocks: Vec<Range<usize>>,
    /// How many lines end before each `BLOCK_BYTES` chunk of the text, so that no warning counts from the top.
    lines_before: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: String, format: Format) -> Self {
        Self { name: name.into(), text, format, is_extract: false, blocks: Vec::new(), lines_before: OnceLock::new() }
    }

    /// Makes a source from text that was taken out of a message. `blocks` are the spans of its blocks of code.
    pub(super) fn extracted(name: String, text: String, blocks: Vec<Range<usize>>) -> Self {
        Self { is_extract: true, blocks, ..Self::new(name, text, Format::Ron) }
    }

    /// The text's blocks of code, or the whole text if it has none. A plan never spans two of these parts.
    pub(super) fn blocks(&self) -> impl Iterator<Item = &str> {
        let whole = self.blocks.is_empty().then_some(self.text.as_str());
        self.blocks.iter().map(|block| &self.text[block.clone()]).chain(whole)
    }

    /// The error for a contest file with no cases, when the caller needs at least one level.
    pub fn holds_no_levels(&self) -> Diagnostic {
        Diagnostic::new(format!("{} holds no levels", self.name))
    }

    /// The file's name without its extension, which is the default name for a level.
    pub fn stem(&self) -> Cow<'_, str> {
        Path::new(if self.name == STDIN { "level" } else { &self.name })
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
    }

    /// Builds an error that points at a range of bytes in the text.
    pub fn error(&self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(&self.name, &self.text, span, |offset| self.line_number(offset))
    }

    /// The number of the line that holds the byte at `offset`, counted from 1.
    pub(super) fn line_number(&self, offset: usize) -> usize {
        let (bytes, count) = (self.text.as_bytes(), |bytes: &[u8]| memchr::memchr_iter(b'\n', bytes).count());
        let lines_before = self.lines_before.get_or_init(|| {
            let blocks = bytes.chunks(BLOCK_BYTES).chain([&[][..]]);
            blocks.scan(0, |total, block| Some(std::mem::replace(total, *total + count(block)))).collect()
        });
        1 + lines_before[offset / BLOCK_BYTES] + count(&bytes[offset - offset % BLOCK_BYTES..offset])
    }

    /// The range of bytes that `part` covers. `part` must be a slice of this source's text.
    pub fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }
}
