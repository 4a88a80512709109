//! Long computations that pause when their share of work is used up.
//!
//! They are written as `async` code, which the compiler turns into resumable state machines; there is no
//! runtime. Pausing cannot change what a computation finds, so it gives the same result with or without pauses.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

/// About how much work a release build does in a millisecond. Work is counted, never timed.
pub const WORK_PER_MS: u64 = 1_000_000;

/// The work that a task may still do. It is atomic only so that a task can move between threads.
#[derive(Clone, Default)]
pub struct Meter(Arc<AtomicI64>);

impl Meter {
    /// Counts work, and pauses the task here if its allowance is used up.
    pub fn spend(&self, work: usize) -> impl Future<Output = ()> + Send {
        self.charge(work);
        poll_fn(|_| if self.credit() > 0 { Poll::Ready(()) } else { Poll::Pending })
    }

    /// Pauses the task until it is next advanced, for a task that waits for another.
    pub async fn pause(&self) {
        self.0.fetch_min(1, Relaxed);
        self.spend(1).await;
    }

    /// Counts work without pausing, for code that cannot await.
    pub fn charge(&self, work: usize) {
        self.0.store(self.credit() - work as i64, Relaxed);
    }

    fn credit(&self) -> i64 {
        self.0.load(Relaxed)
    }
}

/// Runs a computation to its end without ever pausing it.
pub fn run_to_end<T>(work: impl AsyncFnOnce(&Meter) -> T) -> T {
    let meter = Meter(Arc::new(i64::MAX.into()));
    match std::pin::pin!(work(&meter)).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(outcome) => outcome,
        Poll::Pending => unreachable!("no computation uses up that much work"),
    }
}

/// A computation that can pause, with the meter that counts its work. Dropping the task cancels it.
pub struct Task<'a> {
    meter: Meter,
    /// The computation, until it ends. The mutex is never locked: it is there only to make the task `Sync`.
    future: Option<Mutex<Pin<Box<dyn Future<Output = ()> + Send + 'a>>>>,
}

impl<'a> Task<'a> {
    pub fn new<F: Future<Output = ()> + Send + 'a>(start: impl FnOnce(Meter) -> F) -> Self {
        let meter = Meter::default();
        Self { future: Some(Mutex::new(Box::pin(start(meter.clone())))), meter }
    }

    /// Lets the task do `work` more work, and returns how much it did. Any excess is deducted from the next call.
    pub fn advance(&mut self, work: u64) -> u64 {
        let Some(future) = &mut self.future else { return 0 };
        let credit = self.meter.credit().saturating_add_unsigned(work);
        self.meter.0.store(credit, Relaxed);
        let future = future.get_mut().unwrap_or_else(PoisonError::into_inner);
        if credit > 0 && future.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready() {
            self.cancel();
        }
        credit.abs_diff(self.meter.credit())
    }

    /// Runs this task inside another, for up to `shares` slices of `share` work each, charged to the outer `meter`.
    /// It stops early once this task is finished or `is_done` returns true.
    pub async fn run_within(&mut self, shares: u64, share: u64, meter: &Meter, mut is_done: impl FnMut() -> bool) {
        for _ in 0..shares {
            if self.is_finished() || is_done() {
                break;
            }
            let work = self.advance(share);
            meter.spend(work as usize).await;
        }
    }

    pub fn cancel(&mut self) {
        self.future = None;
    }

    pub fn is_finished(&self) -> bool {
        self.future.is_none()
    }
}

/// A task that ends with a value.
pub struct Pending<T> {
    task: Task<'static>,
    outcome: Arc<Shared<Option<T>>>,
}

impl<T: Send + 'static> Pending<T> {
    pub fn new<F: Future<Output = T> + Send + 'static>(start: impl FnOnce(Meter) -> F) -> Self {
        let outcome = Arc::new(Shared::new(None));
        let shared = outcome.clone();
        let task = Task::new(|meter| {
            let work = start(meter);
            async move {
                let value = work.await;
                *shared.lock() = Some(value);
            }
        });
        Self { task, outcome }
    }

    /// Does about `work` more work. Returns the value once, in the call in which it becomes ready.
    pub fn advance(&mut self, work: u64) -> Option<T> {
        self.task.advance(work);
        self.outcome.lock().take()
    }

    /// Does all the work that is left.
    pub fn finish(mut self) -> T {
        self.advance(u64::MAX).expect("the value has not been taken")
    }

    pub fn is_finished(&self) -> bool {
        self.task.is_finished()
    }
}

/// A task with a partial answer that it updates as it works, and that can be read at any time.
pub struct TaskWithProgress<T> {
    task: Task<'static>,
    answer: Arc<Shared<T>>,
}

impl<T: Clone> TaskWithProgress<T> {
    pub fn new<F: Future<Output = ()> + Send + 'static>(
        first: T,
        start: impl FnOnce(Arc<Shared<T>>, Meter) -> F,
    ) -> Self {
        let answer = Arc::new(Shared::new(first));
        Self { task: Task::new(|meter| start(answer.clone(), meter)), answer }
    }

    pub fn advance(&mut self, work: u64) {
        self.task.advance(work);
    }

    pub fn is_finished(&self) -> bool {
        self.task.is_finished()
    }

    pub fn so_far(&self) -> T {
        self.answer.lock().clone()
    }
}

/// Where a task leaves a value for its owner or for another task.
#[derive(Default)]
pub struct Shared<T>(Mutex<T>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
