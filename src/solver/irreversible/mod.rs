//! Par and most documents where a move cannot always be walked back.
//!
//! A sweep of every position settles a small level. A large one is mostly a classic level, so other methods take turns
//! with the sweep: the classic solver gives a bound and a promising order, and a guided search makes that order legal.

mod estimate;
mod guided;
mod leads;
mod relaxed;
mod safe_part;
mod stand_in;
mod sweeps;

#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use self::leads::Leads;
pub use self::safe_part::safe_part;
use super::best::BestSoFar;
use super::planner::{self, Foresight};
use super::positions::{self, AnySpace, Goal, Regions, SMALL_SWEEP_BYTES, TooLarge};
use crate::effort::{Meter, Task, WORK_PER_MS};
use crate::rules::Kind;

/// The work in one share of a turn.
const SHARE: u64 = WORK_PER_MS / 2;
/// The full sweep works alone for this many shares, since it settles a small level before the others could help.
const HEAD_START: u64 = 4;
/// The shares that a method gets in all if it is there only to find a first good route.
const BRIEFLY: u64 = 800;
/// With more documents than these, a space takes too long to build to be worth waiting for.
const MOST_FOR_QUICK_SPACE: u32 = 500;
const ALWAYS: u64 = u64::MAX;

/// A task, its shares of each turn, and the shares that it has left.
struct Method<'a> {
    task: Task<'a>,
    shares: u64,
    shares_left: u64,
}

impl<'a> Method<'a> {
    fn new<F: Future<Output = ()> + Send + 'a>(shares: u64, in_all: u64, start: impl FnOnce(Meter) -> F) -> Self {
        Self { task: Task::new(start), shares, shares_left: in_all }
    }

    async fn take_turn(&mut self, best: &BestSoFar, meter: &Meter) {
        self.task.run_within(self.shares, SHARE, meter, || best.is_settled()).await;
        self.shares_left = self.shares_left.saturating_sub(self.shares);
        if self.shares_left == 0 {
            self.task.cancel();
        }
    }
}

pub async fn solve(kind: Kind, best: &BestSoFar, meter: &Meter) {
    let (level, from, space, leads) = (&*best.level, &best.from, &OnceLock::new(), &Leads::default());
    best.offer(Vec::new());
    // The sweep and the classic solver may each fill half of the memory, so only the likelier to prove is let to.
    let documents_left = level.plan.documents() - from.score().documents;
    let (sweep_shares, sweep_bytes, relaxed_in_all) = match documents_left {
        _ if kind > Kind::StaticGadgets => (14, 4 * SMALL_SWEEP_BYTES, 0),
        0..=14 => (14, 4 * SMALL_SWEEP_BYTES, 2 * BRIEFLY),
        15..=22 => (2, 4 * SMALL_SWEEP_BYTES, 3 * BRIEFLY),
        _ => (1, SMALL_SWEEP_BYTES, ALWAYS),
    };
    let mut sweep = Method::new(sweep_shares, ALWAYS, |meter| async move {
        let built = positions::space(kind, level, from, Goal::Par, &meter).await;
        if let Ok(space) = space.get_or_init(|| built) {
            best.limit_documents(from.score().documents + space.most_documents());
            // If memory runs out, the bound that it has reached still stands.
            _ = sweeps::offer_routes(&**space, None, sweep_bytes, best, &meter).await;
        }
    });
    sweep.task.run_within(HEAD_START, SHARE, meter, || best.is_settled()).await;

    let narrow = Method::new(1, if kind > Kind::StaticGadgets { ALWAYS } else { BRIEFLY / 8 }, |meter| async move {
        if let Ok(space) = wait_for(space, &meter).await {
            sweeps::widen(&**space, best, &meter).await;
        }
    });
    let greedy = Method::new(1, BRIEFLY / 4, |meter| async move { _ = offer_greedy_route(kind, best, &meter).await });
    let mut methods = vec![sweep, narrow, greedy];
    if kind == Kind::StaticGadgets {
        // On a huge plan, the safe part is by far the quickest to give a route that takes anything.
        let mut safe = Method::new(1, BRIEFLY, |meter| async move { safe_part::offer_routes(best, &meter).await });
        let has_taken_some = || best.score().is_some_and(|score| score.documents > from.score().documents);
        safe.task.run_within(BRIEFLY / 2, SHARE, meter, || best.is_settled() || has_taken_some()).await;
        methods.extend([
            Method::new(4, relaxed_in_all, |meter| async move { relaxed::solve(best, leads, &meter).await }),
            safe,
            Method::new(2, ALWAYS, |meter| async move {
                if let Ok(AnySpace::Graph(graph)) = wait_for(space, &meter).await
                    && let Some(regions) = Regions::new(graph)
                {
                    _ = sweeps::prove_documents(&regions, best, &meter).await;
                }
            }),
        ]);
    }
    // The guided search waits for leads, so it cannot tell by itself when it is done.
    let mut guided = Method::new(3, ALWAYS, |meter| async move {
        if let Ok(AnySpace::Graph(graph)) = wait_for(space, &meter).await {
            guided::follow_leads(graph, leads, best, &meter).await;
        }
    });
    while !best.is_settled() {
        // Most methods wait for the space, so the sweep that builds it gets their shares meanwhile.
        let mut extra_turns = if documents_left <= MOST_FOR_QUICK_SPACE { 6 / sweep_shares } else { 0 };
        while space.get().is_none() && extra_turns > 0 {
            methods[0].take_turn(best, meter).await;
            extra_turns -= 1;
        }
        for method in &mut methods {
            method.take_turn(best, meter).await;
        }
        methods.retain(|method| !method.task.is_finished());
        leads.follow_best_route(best, meter).await;
        if !guided.task.is_finished() && leads.has_work(best) {
            guided.take_turn(best, meter).await;
        } else if methods.is_empty() {
            return;
        }
    }
}

/// Idles until the full sweep has built the space that the methods share.
async fn wait_for<'a, T>(built: &'a OnceLock<T>, meter: &Meter) -> &'a T {
    loop {
        match built.get() {
            Some(value) => return value,
            None => meter.pause().await,
        }
    }
}

/// Offers the run of the greedy player that reports show, so that no best known route is worse than that.
async fn offer_greedy_route(kind: Kind, best: &BestSoFar, meter: &Meter) -> Result<(), TooLarge> {
    let space = positions::space(kind, &best.level, &best.from, Goal::EveryPickup, meter).await?;
    best.offer_with_pauses(planner::best_run(&*space, Foresight::Nearest, meter).await?.1, meter).await;
    Ok(())
}
