//! Builds the error for a level whose `solution` is illegal or beaten. If it is beaten, the help shows a better route.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Entry;
use crate::coach::review;
use crate::design::{Report, SolutionCheck};
use crate::effort::WORK_PER_MS;
use crate::format::Diagnostic;
use crate::rules::Direction;

pub fn error(entry: &Entry, report: &Report, limit: Duration) -> Option<Diagnostic> {
    let (message, span, level) = (report.fault()?, entry.parsed.solution_span.clone()?, &entry.parsed.level);
    let (span, help) = match report.solution_check.clone()? {
        // If the string has escape sequences, a move's offset in it is not its offset in the file.
        SolutionCheck::Illegal(misstep) if span.len() != level.solution.len() => (span, misstep.help),
        SolutionCheck::Illegal(misstep) => {
            (span.start + misstep.span.start..span.start + misstep.span.end, misstep.help)
        }
        SolutionCheck::Route(moves, _) => {
            let (began, mut review) = (Instant::now(), review(Arc::new(level.clone()), moves, report.par.clone()));
            while !review.is_finished() && began.elapsed() < limit {
                review.advance(WORK_PER_MS);
            }
            let why =
                review.so_far().list.first().map(|loss| format!("step {}: {}\n", loss.step, loss.reason.sentence));
            let better = Direction::spell(report.par.moves.iter().copied());
            (span, format!("{}the short cut is {better}\nclose it, or make it the solution", why.unwrap_or_default()))
        }
    };
    Some(entry.source.error(span, message).help(help))
}
