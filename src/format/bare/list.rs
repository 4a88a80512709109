//! Parses plans that are lists of quoted rows, as in Python, JSON or RON: `["#####", ".aA$#", "#####"]`.

use std::ops::Range;

use super::{MOST_ROWS, Row, split_at_blank_lines, too_many_rows};
use crate::format::rows::describe;
use crate::format::{Diagnostic, Source};
use crate::rules::MAX_SIDE;

/// The kinds of quote. Any mark can close another of its kind, because chat programs and word processors curl them.
const QUOTES: [&[char]; 3] = [&['"', '“', '”', '„'], &['\'', '‘', '’'], &['`']];
const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
/// The most strings in one text, which is enough for the largest plan with quotes round each tile.
const MOST_STRINGS: usize = MAX_SIDE * MAX_SIDE;

/// The text between one pair of quotes.
struct Quoted<'a> {
    text: &'a str,
    /// The number of the line that the string is on, counted from 0.
    line: usize,
    /// The offset of the innermost list that holds the string. `outer_list` is the offset of the list around that one.
    list: Option<usize>,
    outer_list: Option<usize>,
}

fn is_quote(symbol: char) -> bool {
    QUOTES.iter().any(|marks| marks.contains(&symbol))
}

/// Whether `text` begins like a list of quoted rows, perhaps after a comment or a name such as `grid =`.
pub fn is_list(text: &str) -> bool {
    let text = after_filler(text);
    let text = after_name(text).unwrap_or(text);
    after_filler(text.trim_start_matches(|symbol: char| symbol.is_whitespace() || OPENING.contains(&symbol)))
        .starts_with(is_quote)
}

/// Skips white space, commas and comments.
fn after_filler(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | ';'));
        // `#` begins a comment only before a space. Otherwise it may be a wall in a row that has lost its quotes.
        if !text.starts_with("//") && !text.starts_with("# ") {
            return text;
        }
        text = &text[text.find('\n').unwrap_or(text.len())..];
    }
}

/// Skips the name before a list, such as `map:`, `"map":` or `let grid = vec!`. Returns `None` if there is none.
fn after_name(text: &str) -> Option<&str> {
    let head = text[..text.floor_char_boundary(80)].lines().next()?;
    let is_plain = |name: &&str| name.starts_with(char::is_alphabetic) && !name.contains(is_quote);
    let variable = head.split_once('=').map(|(name, _)| name).filter(is_plain);
    let is_word = |name: &&str| name.trim().trim_matches(is_quote).chars().all(char::is_alphabetic);
    let field = head.split_once(':').map(|(name, _)| name).filter(is_word);
    // A level's hints are a list too, but they must not be read as a plan.
    let name = variable.or(field).filter(|name| !name.contains("hints"))?;
    let rest = text[name.len() + 1..].trim_start().trim_start_matches("vec!");
    rest.starts_with(OPENING).then_some(rest)
}

/// Reads each list as a plan. Rows that are in no list are split into plans at blank lines.
pub(super) fn plans<'a>(source: &Source, text: &'a str) -> Result<Vec<Vec<Row<'a>>>, Diagnostic> {
    let strings = strings(source, text)?;
    let is_same_row = |a: &Quoted, b: &Quoted| (a.list, a.line) == (b.list, b.line);
    // One list of single tiles is a plan one tile wide, as in RON. Several such lists or lines are the rows of a grid.
    let is_grid = strings.iter().all(|string| string.text.chars().count() == 1)
        && strings.chunk_by(is_same_row).nth(1).is_some()
        && strings.windows(2).any(|pair| is_same_row(&pair[0], &pair[1]));
    let has_lists_of_tiles = is_grid && strings.iter().any(|string| string.list != strings[0].list);
    let rows =
        strings.chunk_by(|a, b| if has_lists_of_tiles { a.list == b.list } else { is_grid && is_same_row(a, b) });
    let rows = rows.map(|cells| {
        let (first, last) = (&cells[0], &cells[cells.len() - 1]);
        let span = source.span(first.text).start..source.span(last.text).end;
        let row = Row { tiles: cells.iter().map(|cell| cell.text).collect::<String>().into(), span };
        (if has_lists_of_tiles { first.outer_list } else { first.list }, first.line, row)
    });
    let (mut rows, mut plans) = (rows.peekable(), Vec::new());
    while let Some(&(list, ..)) = rows.peek() {
        let of_list = std::iter::from_fn(|| rows.next_if(|row| row.0 == list)).map(|(_, line, row)| (line, row));
        match list {
            Some(_) => plans.push(of_list.map(|(_, row)| row).collect()),
            None => plans.extend(split_at_blank_lines(source, of_list.collect())?),
        }
    }
    match plans.iter().flatten().nth(MOST_ROWS) {
        Some(row) => Err(too_many_rows(source, row.span.clone())),
        None => Ok(plans),
    }
}

/// Finds every quoted string. Stray text is an error, because it could have been meant as a part of the level.
fn strings<'a>(source: &Source, text: &'a str) -> Result<Vec<Quoted<'a>>, Diagnostic> {
    let (mut strings, mut open_lists, mut rest) = (Vec::new(), Vec::<usize>::new(), text);
    let (mut line, mut counted_to) = (0, 0);
    loop {
        rest = after_filler(rest);
        rest = after_name(rest).unwrap_or(rest);
        let Some(symbol) = rest.chars().next() else { break };
        let (mark, after) = rest.split_at(symbol.len_utf8());
        let span = source.span(mark);
        if OPENING.contains(&symbol) {
            open_lists.push(span.start);
            rest = after;
        } else if CLOSING.contains(&symbol) {
            open_lists.pop().ok_or_else(|| partial_list(source, span, "this list has no beginning"))?;
            rest = after;
        } else if let Some(marks) = QUOTES.iter().find(|marks| marks.contains(&symbol)) {
            let closed = after.split_once(*marks).filter(|(inside, _)| !inside.contains('\n'));
            let (inside, after) = closed.ok_or_else(|| partial_list(source, span, "this row has no closing quote"))?;
            if strings.len() == MOST_STRINGS {
                return Err(too_many_rows(source, source.span(inside)));
            }
            let offset = text.len() - rest.len();
            line += text[std::mem::replace(&mut counted_to, offset)..offset].matches('\n').count();
            let mut lists = open_lists.iter().rev().copied();
            strings.push(Quoted { text: inside, line, list: lists.next(), outer_list: lists.next() });
            rest = after;
        } else {
            return Err(source
                .error(span, format!("expected a row in quotes, but found {}", describe(symbol)))
                .help("keep only the list of rows, or else the whole level, from `Level(` to `)`"));
        }
    }
    match open_lists.pop() {
        Some(start) => Err(partial_list(source, start..start + 1, "this list has no end")),
        None => Ok(strings),
    }
}

fn partial_list(source: &Source, span: Range<usize>, message: &str) -> Diagnostic {
    source.error(span, message).help("some of the plan may be missing: copy all of it")
}
