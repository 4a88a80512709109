//! `latchkey score`, which replays a route, compares it with par and explains what it lost.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::error::ErrorKind;
use serde::Serialize;

use super::route::describe;
use super::time_limit::TimeLimit;
use super::{Failure, input, json, progress};
use crate::coach::{Leftover, Loss, Losses, explain_leftovers};
use crate::effort::{Pending, WORK_PER_MS};
use crate::format::{counted, route};
use crate::rules::{Direction, Level, Pos};
use crate::solver::Solution;

/// The least time for explaining why documents were left, even if the review has used up the time limit.
const LEAST_FOR_LEFTOVERS: Duration = Duration::from_millis(40);
/// A long run may have thousands of losses, so no more routes are printed once they have taken this many letters.
const MOST_LETTERS: usize = 4_000_000;

/// Replay a route and compare it with the solver's
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  latchkey score vault.ron DDRRLL\n  latchkey score cases.txt - --level 3 < route.txt"
)]
pub struct Arguments {
    /// A level in any format, or a pack; `-` is standard input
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
    stars: Option<u8>,
    losses: Vec<LossLine>,
    losses_complete: bool,
}

#[derive(Serialize)]
struct LossLine {
    step: u32,
    steps_lost: u32,
    documents_lost: u32,
    reason: String,
    at: [i32; 2],
    advice: String,
    advice_at: Vec<[i32; 2]>,
    better_moves: Option<String>,
}

/// Returns a place as its column and row, counted from 1.
fn place(pos: Pos) -> [i32; 2] {
    [pos.x + 1, pos.y + 1]
}

/// Lists the losses in the order in which they are reported, each with its route while there is room for that.
fn loss_lines(losses: Vec<Loss>, run: &[Direction]) -> Vec<LossLine> {
    let mut letters = 0;
    let line = |loss: Loss| {
        let better_moves = (letters < MOST_LETTERS).then(|| Direction::spell(loss.better_moves(run)));
        letters += better_moves.as_ref().map_or(0, String::len);
        LossLine {
            step: loss.step,
            steps_lost: loss.steps,
            documents_lost: loss.documents,
            reason: loss.reason.sentence,
            at: place(loss.at),
            advice: loss.advice.sentence,
            advice_at: loss.advice.aims.into_iter().map(place).collect(),
            better_moves,
        }
    };
    losses.into_iter().map(line).collect()
}

/// Says where the things of a sentence are, as in " (at 3,2 and 5,2)". A long list is cut short.
fn pointer(places: impl IntoIterator<Item = Pos>) -> String {
    let places = Vec::from_iter(places.into_iter().take(3).map(place).map(|[x, y]| format!("{x},{y}")));
    if places.is_empty() { String::new() } else { format!(" (at {})", places.join(" and ")) }
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    if arguments.file == Path::new("-") && arguments.moves == "-" {
        clap::Error::raw(ErrorKind::ArgumentConflict, "FILE and MOVES cannot both be standard input\n").exit();
    }
    let level = Arc::new(input::one_level(&arguments.file, arguments.level)?);
    let (moves, end) = route::replay(&input::route(&arguments.moves)?, &level)?;
    let began = Instant::now();
    let par = progress::find_par(level.clone(), Some(&moves), arguments.time_limit, "Looking for par");
    let (score, stars) = (end.score(), par.has_most_documents().then(|| end.score().stars(par.score)));
    let losses = review(&level, &moves, &par, arguments.time_limit.left_since(began));

    if arguments.json {
        let line = Line {
            documents: score.documents,
            most_documents: par.score.documents,
            steps: score.steps,
            par: par.score.steps,
            proven: par.is_proven(),
            documents_proven: par.has_most_documents(),
            lower_bound: par.lower_bound,
            stars,
            losses: loss_lines(losses.list, &moves),
            losses_complete: losses.is_complete,
        };
        json::write_line(out, &line)?;
    } else {
        writeln!(out, "You:   {} in {}", counted(score.documents, "document"), counted(score.steps, "step"))?;
        writeln!(out, "Par:   {}", describe(&par))?;
        match stars {
            None => writeln!(out, "Stars: none yet, because the most documents is not proven")?,
            Some(stars @ 1..) if !par.is_proven() => writeln!(out, "Stars: {stars} of 3, provisional")?,
            Some(stars) => writeln!(out, "Stars: {stars} of 3")?,
        }
        if !par.is_proven() && par.moves == moves {
            writeln!(out, "Best:  the solver found no better route, so yours is the one to beat.")?;
        }
        for loss in &losses.list {
            let lost =
                if loss.documents > 0 { counted(loss.documents, "document") } else { counted(loss.steps, "step") };
            let (reason, advice) = (&loss.reason, &loss.advice);
            let blamed =
                reason.lost.first().into_iter().chain(reason.faults.first().or(reason.extra_walk.first())).copied();
            writeln!(out, "Lost:  {lost} at step {}. {}{}", loss.step, reason.sentence, pointer(blamed))?;
            writeln!(out, "       {}{}", advice.sentence, pointer(advice.aims.iter().copied()))?;
        }
        if !losses.is_complete && par.score.beats(score) {
            writeln!(out, "Lost:  not every loss could be found within --time-limit.")?;
        }
        let is_accounted = losses.list.iter().any(|loss| loss.documents > 0);
        let has_most = par.has_most_documents() && score.documents == par.score.documents;
        let is_any_left = score.documents < level.plan.documents();
        let leftovers =
            leftovers(level, moves, has_most, arguments.time_limit.left_since(began).max(LEAST_FOR_LEFTOVERS));
        if leftovers.is_none() && is_any_left {
            writeln!(out, "Left:  why documents were left could not be found within --time-limit.")?;
        }
        for leftover in leftovers.unwrap_or_default() {
            if !(is_accounted && leftover.is_a_matter_of_when()) {
                writeln!(out, "Left:  {}", leftover.sentence())?;
            }
        }
    }
    Ok(())
}

/// Explains why the route left documents behind. Returns `None` if time runs out.
fn leftovers(level: Arc<Level>, moves: Vec<Direction>, has_most: bool, limit: Duration) -> Option<Vec<Leftover>> {
    let began = Instant::now();
    let mut work = Pending::new(|meter| async move { explain_leftovers(&level, &moves, has_most, &meter).await });
    std::iter::repeat_with(|| work.advance(WORK_PER_MS)).find(|found| found.is_some() || began.elapsed() >= limit)?
}

fn review(level: &Arc<Level>, moves: &[Direction], par: &Solution, limit: Duration) -> Losses {
    let (mut review, began) = (crate::coach::review(level.clone(), moves.to_vec(), par.clone()), Instant::now());
    loop {
        review.advance(WORK_PER_MS);
        if review.is_finished() || began.elapsed() >= limit {
            return review.so_far();
        }
    }
}
