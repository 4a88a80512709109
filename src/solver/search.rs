//! The search for par, as its callers see it.

use std::sync::{Arc, LazyLock};
use std::thread::available_parallelism;
use std::time::Duration;

use web_time::Instant;

use super::best::{BestSoFar, Solution};
use super::classic::{self, Cores};
use super::irreversible;
use super::reach::most_documents;
use crate::effort::{Meter, Task, WORK_PER_MS};
use crate::format::route;
use crate::rules::{Direction, Kind, Level, Pos, Score, State};

/// A search that runs a slice at a time. Dropping it cancels it.
pub struct Search {
    found: Arc<BestSoFar>,
    task: Task<'static>,
    best: Option<Solution>,
}

impl Search {
    pub fn new(level: Arc<Level>, from: State) -> Self {
        Self::with(level.plan.kind(), Cores::One, level, from)
    }

    /// Begins a search that the clock will end. It uses a second core where there is one.
    pub fn against_the_clock(level: Arc<Level>, from: State) -> Self {
        static HAS_TWO: LazyLock<bool> = LazyLock::new(|| available_parallelism().is_ok_and(|cores| cores.get() > 1));
        Self::with(level.plan.kind(), if *HAS_TWO { Cores::Two } else { Cores::One }, level, from)
    }

    /// Uses the methods for `kind`. Those of a later kind than the level's own are slower, and just as right.
    pub(super) fn with(kind: Kind, cores: Cores, level: Arc<Level>, from: State) -> Self {
        let found = Arc::new(BestSoFar::new(level, from));
        // The designer's own route counts, so that the best known is never worse than it.
        if found.from.at() == Pos::START
            && found.from.score().steps == 0
            && !found.level.solution.is_empty()
            && let Ok((moves, _)) = route::walk(&found.level.solution, &found.level)
        {
            found.offer(moves);
        }
        let best = found.clone();
        let task = Task::new(|meter| async move {
            match kind {
                Kind::Classic => classic::solve(&best, cores, &meter).await,
                Kind::StaticGadgets | Kind::Guarded | Kind::Other => irreversible::solve(kind, &best, &meter).await,
            }
        });
        Self { found, task, best: None }
    }

    /// Does about this much work, and tells how much it really did. The outcome depends on the total so far, not on
    /// how it was sliced.
    pub fn advance(&mut self, work: u64) -> u64 {
        let done = self.task.advance(work);
        self.collect();
        done
    }

    /// Does up to this much work as a part of another task, which pays with its `meter`.
    pub async fn run_within(&mut self, work: u64, meter: &Meter) {
        const SHARE: u64 = WORK_PER_MS / 4;
        self.task.run_within(work / SHARE, SHARE, meter, || self.found.is_settled()).await;
        self.collect();
    }

    /// Whether the best route is proven, or nothing more can be gained.
    pub fn is_finished(&self) -> bool {
        self.task.is_finished()
    }

    /// Returns `None` for the first moments, and for good if the thief is shut in.
    pub fn best(&self) -> Option<&Solution> {
        self.best.as_ref()
    }

    /// Keeps `moves`, from the position that is searched, if they are a route and the best yet.
    pub fn offer(&mut self, moves: &[Direction]) {
        self.found.offer(moves.to_vec());
        self.collect();
    }

    /// Takes it as known from elsewhere that no route beats `bound`, and that some route takes as many documents.
    pub fn assume(&mut self, bound: Score) {
        self.found.limit_documents(bound.documents);
        self.found.raise_bound(bound.steps);
        self.collect();
    }

    /// Advances until it is finished or `should_stop` says so, and in any case until there is a route.
    /// The thief must not be shut in.
    pub fn run_until(mut self, mut should_stop: impl FnMut(&Solution) -> bool) -> Solution {
        while !self.is_finished() && !self.best().is_some_and(&mut should_stop) {
            self.advance(if self.best.is_some() { WORK_PER_MS / 2 } else { WORK_PER_MS / 20 });
        }
        debug_assert!(self.best.is_some(), "the search ended without a route");
        self.best.unwrap_or_else(|| Solution::unproven(Vec::new(), Score::default()))
    }

    fn collect(&mut self) {
        self.found.update(&mut self.best);
        if self.best.as_ref().is_some_and(Solution::is_proven) {
            self.task.cancel();
        }
    }
}

fn from_start(level: &Level) -> Search {
    Search::against_the_clock(Arc::new(level.clone()), State::start(level))
}

/// The best route from the start that is found in this much time.
pub fn par_by(level: &Level, limit: Duration) -> Solution {
    let began = Instant::now();
    from_start(level).run_until(|_| began.elapsed() >= limit)
}

/// Does the same with a route to beat, which need not be legal. Gives `None` if no first route is found by `deadline`.
pub fn par_before(level: &Level, to_beat: &[Direction], limit: Duration, deadline: Instant) -> Option<Solution> {
    let (began, mut search) = (Instant::now(), from_start(level));
    (began < deadline).then(|| search.offer(to_beat))?;
    while search.best().is_none() && !search.is_finished() {
        search.advance(WORK_PER_MS / 20);
        (Instant::now() < deadline).then_some(())?;
    }
    Some(search.run_until(|_| began.elapsed() >= limit))
}

/// Most documents, if that is proven in this much time. Otherwise the error is the best route that was found.
/// A classic level needs none of the time.
pub fn most_documents_by(level: &Level, limit: Duration) -> Result<u32, Solution> {
    if let Some(documents) = most_documents(level) {
        return Ok(documents);
    }
    let began = Instant::now();
    let best = from_start(level).run_until(|best| best.has_most_documents() || began.elapsed() >= limit);
    if best.has_most_documents() { Ok(best.score.documents) } else { Err(best) }
}
