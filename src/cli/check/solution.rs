//! The error for a `solution` that is illegal or beaten, with the short cut.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Entry;
use crate::design::{Claim, Report};
use crate::format::Diagnostic;
use crate::rules::Direction;
use crate::solver::{Review, WORK_PER_MS};

pub fn error(entry: &Entry, report: &Report, limit: Duration) -> Option<Diagnostic> {
    let (message, span, level) = (report.fault()?, entry.parsed.solution_span.clone()?, &entry.parsed.level);
    let (span, mend) = match report.claim.clone()? {
        // With escapes in the text, the place of a move in the file is not known.
        Claim::Illegal(misstep) if span.len() != level.solution.len() => (span, misstep.mend),
        Claim::Illegal(misstep) => (span.start + misstep.span.start..span.start + misstep.span.end, misstep.mend),
        Claim::Route(moves, _) => {
            let (began, mut review) = (Instant::now(), Review::new(Arc::new(level.clone()), moves, report.par.clone()));
            while !review.is_finished() && began.elapsed() < limit {
                review.advance(WORK_PER_MS);
            }
            let why =
                review.losses().list.first().map(|loss| format!("step {}: {}\n", loss.step, loss.reason.sentence));
            let better = Direction::spell(report.par.moves.iter().copied());
            (span, format!("{}the short cut is {better}\nclose it, or make it the solution", why.unwrap_or_default()))
        }
    };
    Some(entry.source.error(span, message).mend(mend))
}
