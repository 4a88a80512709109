//! `latchkey check`, which reports on levels: par, how greedy play fares, and likely mistakes.

mod details;
mod itinerary;
mod json;
mod solution;
mod table;
mod watch;
mod worth;

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::Failure;
use super::time_limit::TimeLimit;
use crate::design::{Advice, Concern, Depth, Report, TimedReport, Warning, suggest};
use crate::effort::WORK_PER_MS;
use crate::format::{Diagnostic, ParsedLevel, Source, Story, one_line, pack};
use crate::host::tell;
use crate::rules::{Level, Pos};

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
    /// List single changes that make each level a better puzzle, in what is left of --time-limit
    #[arg(long)]
    suggest: bool,
    /// Report again whenever a file is saved, until interrupted
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    time_limit: TimeLimit,
}

/// A level and the file that it is from.
struct Entry<'a> {
    source: &'a Source,
    /// The level's number within its file, counted from 1.
    number: usize,
    parsed: ParsedLevel,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    if arguments.watch { watch::repeat(&arguments.paths, || check(arguments, out)) } else { check(arguments, out) }
}

fn check(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (sources, count, mut errors) = read(&arguments.paths);
    // The levels are parsed a second time rather than kept, since there may be millions.
    let entries = sources.iter().flat_map(|source| {
        source.levels().flatten().zip(1..).map(move |(parsed, number)| Entry { source, number, parsed })
    });
    let printed = print(entries, count, arguments, &mut errors, out).and_then(|()| out.flush());
    // Errors are printed last so that they are seen, and they fail the check even if the report could not be written.
    let last_error = errors.pop();
    errors.iter().for_each(|error| tell(&format_args!("{error}\n")));
    last_error.map_or_else(|| Ok(printed?), |error| Err(error.into()))
}

fn print<'a>(
    mut entries: impl Iterator<Item = Entry<'a>>,
    count: usize,
    arguments: &Arguments,
    errors: &mut Vec<Diagnostic>,
    out: &mut impl Write,
) -> std::io::Result<()> {
    let (limit, depth) = (arguments.time_limit, if count == 1 { Depth::Full } else { Depth::Orders });
    let mut examine = |entry: &Entry| {
        let (level, began) = (&entry.parsed.level, Instant::now());
        let report = TimedReport::begin(level, depth, limit.per_level);
        // The planner and the count of orders can use up any amount of time, so the parts are tried before them.
        let for_parts = limit.left_since(began).saturating_sub(limit.per_level.saturating_sub(began.elapsed()) / 2);
        let for_parts = if arguments.suggest { for_parts / 2 } else { for_parts };
        let worth = (count == 1).then(|| worth::appraise(level, report.par(), for_parts));
        let report = report.finish();
        errors.extend(solution::error(entry, &report, limit.per_level));
        (report, worth, arguments.suggest.then(|| advice_by(level, limit.left_since(began))))
    };
    if count > 1 && !arguments.json {
        let entries = ProgressBar::new(count as u64).wrap_iter(entries);
        return table::print(
            entries.map(|entry| (examine(&entry), entry)).map(|((report, _, advice), entry)| (entry, report, advice)),
            out,
        );
    }
    entries.try_for_each(|entry| match examine(&entry) {
        (report, Some(worth), advice) if !arguments.json => {
            details::print(&entry, &report, &worth, out)?;
            advice.map_or(Ok(()), |advice| details::print_advice("Suggestions", &advice, out))
        }
        (report, worth, advice) => {
            json::print(&entry, &report, worth.as_ref(), advice.as_ref(), out).and_then(|()| out.flush())
        }
    })
}

fn advice_by(level: &Level, limit: Duration) -> Advice {
    let (began, mut adviser) = (Instant::now(), suggest(Arc::new(level.clone())));
    while !adviser.is_finished() && began.elapsed() < limit {
        adviser.advance(WORK_PER_MS);
    }
    adviser.so_far()
}

/// Returns the files that hold levels, their number of levels, and the errors. It goes on past a bad file, and still
/// counts the levels that come before a bad one in the same file.
fn read(paths: &[PathBuf]) -> (Vec<Source>, usize, Vec<Diagnostic>) {
    let (mut sources, mut count, mut errors) = (Vec::new(), 0, Vec::new());
    for path in paths {
        for file in pack::files(path).map_err(|error| errors.push(error)).unwrap_or_default() {
            let story = pack::chapter_folder(path, &file).and_then(|folder| Story::of_folder(folder).err());
            errors.extend(story.filter(|error| !errors.contains(error)));
            let Ok(source) = Source::open(&file).map_err(|error| errors.push(error)) else { continue };
            let before = (count, errors.len());
            source.levels().for_each(|parsed| parsed.map_or_else(|error| errors.push(error), |_| count += 1));
            if before == (count, errors.len()) {
                errors.push(source.holds_no_levels());
            }
            sources.extend((count > before.0).then_some(source));
        }
    }
    (sources, count, errors)
}

impl Entry<'_> {
    /// Points a warning at its place in the file. One about the whole level points at the first row of the plan.
    fn locate(&self, warning: &Warning) -> Diagnostic {
        let tile = |x| self.parsed.span_of(Pos::new(x, 0));
        let field = match warning.kind {
            Concern::StartingKeyWithoutDoor => self.parsed.keys_span.clone(),
            Concern::SpareLoot => self.parsed.loot_span.clone().map(|list| list.start..list.start + 1),
            Concern::MisplacedProp(index) => self.parsed.prop_spans.get(index).cloned(),
            _ => None,
        };
        let first_row = || tile(0).start..tile(self.parsed.level.plan.width() as i32 - 1).end;
        let span = field.or(warning.at.map(|pos| self.parsed.span_of(pos))).unwrap_or_else(first_row);
        self.source.error(span, &warning.message).help(warning.kind.help()).into_warning()
    }

    /// Returns each warning as one line, with its place in the file.
    fn summaries(&self, report: &Report) -> Vec<String> {
        report.warnings.iter().map(|warning| self.locate(warning).summary()).collect()
    }
}

/// Keeps a name to one line, with no control characters that a terminal would act on.
fn printable(text: &str) -> String {
    one_line(text, 1_000)
}
