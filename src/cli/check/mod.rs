//! `latchkey check`.

mod details;
mod itinerary;
mod json;
mod table;
mod worth;

use std::io::Write;
use std::path::PathBuf;
use std::rc::Rc;

use indicatif::ProgressBar;

use super::Failure;
use super::time_limit::TimeLimit;
use crate::design::{Concern, Report, Warning, report_by};
use crate::format::{Diagnostic, ParsedLevel, Source, one_line, pack};
use crate::host::tell;
use crate::rules::Pos;

/// Report on levels: par, how greedy play fares, and what may be a mistake
#[derive(Debug, clap::Args)]
#[command(after_help = "One level gets the routes, and what each key and way in is worth; several get a table.\n\
    A file that cannot be read fails the check. A warning does not.\n\n\
    Examples:\n  latchkey check vault.ron\n  latchkey check my-pack --json")]
pub struct Arguments {
    /// RON levels, contest files or packs; `-` is standard input
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
    /// Print one JSON object a level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    time_limit: TimeLimit,
}

/// A level and the file that it is from.
struct Entry {
    source: Rc<Source>,
    /// Within the file, from 1.
    number: usize,
    parsed: ParsedLevel,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (entries, mut errors) = read(&arguments.paths);
    let printed = print(&entries, arguments, out).and_then(|()| out.flush());
    // Errors come last, where they are seen, and count even if nobody reads the report.
    let last_error = errors.pop();
    errors.iter().for_each(|error| tell(&format_args!("{error}\n")));
    last_error.map_or_else(|| Ok(printed?), |error| Err(error.into()))
}

fn print(entries: &[Entry], arguments: &Arguments, out: &mut impl Write) -> std::io::Result<()> {
    let limit = arguments.time_limit.per_level;
    let report = |entry: &Entry| report_by(&entry.parsed.level, limit);
    match entries {
        [] => Ok(()),
        [entry] => {
            let report = report(entry);
            let worth = worth::appraise(&entry.parsed.level, limit);
            if arguments.json {
                json::print(entry, &report, Some(&worth), out)
            } else {
                details::print(entry, &report, &worth, out)
            }
        }
        _ if arguments.json => entries
            .iter()
            .try_for_each(|entry| json::print(entry, &report(entry), None, out).and_then(|()| out.flush())),
        _ => table::print(
            ProgressBar::new(entries.len() as u64).wrap_iter(entries.iter()).map(|it| (it, report(it))),
            out,
        ),
    }
}

/// Goes on past a bad file, and keeps the cases before a bad one.
fn read(paths: &[PathBuf]) -> (Vec<Entry>, Vec<Diagnostic>) {
    let (mut entries, mut errors) = (Vec::new(), Vec::new());
    for path in paths {
        for file in pack::files(path).map_err(|error| errors.push(error)).unwrap_or_default() {
            let Ok(source) = Source::open(&file).map(Rc::new).map_err(|error| errors.push(error)) else { continue };
            if source.levels().next().is_none() {
                errors.push(source.holds_no_levels());
            }
            for (parsed, number) in source.levels().zip(1..) {
                match parsed {
                    Ok(parsed) => entries.push(Entry { source: source.clone(), number, parsed }),
                    Err(error) => errors.push(error),
                }
            }
        }
    }
    (entries, errors)
}

impl Entry {
    /// A warning about the whole level points at the first row of its plan.
    fn locate(&self, warning: &Warning) -> Diagnostic {
        let tile = |x| self.parsed.span_of(Pos::new(x, 0));
        let span = match (warning.at, &self.parsed.keys_span) {
            (Some(pos), _) => self.parsed.span_of(pos),
            (None, Some(keys)) if warning.kind == Concern::StartingKeyWithoutDoor => keys.clone(),
            (None, _) => tile(0).start..tile(self.parsed.level.plan.width() as i32 - 1).end,
        };
        self.source.error(span, &warning.message).mend(warning.kind.mend()).into_warning()
    }

    /// Each warning on one line, with its place in the file.
    fn summaries(&self, report: &Report) -> Vec<String> {
        report.warnings.iter().map(|warning| self.locate(warning).summary()).collect()
    }
}

/// `column,row` of the plan, counted from 1.
fn place(pos: Pos) -> String {
    format!("{},{}", pos.x + 1, pos.y + 1)
}

/// Keeps a name to one line, and from giving orders to a terminal.
fn printable(text: &str) -> String {
    one_line(text, 1_000)
}
