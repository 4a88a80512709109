//! `latchkey route`, which prints each level's par and a route that makes it.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use super::time_limit::TimeLimit;
use super::{Failure, input, json, progress};
use crate::format::{Source, counted};
use crate::rules::Direction;
use crate::solver::Solution;

/// Print par and a route that makes it, a level at a time
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  latchkey route vault.ron\n  latchkey route cases.txt --json --time-limit 0.5")]
pub struct Arguments {
    /// A level in any format, or a pack; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Solve only this level, counted from 1 in order of play
    #[arg(long, value_name = "N")]
    level: Option<NonZeroUsize>,
    /// Print one JSON object a level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    time_limit: TimeLimit,
}

#[derive(Serialize)]
struct Line {
    level: usize,
    documents: u32,
    steps: u32,
    proven: bool,
    documents_proven: bool,
    lower_bound: u32,
    moves: String,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    // All the levels are read first, so that an error in the last is not reported only after minutes of search.
    let (sources, count) = input::checked_sources(&arguments.file)?;
    if let Some(number) = arguments.level.filter(|number| number.get() > count) {
        return Err(input::no_such_level(&arguments.file, number, count).into());
    }
    let is_wanted = |number: usize| arguments.level.is_none_or(|wanted| wanted.get() == number);
    for (parsed, number) in sources.iter().flat_map(Source::levels).zip(1..).filter(|&(_, number)| is_wanted(number)) {
        let level = Arc::new(parsed?.credited());
        let par = progress::find_par(level, None, arguments.time_limit, &format!("Level {number} of {count}"));
        let (documents, steps, moves) = (par.score.documents, par.score.steps, Direction::spell(par.moves.clone()));
        if arguments.json {
            let line = Line {
                level: number,
                documents,
                steps,
                proven: par.is_proven(),
                documents_proven: par.has_most_documents(),
                lower_bound: par.lower_bound,
                moves,
            };
            json::write_line(out, &line)?;
        } else {
            writeln!(out, "Level {number}: {}\n{moves}", describe(&par))?;
        }
        out.flush()?;
    }
    Ok(())
}

/// Describes par in words, such as "3 documents in 20 steps, proven shortest".
pub(super) fn describe(par: &Solution) -> String {
    let standing = match (par.is_proven(), par.has_most_documents()) {
        (true, _) => "proven shortest".into(),
        (false, true) => format!("best known (at least {})", par.lower_bound),
        (false, false) => "best known (more documents may be possible)".into(),
    };
    format!("{} in {}, {standing}", counted(par.score.documents, "document"), counted(par.score.steps, "step"))
}
