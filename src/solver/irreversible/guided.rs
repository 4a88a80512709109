//! A beam search over real positions, which keeps to those that do best by a lead. So it finds legal routes near the
//! lead.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::estimate::Estimator;
use super::leads::{Lead, Leads};
use crate::effort::Meter;
use crate::rules::Score;
use crate::solver::best::BestSoFar;
use crate::solver::positions::{Frontier, Graph, OUTSIDE, SMALL_SWEEP_BYTES, Space};

/// The positions with one number of documents, each as its estimated total of steps, its steps so far and its id.
/// Of two with the same total, the one that has come further is first.
type Layer = BinaryHeap<(Reverse<u64>, u32, u32)>;

/// Follows each lead again and again, each time four times as wide. It never ends, but idles when it has no lead.
pub async fn follow_leads(graph: &Graph<'_>, leads: &Leads, best: &BestSoFar, meter: &Meter) {
    loop {
        match leads.take(best) {
            Some((lead, width)) => {
                let may_give_more = follow(graph, &lead, width, best, meter).await;
                leads.hand_back(&lead, may_give_more.then_some(4 * width));
            }
            None => meter.pause().await,
        }
    }
}

/// Goes on from the `width` best positions for each number of documents, and offers the escapes that it meets.
/// Returns whether a wider search could find more.
pub(super) async fn follow(graph: &Graph<'_>, lead: &Lead, width: usize, best: &BestSoFar, meter: &Meter) -> bool {
    if !Estimator::can_afford(graph, lead.errands.len()) {
        return false;
    }
    let (mut estimator, mut seen) = (Estimator::new(graph, lead, meter).await, Frontier::new(graph.start()));
    let (before, mut scratch, mut reached) = (best.from.score(), graph.start().to_vec(), Vec::new());
    let (mut layer, mut next_layer, mut has_cut) = (Layer::from([(Reverse(0), 0, 0)]), Layer::new(), false);
    while !layer.is_empty() {
        let (mut visits, mut has_escaped) = (0, false);
        // The search does not give up on a layer until it has found some way on from it, or has tried for long.
        while (visits < width || next_layer.is_empty() && !has_escaped && visits < width + 4 * graph.places().len())
            && let Some((_, steps, id)) = layer.pop()
        {
            if seen.steps(id) < steps {
                continue;
            }
            visits += 1;
            let here = seen.position(id).to_vec();
            graph.successors(&here, &mut scratch, &mut |position, transition| {
                meter.charge(50 + 3 * position.len());
                if before.steps + steps + transition.steps < best.steps() {
                    reached.extend(seen.reach(position, steps + transition.steps, id));
                }
            });
            for id in reached.drain(..) {
                let (position, steps) = (seen.position(id), seen.steps(id));
                let documents = graph.documents(position);
                if graph.place(position) == OUTSIDE {
                    has_escaped = true;
                    let score = Score { documents: before.documents + documents, steps: before.steps + steps };
                    if best.is_beaten_by(score) {
                        let replayed = graph.moves(seen.path_to(id), meter).await.and_then(|moves| best.offer(moves));
                        best.ensure(replayed.is_some_and(|it| !score.beats(it)), "the rules disagree with the search");
                    }
                }
                if let Some(left) = estimator.steps_left(position, meter).await {
                    let layer = if documents > graph.documents(&here) { &mut next_layer } else { &mut layer };
                    layer.push((Reverse(u64::from(steps) + left), steps, id));
                }
                meter.spend(30).await;
            }
            if seen.bytes() + 16 * (layer.len() + next_layer.len()) > SMALL_SWEEP_BYTES / 2 {
                return false;
            }
        }
        has_cut |= !layer.is_empty();
        layer = std::mem::take(&mut next_layer);
    }
    has_cut
}
