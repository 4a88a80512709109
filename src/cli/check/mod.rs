//! `latchkey check`, which reports on levels: par, how greedy play fares, and likely mistakes.

mod details;
mod itinerary;
mod json;
mod solution;
mod table;
mod watch;
mod worth;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::time_limit::TimeLimit;
use super::{Failure, input};
use crate::design::{Advice, Aim, Concern, Curve, Depth, Report, Steering, TimedReport, Warning, suggest};
use crate::effort::WORK_PER_MS;
use crate::format::{Diagnostic, Format, ParsedLevel, Source, Story, one_line, pack};
use crate::host::tell;
use crate::rules::{Level, Pos};

/// Report on levels: par, how greedy play fares, and what may be a mistake
#[derive(Debug, clap::Args)]
#[command(after_help = "One level gets the routes, and what each of its parts is worth; several get a table.\n\
    A file that cannot be read fails the check, and so does a `solution` that is illegal or beaten.\n\
    A warning does not.\n\n\
    Examples:\n  latchkey check vault.ron --suggest --watch\n  latchkey check my-pack --json\n  latchkey check my-pack --level 3 --suggest --aim race --pin 4,2")]
pub struct Arguments {
    /// Levels in any format, or packs; `-` is standard input
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
    /// Report in full on only this level, counted from 1 in order of play
    #[arg(long, value_name = "N")]
    level: Option<NonZeroUsize>,
    /// Print one JSON object a level
    #[arg(long)]
    json: bool,
    /// List single changes that make each level a better puzzle, in what is left of --time-limit
    #[arg(long)]
    suggest: bool,
    /// What the suggestions should do: gap, trap, unique, race, harder or smaller
    #[arg(long, requires = "suggest", default_value = "gap", value_parser = aim)]
    aim: Aim,
    /// A tile that suggestions must leave as it is, and that par must go on using; give the flag once for each
    #[arg(long, value_name = "COLUMN,ROW", requires = "suggest", value_parser = place)]
    pin: Vec<Pos>,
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
    is_side_job: bool,
    /// The tiles that the level brings into its pack, or `None` if it is not being checked as part of one.
    new_tiles: Option<Vec<&'static str>>,
}

fn aim(word: &str) -> Result<Aim, String> {
    let aims = || Aim::ALL.map(Aim::word).join(", ");
    Aim::ALL.into_iter().find(|aim| aim.word() == word).ok_or_else(|| format!("the aims are {}", aims()))
}

fn place(text: &str) -> Result<Pos, &'static str> {
    let number = |text: &str| text.trim().parse::<u16>().ok().filter(|&number| number > 0).map(|it| i32::from(it) - 1);
    let place = text.split_once(',').and_then(|(column, row)| Some(Pos::new(number(column)?, number(row)?)));
    place.ok_or("a place is its column and row, counted from 1, such as 4,2")
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    if arguments.watch { watch::repeat(&arguments.paths, || check(arguments, out)) } else { check(arguments, out) }
}

fn check(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (sources, count, mut errors) = read(&arguments.paths);
    // The levels are parsed a second time rather than kept, since there may be millions.
    let entries = sources.iter().flat_map(|&(ref source, is_in_side_folder)| {
        source.levels().flatten().zip(1..).map(move |(parsed, number)| {
            let is_side_job = is_in_side_folder || parsed.pack_info.as_ref().is_some_and(|it| it.is_side_job);
            Entry { source, number, parsed, is_side_job, new_tiles: None }
        })
    });
    let (skipped, count) = match arguments.level {
        None => (0, count),
        // A level that cannot be read would put the count out.
        Some(_) if !errors.is_empty() => (0, 0),
        Some(number) if number.get() <= count => (number.get() - 1, 1),
        Some(number) => return Err(input::no_such_level(&arguments.paths[0], number, count).into()),
    };
    let printed =
        print(entries.skip(skipped).take(count), count, arguments, &mut errors, out).and_then(|()| out.flush());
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
    let mut curve = (count > 1 && arguments.paths.len() == 1).then(Curve::default);
    let mut examine = |entry: &mut Entry| {
        let (level, began) = (&entry.parsed.level, Instant::now());
        let report = TimedReport::begin(level, depth, limit.per_level);
        // The planner and the count of orders can use up any amount of time, so the parts are tried before them.
        let for_parts = limit.left_since(began).saturating_sub(limit.per_level.saturating_sub(began.elapsed()) / 2);
        let for_parts = if arguments.suggest { for_parts / 2 } else { for_parts };
        let worth = (count == 1).then(|| worth::appraise(level, report.par(), for_parts));
        let mut report = report.finish();
        errors.extend(solution::error(entry, &report, limit.per_level));
        // The cases of a contest file are in no order of play.
        if let Some(curve) = curve.as_mut().filter(|_| entry.source.format != Format::Contest) {
            let placing = curve.add(level, report.bits, entry.is_side_job);
            report.warnings.extend(placing.warnings);
            entry.new_tiles = Some(placing.new_tiles);
        }
        let stray_pin = arguments.pin.iter().find(|&&pin| !level.plan.is_inside(pin));
        errors.extend(
            stray_pin
                .map(|pin| Diagnostic::new(format!("`--pin {pin}` is beyond the plan of {}", printable(&level.name)))),
        );
        let steering = Steering { aim: arguments.aim, pins: arguments.pin.clone() };
        let advice =
            (arguments.suggest && stray_pin.is_none()).then(|| advice_by(level, steering, limit.left_since(began)));
        (report, worth, advice)
    };
    if count > 1 && !arguments.json {
        let entries = ProgressBar::new(count as u64).wrap_iter(entries);
        return table::print(
            entries
                .map(|mut entry| (examine(&mut entry), entry))
                .map(|((report, _, advice), entry)| (entry, report, advice)),
            out,
        );
    }
    entries.try_for_each(|mut entry| match examine(&mut entry) {
        (report, Some(worth), advice) if !arguments.json => {
            details::print(&entry, &report, &worth, out)?;
            advice.map_or(Ok(()), |advice| details::print_advice("Suggestions", &advice, out))
        }
        (report, worth, advice) => {
            json::print(&entry, &report, worth.as_ref(), advice.as_ref(), out).and_then(|()| out.flush())
        }
    })
}

fn advice_by(level: &Level, steering: Steering, limit: Duration) -> Advice {
    let (began, mut adviser) = (Instant::now(), suggest(Arc::new(level.clone()), steering));
    while !adviser.is_finished() && began.elapsed() < limit {
        adviser.advance(WORK_PER_MS);
    }
    adviser.so_far()
}

/// Returns the files that hold levels, each with whether it lies among side jobs; their number of levels; and the errors.
/// It goes on past a bad file, and still counts the levels that come before a bad one in the same file.
fn read(paths: &[PathBuf]) -> (Vec<(Source, bool)>, usize, Vec<Diagnostic>) {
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
            sources.extend((count > before.0).then(|| (source, pack::is_side_job(path, &file))));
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
