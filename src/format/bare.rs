//! A plan's rows and nothing else, as grids are posted in forums and puzzle statements.

use super::link::{self, Link};
use super::rows::{Written, lines, too_large};
use super::{Diagnostic, Format, ParsedLevel, Source};
use crate::rules::{Keys, Level, MAX_SIDE, Plan};

pub(super) fn parse(source: &Source) -> Result<ParsedLevel, Diagnostic> {
    let (mut rows, mut symbols, mut width) = (Vec::new(), Vec::new(), None);
    for row in lines(source) {
        if rows.len() == MAX_SIDE {
            return Err(too_large(row.error("this plan has too many rows")));
        }
        row.check_row(*width.get_or_insert(row.text.len()), "the first row has")?;
        symbols.extend(row.text.bytes().map(|symbol| if symbol == b'#' { b'*' } else { symbol }));
        rows.push(row.span);
    }
    let width = width.ok_or_else(|| source.error(0..0, "this plan has no rows"))?;
    let level = Level { name: source.stem().into(), ..Level::unnamed(Plan::from_symbols(width, symbols), Keys::NONE) };
    Ok(ParsedLevel::new(level, rows, None::<Written>))
}

/// The first level in any format or a link, or rows that were copied out of a RON file with their quotes.
pub fn pasted_level(text: &str) -> Result<Level, Diagnostic> {
    let text = text.trim_start_matches('\u{feff}');
    let source = match Format::of_text(text, None) {
        _ if link::is_all_of(text) => Link::read(text)?.source(),
        Format::Bare => {
            let unquoted = text.lines().map(|line| line.split('"').nth(1).unwrap_or(line));
            Source::new("clipboard", unquoted.collect::<Vec<_>>().join("\n"), Format::Bare)
        }
        format => Source::new("clipboard", text.into(), format),
    };
    Ok(source.levels().next().ok_or_else(|| source.holds_no_levels())??.level)
}
