//! `latchkey score`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::error::ErrorKind;
use serde::Serialize;

use super::route::describe;
use super::time_limit::TimeLimit;
use super::{Failure, input, json, progress};
use crate::format::{counted, route};
use crate::solver::{explain_leftovers, unbroken};

/// Replay a route and compare it with the solver's
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  latchkey score vault.ron DDRRLL\n  latchkey score cases.txt - --level 3 < route.txt"
)]
pub struct Arguments {
    /// A RON level, a contest file or a pack; `-` is standard input
    file: PathBuf,
    /// The letters U, D, L and R from the street's top-left corner; `-` reads them from standard input
    moves: String,
    /// Which level of the file or pack, counted from 1
    #[arg(long, value_name = "N", default_value = "1")]
    level: NonZeroUsize,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    time_limit: TimeLimit,
}

#[derive(Serialize)]
struct Line {
    documents: u32,
    most_documents: u32,
    steps: u32,
    par: u32,
    proven: bool,
    documents_proven: bool,
    lower_bound: u32,
    stars: u8,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    if arguments.file == Path::new("-") && arguments.moves == "-" {
        clap::Error::raw(ErrorKind::ArgumentConflict, "FILE and MOVES cannot both be standard input\n").exit();
    }
    let level = Arc::new(input::one_level(&arguments.file, arguments.level)?);
    let (moves, end) = route::replay(&route::open(&arguments.moves)?, &level)?;
    let par = progress::find_par(level.clone(), Some(&moves), arguments.time_limit, "Looking for par");
    let (score, stars) = (end.score(), end.score().stars(par.score));

    if arguments.json {
        let line = Line {
            documents: score.documents,
            most_documents: par.score.documents,
            steps: score.steps,
            par: par.score.steps,
            proven: par.is_proven(),
            documents_proven: par.has_most_documents,
            lower_bound: par.lower_bound,
            stars,
        };
        json::write_line(out, &line)?;
    } else {
        writeln!(out, "You:   {} in {}", counted(score.documents, "document"), counted(score.steps, "step"))?;
        writeln!(out, "Par:   {}", describe(&par))?;
        writeln!(out, "Stars: {stars} of 3")?;
        let has_most = par.has_most_documents && score.documents == par.score.documents;
        for leftover in unbroken(async |meter| explain_leftovers(&level, &moves, has_most, meter).await) {
            writeln!(out, "Left:  {}", leftover.sentence())?;
        }
    }
    Ok(())
}
