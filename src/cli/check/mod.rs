//! `latchkey check`.

mod details;
mod itinerary;
mod json;
mod solution;
mod table;
mod watch;
mod worth;

use std::io::Write;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::Failure;
use super::time_limit::TimeLimit;
use crate::design::{Advice, Adviser, Concern, Depth, Report, Warning, report_by};
use crate::format::{Diagnostic, ParsedLevel, Source, one_line, pack};
use crate::host::tell;
use crate::rules::{Level, Pos};
use crate::solver::WORK_PER_MS;

/// Report on levels: par, how greedy play fares, and what may be a mistake
#[derive(Debug, clap::Args)]
#[command(after_help = "One level gets the routes, and what each of its parts is worth; several get a table.\n\
    A file that cannot be read fails the check, and so does a `solution` that is illegal or beaten.\n\
    A warning does not.\n\n\
    Examples:\n  latchkey check vault.ron --suggest --watch\n  latchkey check my-pack --json")]
pub struct Arguments {
    /// Levels in any format, or packs; `-` is standard input
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
    /// Print one JSON object a level
    #[arg(long)]
    json: bool,
    /// List single changes that make each level a better puzzle; this has --time-limit once more
    #[arg(long)]
    suggest: bool,
    /// Report again whenever a file is saved, until interrupted
    #[arg(long)]
    watch: bool,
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
    if arguments.watch { watch::repeat(&arguments.paths, || check(arguments, out)) } else { check(arguments, out) }
}

fn check(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (entries, mut errors) = read(&arguments.paths);
    let printed = print(&entries, arguments, &mut errors, out).and_then(|()| out.flush());
    // Errors come last, where they are seen, and count even if nobody reads the report.
    let last_error = errors.pop();
    errors.iter().for_each(|error| tell(&format_args!("{error}\n")));
    last_error.map_or_else(|| Ok(printed?), |error| Err(error.into()))
}

fn print(
    entries: &[Entry],
    arguments: &Arguments,
    errors: &mut Vec<Diagnostic>,
    out: &mut impl Write,
) -> std::io::Result<()> {
    let (limit, depth) = (arguments.time_limit.per_level, if entries.len() == 1 { Depth::Full } else { Depth::Orders });
    let mut examine = |entry: &Entry| {
        let level = &entry.parsed.level;
        let report = report_by(level, depth, limit);
        errors.extend(solution::error(entry, &report, limit));
        (report, arguments.suggest.then(|| advice_by(level, limit)))
    };
    match entries {
        [] => Ok(()),
        [entry] => {
            let (report, advice) = examine(entry);
            let worth = worth::appraise(&entry.parsed.level, limit);
            if arguments.json {
                return json::print(entry, &report, Some(&worth), advice.as_ref(), out);
            }
            details::print(entry, &report, &worth, out)?;
            advice.map_or(Ok(()), |advice| details::print_advice("Suggestions", &advice, out))
        }
        _ if arguments.json => entries.iter().try_for_each(|entry| {
            let (report, advice) = examine(entry);
            json::print(entry, &report, None, advice.as_ref(), out).and_then(|()| out.flush())
        }),
        _ => table::print(
            ProgressBar::new(entries.len() as u64).wrap_iter(entries.iter()).map(|it| (it, examine(it))),
            out,
        ),
    }
}

fn advice_by(level: &Level, limit: Duration) -> Advice {
    let (began, mut adviser) = (Instant::now(), Adviser::new(Arc::new(level.clone())));
    while !adviser.is_finished() && began.elapsed() < limit {
        adviser.advance(WORK_PER_MS);
    }
    adviser.so_far()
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

/// Keeps a name to one line, and from giving orders to a terminal.
fn printable(text: &str) -> String {
    one_line(text, 1_000)
}
