//! Questions about the short routes of a small level with guards, which the generator asks of every candidate.
//!
//! Each answer follows from the rules alone, and not from which of two equal routes a search finds first.

use super::positions::{self, Frontier, Goal, OUTSIDE, Space, Sweep};
use crate::effort::Meter;
use crate::rules::{Kind, Level, Score, State};

/// How far a search may go.
#[derive(Clone, Copy)]
pub struct Limits {
    pub steps: u32,
    /// The search gives up if more positions than these lie within some number of steps that it has to look at.
    pub positions: usize,
}

/// Visits the positions in order of steps, up to the limits or the first escape with every document.
async fn best_escape(sweep: &mut Sweep<'_>, space: &dyn Space, limits: Limits, meter: &Meter) -> Option<Score> {
    let (mut best, mut steps) = (Score::default(), 0);
    while let Some(visit) = sweep.next(meter).await.ok()?.filter(|visit| visit.steps <= limits.steps) {
        // The positions are counted only as a new number of steps begins, so the order of the visits cannot matter.
        if std::mem::replace(&mut steps, visit.steps) != visit.steps && sweep.frontier.len() > limits.positions {
            return None;
        }
        if let Some(documents) = visit.escapes_with.filter(|&documents| documents > best.documents) {
            best = Score { documents, steps };
        }
        if best.documents == space.most_documents() {
            break;
        }
        sweep.expand(|_| true);
    }
    Some(best)
}

/// The best score among the routes of at most `limits.steps`, or `None` if the level has too many positions.
pub async fn best_score_within(level: &Level, limits: Limits, meter: &Meter) -> Option<Score> {
    let start = State::start(level);
    let space = positions::space(Kind::Guarded, level, &start, Goal::Par, meter).await.ok()?;
    best_escape(&mut Sweep::new(&*space, usize::MAX), &*space, limits, meter).await
}

/// The ways of staying on the spot, from the least tiresome to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dawdling {
    None,
    /// The route goes round a square of four tiles.
    Circles,
    /// The route makes a step, goes straight back, and makes the same step again.
    Shuffles,
}

/// Returns the most tiresome dawdling that any route at par has. `par` must take every document.
pub async fn dawdling_at_par(level: &Level, par: Score, meter: &Meter) -> Dawdling {
    let start = State::start(level);
    let Ok(space) = positions::space(Kind::Guarded, level, &start, Goal::Par, meter).await else {
        return Dawdling::Shuffles;
    };
    let mut sweep = Sweep::new(&*space, usize::MAX);
    best_escape(&mut sweep, &*space, Limits { steps: par.steps, positions: usize::MAX }, meter).await;
    let onward = ways_at_par(&sweep.frontier, &*space, par, meter).await;

    // Each stretch is a list of positions that follow one another on some route at par.
    let mut stretches =
        Vec::from_iter((0..onward.len() as u32).filter(|&id| onward[id as usize].is_some()).map(|id| vec![id]));
    let mut worst = Dawdling::None;
    while let Some(stretch) = stretches.pop() {
        let places = Vec::from_iter(stretch.iter().map(|&id| space.place(sweep.frontier.position(id))));
        match places[..] {
            [a, b, c, d] if (a, b) == (c, d) => return Dawdling::Shuffles,
            [a, b, c, d, e] if a == e && a != c && b != d && !places.contains(&OUTSIDE) => worst = Dawdling::Circles,
            [_, _, _, _, _] => {}
            _ => stretches.extend(
                onward[stretch[stretch.len() - 1] as usize].iter().flatten().map(|&id| [&stretch[..], &[id]].concat()),
            ),
        }
        meter.spend(200).await;
    }
    worst
}

/// For each position that lies on a route at par, lists the positions that such a route may go on to.
async fn ways_at_par(reached: &Frontier, space: &dyn Space, par: Score, meter: &Meter) -> Vec<Option<Vec<u32>>> {
    let (mut onward, mut next) = (vec![None; reached.len()], space.start().to_vec());
    // Every move takes one step, so the positions were reached in order of their steps.
    for id in (0..reached.len() as u32).rev() {
        let (position, steps, mut ways) = (reached.position(id), reached.steps(id), Vec::new());
        let work = space.successors(position, &mut next, &mut |successor, _| {
            let is_at_par = |&it: &u32| reached.steps(it) == steps + 1 && onward[it as usize].is_some();
            ways.extend(reached.id_of(successor).filter(is_at_par));
        });
        let is_end = space.place(position) == OUTSIDE && Score { documents: space.documents(position), steps } == par;
        onward[id as usize] = (is_end || !ways.is_empty()).then_some(ways);
        meter.spend(100 + work).await;
    }
    onward
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effort::run_to_end;
    use crate::rules::testing::{GUARD_PUZZLES, level};

    const ROOMY: Limits = Limits { steps: 50, positions: 100_000 };

    #[test]
    fn a_search_keeps_to_its_limits() {
        let (rows, steps) = GUARD_PUZZLES[0];
        let within = |limits| run_to_end(async |meter| best_score_within(&level(rows, ""), limits, meter).await);
        assert_eq!(within(Limits { steps, ..ROOMY }), Some(Score { documents: 1, steps }));
        assert_eq!(within(Limits { steps: steps - 1, ..ROOMY }), Some(Score::default()));
        assert_eq!(within(Limits { positions: 5, ..ROOMY }), None);
    }

    #[test]
    fn waiting_for_a_guard_is_a_shuffle_dodging_him_is_a_circle_and_a_dead_end_is_neither() {
        let dawdling = |rows| {
            let level = level(rows, "");
            run_to_end(async |meter| {
                dawdling_at_par(&level, best_score_within(&level, ROOMY, meter).await.unwrap(), meter).await
            })
        };
        // The guard has to walk to the switch, and there is only one tile in which to pass the time.
        assert_eq!(dawdling("********** *?.....%.. ********** .=$******* **********"), Dawdling::Shuffles);
        assert_eq!(dawdling("**.*** *..*.* **...* *?..$* ******"), Dawdling::Circles);
        assert_eq!(dawdling("***** ..$*? *****"), Dawdling::None);
    }
}
