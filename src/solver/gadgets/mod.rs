//! Levels with gadgets, where moves cannot be taken back: a search over whole positions, nearest first.

mod findings;
mod frontier;
mod graph;
mod orders;
mod planner;
mod position;
mod safe;
mod sweep;

#[cfg(test)]
mod tests;

use std::sync::OnceLock;

pub(super) use self::findings::Findings;
pub use self::graph::Goal;
use self::graph::Graph;
pub use self::orders::{Orders, Ranking, Route};
pub use self::planner::{Foresight, planner};
pub use self::safe::without_risk;
use self::sweep::Sweep;
use super::effort::{Meter, Task, WORK_PER_MS};
use crate::rules::{Level, Score, State};

/// What the full search may hold, and each narrow one.
const FULL_BYTES: usize = 256 << 20;
const NARROW_BYTES: usize = 64 << 20;
/// The work in one share of a turn.
const SHARE: u64 = WORK_PER_MS / 2;
/// The full search works alone at first, since it settles a small level before the others could help.
const HEAD_START: u64 = 10;

/// The full search proves. On a plan that is too large for it, the other two find routes meanwhile.
pub(super) async fn solve(findings: &Findings, meter: &Meter) {
    let (level, from, graph) = (&*findings.level, &findings.from, &OnceLock::new());
    findings.offer(Vec::new());
    let full = Task::new(|meter| async move {
        let built = Graph::new(level, from, Goal::Par, &meter).await;
        if let Some(graph) = graph.get_or_init(|| built) {
            findings.limit_documents(from.score().documents + graph.most_documents);
            search(graph, None, findings, &meter).await;
        }
    });
    let narrow = Task::new(|meter| async move {
        while graph.get().is_none() {
            meter.spend(SHARE as usize).await;
        }
        let mut width = 1_u32;
        while let Some(Some(graph)) = graph.get()
            && !findings.is_settled()
            && search(graph, Some(width), findings, &meter).await
        {
            width = width.saturating_mul(4);
        }
    });
    let safe = Task::new(|meter| async move { safe::offer_routes(findings, &meter).await });
    let (mut methods, mut is_first) = ([(6, full), (2, narrow), (2, safe)], true);
    while methods.iter().any(|(_, task)| !task.is_finished()) {
        for (shares, task) in &mut methods {
            for _ in 0..if std::mem::take(&mut is_first) { HEAD_START } else { *shares } {
                meter.spend(task.advance(SHARE) as usize).await;
                if findings.is_settled() {
                    return;
                }
            }
        }
    }
}

/// Tells whether a wider search would have the memory to do more.
async fn search(graph: &Graph<'_>, width: Option<u32>, findings: &Findings, meter: &Meter) -> bool {
    let (before, mut sweep) =
        (findings.from.score(), Sweep::new(graph, width, width.map_or(FULL_BYTES, |_| NARROW_BYTES)));
    let mut reached = 0;
    while let Some(visit) = sweep.next(meter).await {
        let steps = before.steps + visit.steps;
        if let Some(documents) = visit.escapes_with
            && findings.is_beaten_by(Score { documents: before.documents + documents, steps })
        {
            findings.enter(graph.moves(&sweep.stops_to(visit.id), meter).await, before.documents + documents, steps);
        }
        if std::mem::replace(&mut reached, steps) < steps || visit.escapes_with.is_some() {
            if !sweep.has_cut {
                findings.rule_out_fewer_than(steps);
            }
            if findings.is_out_of_reach_after(steps) {
                return true;
            }
        }
    }
    if !sweep.has_cut && !sweep.is_full() {
        findings.exhaust();
    }
    !sweep.is_full()
}

/// The search ran out of memory, or of the work that it was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge;

/// The most that can still be added to the score towards `goal`, with no route. `None` if there is no way out.
pub async fn best_score(level: &Level, from: &State, goal: Goal, meter: &Meter) -> Result<Option<Score>, TooLarge> {
    let graph = Graph::new(level, from, goal, meter).await.ok_or(TooLarge)?;
    let (mut sweep, mut best) = (Sweep::new(&graph, None, NARROW_BYTES), None::<Score>);
    while let Some(visit) = sweep.next(meter).await {
        if let Some(documents) = visit.escapes_with.filter(|&documents| best.is_none_or(|it| documents > it.documents))
        {
            best = Some(Score { documents, steps: visit.steps });
            if documents == graph.most_documents {
                return Ok(best);
            }
        }
    }
    if sweep.is_full() { Err(TooLarge) } else { Ok(best) }
}

/// How many positions the full search keeps on its way to a proof, and in how many bytes.
pub fn positions_kept(level: &Level) -> Option<(usize, usize)> {
    super::effort::unbroken(async |meter| {
        let start = State::start(level);
        let graph = Graph::new(level, &start, Goal::Par, meter).await?;
        let mut sweep = Sweep::new(&graph, None, FULL_BYTES);
        while sweep.next(meter).await.is_some_and(|visit| visit.escapes_with != Some(graph.most_documents)) {}
        Some((sweep.frontier.len(), sweep.frontier.bytes()))
    })
}
