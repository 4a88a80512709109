//! Parses bare plans, which are just rows of tiles, as people copy them out of forums, spreadsheets and programs.

mod list;

use std::borrow::Cow;
use std::ops::Range;

pub(super) use self::list::is_list;
use super::rows::{SpannedText, too_large};
use super::{Diagnostic, ParsedLevel, Source};
use crate::rules::{Keys, Level, MAX_SIDE, Plan};

/// The most rows in all the plans of one text. It keeps a huge file of short lines from filling the memory.
const MOST_ROWS: usize = 100_000;
/// What a spreadsheet puts between its cells.
const CELL_SEPARATORS: [char; 3] = ['\t', ',', ';'];

struct Row<'a> {
    tiles: Cow<'a, str>,
    /// The bytes of the source that spell the row.
    span: Range<usize>,
}

/// Reads every plan in the source.
pub(super) fn parse(source: &Source) -> Result<Vec<ParsedLevel>, Diagnostic> {
    let mut plans = Vec::new();
    for block in source.blocks() {
        plans.extend(if is_list(block) { list::plans(source, block)? } else { plans_in_lines(source, block)? });
    }
    if plans.is_empty() {
        return Err(source.error(0..0, "this plan has no rows"));
    }
    let is_word = |row: &Row| row.tiles.chars().all(char::is_alphabetic);
    if let Some(words) = plans.iter().find(|rows| plans.len() > 1 && rows.iter().all(is_word)) {
        return Err(words_error(source, &words[0]));
    }
    let name = |number| if plans.len() == 1 { source.stem().into() } else { format!("{} {number}", source.stem()) };
    plans.iter().zip(1..).map(|(rows, number)| checked(source, rows, name(number))).collect()
}

fn checked(source: &Source, rows: &[Row], name: String) -> Result<ParsedLevel, Diagnostic> {
    let width = rows[0].tiles.len();
    for (index, row) in rows.iter().enumerate() {
        let written = SpannedText { source, text: &row.tiles, span: row.span.clone() };
        if index == MAX_SIDE {
            return Err(too_large(written.error("this plan has too many rows")));
        }
        if width == 0 {
            return Err(written.error("this row has no tiles").help("remove it"));
        }
        let explain = |error| if is_prose(&row.tiles) { words_error(source, row) } else { error };
        written.check_row(width, "the first row has").map_err(explain)?;
    }
    let symbols = rows.iter().flat_map(|row| row.tiles.bytes());
    let plan = Plan::from_symbols(width, symbols.map(|symbol| if symbol == b'#' { b'*' } else { symbol }).collect());
    let level = Level { name, ..Level::unnamed(plan, Keys::NONE) };
    ParsedLevel::new(level, rows.iter().map(|row| row.span.clone()).collect(), None).with_guards_counted(source)
}

/// Whether an invalid row looks like prose. If so, saying that explains the fault better than naming one character.
fn is_prose(line: &str) -> bool {
    let mut words = line.split_whitespace().map(|word| word.trim_end_matches([':', ',', '!', '?', '.']));
    line.contains([' ', ':']) && words.any(|word| word.len() > 2 && word.chars().all(char::is_alphabetic))
}

fn words_error(source: &Source, row: &Row) -> Diagnostic {
    source.error(row.span.clone(), "these are words, not a row of a plan").help(
        "keep only the rows, or put a line of ``` above and below them; a level with a name is written `Level(..)`",
    )
}

/// Reads text that has one row on each line.
fn plans_in_lines<'a>(source: &Source, text: &'a str) -> Result<Vec<Vec<Row<'a>>>, Diagnostic> {
    let is_padding = |symbol: char| symbol.is_whitespace() || CELL_SEPARATORS.contains(&symbol);
    let lines = text.split('\n').enumerate().flat_map(|(number, line)| {
        line.split('\r').map(|line| line.trim_matches(is_padding)).map(move |line| (number, line))
    });
    let lines: Vec<_> = lines.filter(|(_, line)| !line.is_empty()).take(MOST_ROWS + 1).collect();
    // Some games draw floor as a space, so spaces count as separators only in a plan that uses a dot for floor.
    let is_spaced = text.contains('.') && lines.iter().all(|(_, line)| cells(line, char::is_whitespace).is_some());
    let row = |line: &'a str| {
        let tiles = cells(line, |symbol| CELL_SEPARATORS.contains(&symbol))
            .or_else(|| cells(line, |symbol| is_spaced && symbol.is_whitespace()));
        Row { tiles: tiles.map_or(line.into(), Cow::Owned), span: source.span(line) }
    };
    split_at_blank_lines(source, lines.into_iter().map(|(number, line)| (number, row(line))).collect())
}

/// Splits a line into cells and returns their tiles. Returns `None` unless every cell holds exactly one character.
fn cells(line: &str, is_separator: impl Fn(char) -> bool) -> Option<String> {
    line.split(is_separator).map(|cell| cell.trim().parse::<char>().ok()).collect()
}

/// Groups rows, each with the number of its line, into plans.
///
/// Some programs put a blank line after every line that is pasted. So the smallest gap is the one between the rows of
/// a plan, and any larger gap begins the next plan.
fn split_at_blank_lines<'a>(source: &Source, rows: Vec<(usize, Row<'a>)>) -> Result<Vec<Vec<Row<'a>>>, Diagnostic> {
    let row_gap = rows.windows(2).map(|pair| pair[1].0 - pair[0].0).min().unwrap_or(0).max(1);
    let (mut plans, mut last_line) = (Vec::<Vec<Row>>::new(), 0);
    for (index, (line, row)) in rows.into_iter().enumerate() {
        match plans.last_mut().filter(|_| line - last_line <= row_gap) {
            Some(plan) if plan.len() == MAX_SIDE => {
                return Err(too_large(source.error(row.span, "this plan has too many rows")));
            }
            _ if index == MOST_ROWS => return Err(too_many_rows(source, row.span)),
            Some(plan) => plan.push(row),
            None => plans.push(vec![row]),
        }
        last_line = line;
    }
    // A lone row may be a title, a divider or a part of the plan beside it. Any guess could be wrong, so refuse it.
    match plans.iter().find(|plan| plans.len() > 1 && plan.len() == 1).map(|plan| &plan[0]) {
        Some(row) if is_prose(&row.tiles) => Err(words_error(source, row)),
        Some(row) => Err(source
            .error(row.span.clone(), "a blank line sets this row apart, and a blank line begins a new plan")
            .help("if the row belongs to its neighbour, remove the blank line; if it is no row, remove it")),
        None => Ok(plans),
    }
}

fn too_many_rows(source: &Source, span: Range<usize>) -> Diagnostic {
    source.error(span, format!("these plans have more than {MOST_ROWS} rows in all")).help("split the file")
}
