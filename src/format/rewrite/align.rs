//! Finds where an old plan lies within its new version, so that comments stay beside their rows.

use std::cmp::Reverse;

use crate::rules::Plan;

/// Bounds the search on huge plans; on usual ones every offset is tried.
const MOST_COMPARISONS: usize = 30_000_000;
/// How far a plan may have grown at one edge and shrunk at the opposite one.
const SLACK: isize = 3;

/// Negative if rows were lost. At least one old row always has a place in the new plan.
pub fn rows_gained_above(old: &Plan, new: &Plan) -> isize {
    let overlap = old.width().min(new.width()) * old.height().min(new.height());
    let tries = (MOST_COMPARISONS / overlap).isqrt();
    let across = offsets(old.width(), new.width(), tries);
    let fit = |down| across.iter().map(|&right| same_tiles(old, new, right, down)).max();
    offsets(old.height(), new.height(), tries).into_iter().min_by_key(|&down| Reverse(fit(down))).unwrap_or(0)
}

/// The likeliest first: those that leave one edge where it was.
fn offsets(old: usize, new: usize, tries: usize) -> Vec<isize> {
    let (old, new) = (old as isize, new as isize);
    let growth = new - old;
    let mut offsets: Vec<_> = ((growth.min(0) - SLACK).max(1 - old)..=(growth.max(0) + SLACK).min(new - 1)).collect();
    offsets.sort_by_key(|offset| (offset.abs().min((offset - growth).abs()), offset.abs()));
    offsets.truncate(tries);
    offsets
}

fn same_tiles(old: &Plan, new: &Plan, right: isize, down: isize) -> usize {
    let skipped = |offset: isize| offset.max(0) as usize;
    let rows = old.rows().skip(skipped(-down)).zip(new.rows().skip(skipped(down)));
    rows.map(|(old, new)| old[skipped(-right)..].iter().zip(&new[skipped(right)..]).filter(|(a, b)| a == b).count())
        .sum()
}
