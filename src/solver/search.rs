//! The search for par, as its callers see it.

use std::sync::{Arc, LazyLock};
use std::thread::available_parallelism;
use std::time::Duration;

use web_time::Instant;

use super::effort::Task;
use super::gadgets::{self, Findings};
use super::record::Record;
use super::strategy::Cores;
use super::{WORK_PER_MS, most_documents, strategy};
use crate::rules::{Direction, Level, Score, State};

/// The best route that is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// From the state searched from to the street, free moves included.
    pub moves: Vec<Direction>,
    /// Of the whole run, with what came before that state.
    pub score: Score,
    /// No route with as many documents has fewer steps.
    pub lower_bound: u32,
    /// Whether it is known that no route takes more documents.
    pub has_most_documents: bool,
}

impl Solution {
    pub fn is_proven(&self) -> bool {
        self.has_most_documents && self.lower_bound == self.score.steps
    }
}

/// A search that runs a slice at a time. Dropping it cancels it.
pub struct Search {
    ledger: Ledger,
    task: Task<'static>,
    best: Option<Solution>,
}

/// Where the task leaves what it finds.
enum Ledger {
    Classic(Arc<Record>),
    Gadgets(Arc<Findings>),
}

impl Search {
    pub fn new(level: Arc<Level>, from: State) -> Self {
        Self::on(Cores::One, level, from)
    }

    /// For a search that the clock ends anyway. It uses a second core where there is one.
    pub fn against_the_clock(level: Arc<Level>, from: State) -> Self {
        static HAS_TWO: LazyLock<bool> = LazyLock::new(|| available_parallelism().is_ok_and(|cores| cores.get() > 1));
        Self::on(if *HAS_TWO { Cores::Two } else { Cores::One }, level, from)
    }

    pub(super) fn on(cores: Cores, level: Arc<Level>, from: State) -> Self {
        if level.plan.has_gadgets() {
            let findings = Arc::new(Findings::new(level, from));
            let shared = findings.clone();
            let task = Task::new(|meter| async move { gadgets::solve(&shared, &meter).await });
            return Self { ledger: Ledger::Gadgets(findings), task, best: None };
        }
        let record = Arc::new(Record::new(level, from));
        let shared = record.clone();
        let task = Task::new(|meter| async move {
            strategy::solve(&shared, cores, &meter).await;
        });
        Self { ledger: Ledger::Classic(record), task, best: None }
    }

    /// Does about this much work, and tells how much it really did. The outcome depends on the total so far, not on
    /// how it was sliced.
    pub fn advance(&mut self, work: u64) -> u64 {
        let done = self.task.advance(work);
        self.collect();
        done
    }

    /// Whether the best route is proven, or nothing more can be gained.
    pub fn is_finished(&self) -> bool {
        self.task.is_finished()
    }

    /// `None` for the first moments, and for good if the thief is shut in.
    pub fn best(&self) -> Option<&Solution> {
        self.best.as_ref()
    }

    /// Keeps `moves`, from the state searched from, if they are a route and the best yet. On a classic level they
    /// must take most documents.
    pub fn offer(&mut self, moves: &[Direction]) {
        match &self.ledger {
            Ledger::Gadgets(findings) => _ = findings.offer(moves.to_vec()),
            Ledger::Classic(record) => {
                let (level, mut state) = (&record.level, record.from.clone());
                if moves.iter().all(|&way| state.step(&level.plan, way).is_ok()) {
                    let documents =
                        self.best.as_ref().map_or_else(|| most_documents(level), |best| best.score.documents);
                    record.enter(moves.to_vec(), &state, documents);
                }
            }
        }
        self.collect();
    }

    /// Takes a lower bound that is known from elsewhere, after a route with most documents has been offered.
    pub(super) fn assume_at_least(&mut self, steps: u32) {
        match &self.ledger {
            Ledger::Classic(record) => record.raise_bound(steps),
            Ledger::Gadgets(findings) => findings.assume_at_least(steps),
        }
        self.collect();
    }

    /// Advances until it is finished or `should_stop` says so, and in any case until there is a route.
    /// The thief must not be shut in.
    pub fn run_until(mut self, mut should_stop: impl FnMut(&Solution) -> bool) -> Solution {
        while !self.is_finished() && !self.best().is_some_and(&mut should_stop) {
            self.advance(if self.best.is_some() { WORK_PER_MS / 2 } else { WORK_PER_MS / 20 });
        }
        debug_assert!(self.best.is_some(), "the search ended without a route");
        self.best.unwrap_or(Solution {
            moves: Vec::new(),
            score: Score::default(),
            lower_bound: 0,
            has_most_documents: false,
        })
    }

    fn collect(&mut self) {
        match &self.ledger {
            Ledger::Gadgets(findings) => findings.update(&mut self.best),
            Ledger::Classic(record) => {
                if let Some((moves, score)) = record.news.lock().take() {
                    self.best = Some(Solution { moves, score, lower_bound: 0, has_most_documents: true });
                }
                self.best.iter_mut().for_each(|best| best.lower_bound = record.lower_bound());
            }
        }
        if self.best.as_ref().is_some_and(Solution::is_proven) {
            self.task.cancel();
        }
    }
}

fn from_start(level: &Level) -> Search {
    Search::against_the_clock(Arc::new(level.clone()), State::start(level))
}

/// The best route from the start that this much work finds: the same on every machine.
#[cfg(test)]
pub fn par_within(level: &Level, work: u64) -> Solution {
    let mut search = Search::new(Arc::new(level.clone()), State::start(level));
    search.advance(work);
    search.run_until(|_| true)
}

/// The best route from the start that is found in this much time.
pub fn par_by(level: &Level, limit: Duration) -> Solution {
    let began = Instant::now();
    from_start(level).run_until(|_| began.elapsed() >= limit)
}

/// The same, or `None` if not even a first route is found by `deadline`.
pub fn par_before(level: &Level, limit: Duration, deadline: Instant) -> Option<Solution> {
    let (began, mut search) = (Instant::now(), from_start(level));
    while search.best().is_none() && !search.is_finished() {
        search.advance(WORK_PER_MS / 20);
        (Instant::now() < deadline).then_some(())?;
    }
    Some(search.run_until(|_| began.elapsed() >= limit))
}

/// Most documents, and whether that is proven. Only a level with gadgets needs any of the time.
pub fn most_documents_by(level: &Level, limit: Duration) -> (u32, bool) {
    if !level.plan.has_gadgets() {
        return (most_documents(level), true);
    }
    let began = Instant::now();
    let best = from_start(level).run_until(|best| best.has_most_documents || began.elapsed() >= limit);
    (best.score.documents, best.has_most_documents)
}
