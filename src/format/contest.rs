//! Parses contest files, the input format of BAPC 2013 Preliminaries problem K, "Keys".

use std::iter::Peekable;

use super::rows::{Lines, SpannedText, lines, too_large};
use super::{Diagnostic, ParsedLevel, Source, counted};
use crate::rules::{Keys, Level, MAX_SIDE, Plan};

/// An iterator that reads one case at a time, and ends after the first error.
pub(super) struct Cases<'a> {
    source: &'a Source,
    lines: Peekable<Lines<'a>>,
    /// The first line and its value, if that line gives the number of cases.
    count: Option<(SpannedText<'a>, usize)>,
    read: usize,
    failed: bool,
}

impl<'a> Cases<'a> {
    pub fn new(source: &'a Source) -> Self {
        let mut lines = lines(source).peekable();
        let count = lines.peek().and_then(|line| number(line.text)).and_then(|count| Some((lines.next()?, count)));
        Self { source, lines, count, read: 0, failed: false }
    }

    fn next_case(&mut self) -> Result<Option<ParsedLevel>, Diagnostic> {
        match (self.lines.next(), &self.count) {
            (Some(line), Some((_, count))) if self.read == *count => Err(line
                .error(format!("the file goes on after its {}", counted(*count, "case")))
                .help("remove this, or correct the number of cases on the first line")),
            (Some(line), _) => self.case(&line).map(Some),
            (None, Some((line, count))) if self.read < *count => Err(line
                .error(format!("the file ends after {}, before this count is reached", counted(self.read, "case")))
                .help("add the missing cases, or correct the count")),
            (None, _) => Ok(None),
        }
    }

    fn case(&mut self, size_line: &SpannedText) -> Result<ParsedLevel, Diagnostic> {
        let (height, width) = self.checked_size(size_line)?;
        let mut symbols = Vec::with_capacity(width * height);
        let mut rows = Vec::with_capacity(height);
        while rows.len() < height {
            let missing = |line: &SpannedText| {
                line.error(format!("the plan ends after {}, but its height is {height}", counted(rows.len(), "row")))
                    .help("add the missing rows, or correct the line `height width`")
            };
            let row = self.lines.next().ok_or_else(|| missing(size_line))?;
            if let Err(error) = row.check_row(width, "the width is") {
                return Err(if row.text == "0" || size(row.text).is_some() {
                    missing(&row)
                } else if rows.is_empty() && row.check_row(height, "").is_ok() {
                    error.help(format!("the height comes first: should the size be `{width} {height}`?"))
                } else {
                    error
                });
            }
            symbols.extend_from_slice(row.text.as_bytes());
            rows.push(row.span);
        }
        let keys_line = self.lines.next_if(|line| size(line.text).is_none());
        let keys = keys_line.as_ref().map_or(Ok(Keys::NONE), |line| held_keys(line, height))?;
        self.read += 1;
        let mut level = Level::unnamed(Plan::from_symbols(width, symbols), keys);
        level.name = format!("{} {}", self.source.stem(), self.read);
        Ok(ParsedLevel::new(level, rows, keys_line))
    }

    fn checked_size(&self, line: &SpannedText) -> Result<(usize, usize), Diagnostic> {
        match size(line.text) {
            Some((0, _) | (_, 0)) => Err(line.error("this plan has no tiles").help("the smallest size is `1 1`")),
            Some((height, width)) if height.max(width) > MAX_SIDE => {
                Err(too_large(line.error("this plan is too large")))
            }
            Some(size) => Ok(size),
            None => Err(line.error("expected the size of a plan").help("write `height width`, such as `5 17`")),
        }
    }
}

impl Iterator for Cases<'_> {
    type Item = Result<ParsedLevel, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        self.next_case().inspect_err(|_| self.failed = true).transpose()
    }
}

fn held_keys(line: &SpannedText, height: usize) -> Result<Keys, Diagnostic> {
    if line.text.contains(['*', '.', '$']) {
        return Err(line
            .error(format!("expected the keys held, since the plan's height is {height}"))
            .help("remove this row, or correct the line `height width`"));
    }
    line.keys()
}

/// Parses a word of digits. An overflow gives `usize::MAX`, so that an absurd size is refused as too large.
fn number(word: &str) -> Option<usize> {
    word.bytes().all(|byte| byte.is_ascii_digit()).then(|| word.parse().unwrap_or(usize::MAX))
}

fn size(line: &str) -> Option<(usize, usize)> {
    let mut words = line.split_whitespace();
    let size = (number(words.next()?)?, number(words.next()?)?);
    words.next().is_none().then_some(size)
}
