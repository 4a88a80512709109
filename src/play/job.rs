//! Runs long computations without holding up a frame: on a thread on a desktop, and a slice per frame in a browser.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};

use crate::art::film::Film;
use crate::coach::{
    Blunder, Leftover, Losses, REVIEW_MS, explain_leftovers, review, what_lost_a_document, what_shut_in,
};
use crate::design::{Advice, Depth, Figures, Recipe, Report, ReportBuilder, Steering, generator, suggest, survey};
use crate::effort::{Pending, TaskWithProgress, WORK_PER_MS};
use crate::rules::{Direction, Level, Run, State};
use crate::solver::{Search, Solution, is_shut_in};

const HAS_THREADS: bool = !crate::host::IS_BROWSER;
/// The work in one slice, in milliseconds. It fits in a frame, and lets a cancelled thread stop promptly.
const SLICE_MS: u64 = 4;

/// What to tell the player in place of the answer of a job that [has failed](Job::has_failed).
pub const FAULT: &str = "A fault in the game has stopped the solver, so it has no answer here.";

/// The result of one slice of work.
struct Progress<A> {
    new_answer: Option<A>,
    finished: bool,
}

enum Runner<A> {
    Thread(Receiver<Progress<A>>),
    Slices(Box<dyn FnMut() -> Progress<A> + Send>),
}

/// A computation in the background, with its best answer so far. Dropping the job cancels the work.
pub struct Job<A> {
    answer: Option<A>,
    /// The runner is `None` once the job has finished. The mutex is never locked, and only makes the job `Sync`.
    runner: Option<Mutex<Runner<A>>>,
    has_failed: bool,
}

impl<A: Clone + PartialEq + Send + 'static> Job<A> {
    /// Starts a job. `advance` does a given amount of work, and returns its answer so far and whether that is final.
    /// The job also ends after `budget_ms` worth of work, but not before it has an answer.
    fn sliced(
        on_thread: bool,
        budget_ms: u64,
        mut advance: impl FnMut(u64) -> (Option<A>, bool) + Send + 'static,
    ) -> Self {
        let (mut spent_ms, mut last) = (0, None);
        let mut slice = move || {
            let (answer, finished) = advance(SLICE_MS * WORK_PER_MS);
            spent_ms += SLICE_MS;
            let finished = finished || (spent_ms >= budget_ms && answer.is_some());
            let new_answer = if answer == last { None } else { answer.clone() };
            last = answer;
            Progress { new_answer, finished }
        };
        let runner = if on_thread {
            let (sender, receiver) = mpsc::channel();
            std::thread::spawn(move || {
                loop {
                    let progress = slice();
                    let finished = progress.finished;
                    if sender.send(progress).is_err() || finished {
                        break;
                    }
                }
            });
            Runner::Thread(receiver)
        } else {
            Runner::Slices(Box::new(slice))
        };
        Self { answer: None, runner: Some(Mutex::new(runner)), has_failed: false }
    }

    /// Runs work whose first answer is final, and which therefore needs no budget.
    pub(super) fn pending(mut pending: Pending<A>) -> Self {
        Self::sliced(HAS_THREADS, 0, move |work| (pending.advance(work), false))
    }

    /// Does the first `ms` worth of such work before it returns, so that a small plan has its answer in this frame.
    fn begun_at_once(ms: u64, mut pending: Pending<A>) -> Self {
        match pending.advance(ms * WORK_PER_MS) {
            Some(answer) => Self { answer: Some(answer), runner: None, has_failed: false },
            None => Self::pending(pending),
        }
    }

    /// Runs work that adds to its answer as it goes, until it ends or has had `budget_ms` worth.
    pub(super) fn growing(budget_ms: u64, mut task: TaskWithProgress<A>) -> Self {
        Self::sliced(HAS_THREADS, budget_ms, move |work| {
            task.advance(work);
            (Some(task.so_far()), task.is_finished())
        })
    }

    /// Runs work that cannot be sliced, in one piece.
    pub fn once(work: impl FnOnce() -> A + Send + 'static) -> Self {
        let mut work = Some(work);
        Self::sliced(HAS_THREADS, 0, move |_| (work.take().map(|work| work()), true))
    }

    pub fn answer(&self) -> Option<&A> {
        self.answer.as_ref()
    }

    pub fn is_finished(&self) -> bool {
        self.runner.is_none()
    }

    /// Whether the work has panicked. The job is then finished and has no answer, since none could be trusted.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Collects progress, and returns whether the answer has changed or become final. Call it once a frame.
    pub fn poll(&mut self) -> bool {
        let mut changed = false;
        while let Some(runner) = self.runner() {
            let progress = match runner {
                Runner::Slices(slice) => {
                    let progress = slice();
                    return self.accept(progress);
                }
                Runner::Thread(receiver) => match receiver.try_recv() {
                    Ok(progress) => progress,
                    Err(TryRecvError::Empty) => break,
                    Err(TryRecvError::Disconnected) => self.fail(),
                },
            };
            changed |= self.accept(progress);
        }
        changed
    }

    /// Blocks until the work is done.
    pub fn wait(&mut self) {
        self.wait_for(u64::MAX, |_| false);
    }

    /// Blocks until `will_do` accepts the answer, the job finishes, or `budget_ms` worth of further work is done.
    pub fn wait_for(&mut self, budget_ms: u64, will_do: impl Fn(&A) -> bool) {
        for _ in 0..budget_ms / SLICE_MS {
            let is_met = self.answer.as_ref().is_some_and(&will_do);
            let Some(runner) = self.runner().filter(|_| !is_met) else { break };
            let progress = match runner {
                Runner::Slices(slice) => slice(),
                Runner::Thread(receiver) => receiver.recv().unwrap_or_else(|_| self.fail()),
            };
            self.accept(progress);
        }
    }

    fn runner(&mut self) -> Option<&mut Runner<A>> {
        self.runner.as_mut().map(|runner| runner.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    /// Marks the job as failed. It is called when the thread has ended without finishing, which means a panic.
    fn fail(&mut self) -> Progress<A> {
        (self.answer, self.has_failed) = (None, true);
        Progress { new_answer: None, finished: true }
    }

    fn accept(&mut self, progress: Progress<A>) -> bool {
        let changed = progress.finished || progress.new_answer.is_some();
        self.answer = progress.new_answer.or(self.answer.take());
        if progress.finished {
            self.runner = None;
        }
        changed
    }
}

impl Job<Solution> {
    pub fn search(level: Arc<Level>, from: State, budget_ms: u64) -> Self {
        let mut search = Search::new(level, from);
        Self::sliced(HAS_THREADS, budget_ms, move |work| {
            search.advance(work);
            (search.best().cloned(), search.is_finished())
        })
    }
}

impl Job<Losses> {
    pub fn review(level: Arc<Level>, moves: Vec<Direction>, par: Solution) -> Self {
        Self::growing(REVIEW_MS, review(level, moves, par))
    }
}

impl Job<Report> {
    pub fn report(level: Arc<Level>) -> Self {
        let mut builder = ReportBuilder::new(level, Depth::Full);
        Self::sliced(HAS_THREADS, 5_000, move |work| {
            builder.advance(work);
            (builder.report(), builder.is_finished())
        })
    }
}

impl Job<Advice> {
    pub fn advise(level: Arc<Level>, steering: Steering) -> Self {
        Self::growing(3_000, suggest(level, steering))
    }
}

impl Job<Vec<Figures>> {
    pub fn survey(levels: Vec<Arc<Level>>) -> Self {
        Self::growing(u64::MAX, survey(levels))
    }
}

impl Job<Result<Vec<u8>, String>> {
    /// Starts making a GIF of a route.
    pub fn film(film: Film) -> Self {
        Self::pending(Pending::new(|meter| async move { film.gif(&meter).await.map_err(|error| error.sentence()) }))
    }
}

impl Job<Level> {
    pub fn generate(recipe: Recipe) -> Self {
        Self::pending(generator(recipe))
    }
}

impl Job<Vec<Leftover>> {
    pub fn leftovers(level: Arc<Level>, moves: Vec<Direction>, has_most: bool) -> Self {
        Self::pending(Pending::new(|meter| async move { explain_leftovers(&level, &moves, has_most, &meter).await }))
    }
}

impl Job<bool> {
    /// Starts finding out whether the thief certainly cannot get out. On a small plan the answer is ready at once.
    pub fn is_shut_in(run: &Run) -> Self {
        let (level, from) = (run.level().clone(), run.state().clone());
        Self::begun_at_once(1, Pending::new(|meter| async move { is_shut_in(&level, &from, &meter).await }))
    }
}

impl Job<Option<Blunder>> {
    /// Starts looking for the move that shut the thief in or, if `is_shut_in` is false, that lost a document.
    pub fn blunder(run: &Run, is_shut_in: bool) -> Self {
        let (level, path) = (run.level().clone(), run.path().to_vec());
        let search = Pending::new(|meter| async move {
            match is_shut_in {
                true => what_shut_in(&level, &path, &meter).await,
                false => what_lost_a_document(&level, &path, &meter).await,
            }
        });
        Self::begun_at_once(2 * SLICE_MS, search)
    }
}

#[cfg(test)]
impl<A: Clone + PartialEq + Send + 'static> Job<A> {
    /// Returns a job that gives one answer and then panics.
    pub(super) fn faulty(answer: A) -> Self {
        let mut answer = Some(answer);
        Self::sliced(true, u64::MAX, move |_| (Some(answer.take().expect("a fault on purpose")), false))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counter(on_thread: bool, budget_ms: u64, witness: mpsc::Sender<()>) -> Job<u64> {
        let mut slices = 0;
        Job::sliced(on_thread, budget_ms, move |_| {
            let _alive = &witness;
            slices += 1;
            (Some(slices), false)
        })
    }

    #[test]
    fn a_thread_and_slices_stop_at_the_same_budget() {
        for on_thread in [true, false] {
            let mut job = counter(on_thread, 10 * SLICE_MS, mpsc::channel().0);
            job.wait();
            assert_eq!(job.answer(), Some(&10));
        }
    }

    #[test]
    fn without_threads_a_poll_does_one_slice() {
        let mut job = counter(false, u64::MAX, mpsc::channel().0);
        assert!(job.poll() && job.poll());
        assert_eq!((job.answer(), job.is_finished()), (Some(&2), false));
    }

    #[test]
    fn a_job_that_panics_has_failed_and_takes_back_its_answer() {
        let (mut waited, mut polled) = (Job::faulty(7), Job::faulty(7));
        waited.wait();
        while !polled.is_finished() {
            polled.poll();
        }
        assert!([waited, polled].iter().all(|job| job.has_failed() && job.answer().is_none()));
    }

    #[test]
    fn dropping_a_job_ends_its_thread() {
        let (witness, gone) = mpsc::channel();
        drop(counter(true, u64::MAX, witness));
        assert_eq!(gone.recv(), Err(mpsc::RecvError));
    }
}
