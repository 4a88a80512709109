//! The order in which the solver's methods are tried, and how they share the work.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::effort::{Meter, Task, WORK_PER_MS};
use super::improve::anneal;
use super::model::{Legs, Maze};
use super::problem::{Model, Problem};
use super::proof::beam;
use super::record::Record;
use super::{patrol, unlocked};

/// The work in one share of a turn.
const SHARE: u64 = WORK_PER_MS / 10;
/// How many shares the model gets before a route is made without it.
const MODEL_PATIENCE: u64 = 400;
/// The beam works alone at first, since it settles most small levels before the others could help.
const HEAD_START: u64 = 100;
/// How many shares the thorough legs get before annealing starts without them.
const LEGS_PATIENCE: u64 = 2000;
/// With more doors than this for each stop, the thorough legs are not waited for, and hasty ones are slow too.
const MANY_DOORS: usize = 8;
/// The shares of a turn on two cores: enough to be worth starting a thread.
const LONG_TURN: u64 = 30;

/// Whether a search may use a second thread. What it has found after so much work then depends on the machine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cores {
    One,
    Two,
}

/// A task, and its shares of each turn.
type Method<'a> = (u64, Task<'a>);

pub async fn solve(record: &Record, cores: Cores, meter: &Meter) -> Option<()> {
    let model = model(record, meter).await?;
    if record.is_proven() {
        return Some(());
    }
    let problem = &Problem::new(record, &model);
    let (maze, stops, thorough) = (problem.maze, problem.stops, &OnceLock::new());
    let has_full_table = Legs::has_full_table(stops);
    let doors = maze.spots.iter().filter(|spot| !spot.lock.is_empty()).count();
    let has_many_doors = has_full_table && doors > MANY_DOORS * stops.all.len();

    let beam = Task::new(|meter| async move {
        let legs = Legs::thorough(maze, stops, &meter).await;
        beam::prove(problem, thorough.get_or_init(|| legs), &meter).await;
    });
    let unlocked = Task::new(|meter| async move { unlocked::prove(problem, &meter).await.unwrap_or(()) });
    let anneal = Task::new(|meter| async move {
        let quick = match thorough.get() {
            Some(_) => None,
            None if has_many_doors => Some(Legs::sampled(maze, stops, &problem.best_path(), &meter).await),
            None => Some(Legs::hasty(maze, stops, &meter).await),
        };
        if let Some(legs) = quick.as_ref().or(thorough.get()) {
            anneal::improve(problem, legs, &meter).await;
        }
    });

    let mut methods = vec![(6, beam), (1, unlocked)];
    take_turn(&mut methods[0].1, HEAD_START, record, meter).await;
    let mut patience = if !has_full_table {
        u64::MAX
    } else if has_many_doors {
        0
    } else {
        LEGS_PATIENCE
    };
    while thorough.get().is_none() && patience > 0 && !record.is_proven() {
        patience = patience.saturating_sub(take_turns(&mut methods, cores, record, meter).await);
    }

    let has_keys = stops.all.iter().any(|stop| !stop.gives.is_empty());
    let [beam_shares, unlocked_shares, anneal_shares] = match (has_full_table, has_keys) {
        _ if thorough.get().is_none() && has_many_doors => [2, 2, 6],
        (true, true) => [6, 1, 2],
        (true, false) => [1, 10, 8],
        // A proof is unlikely, and a better route is worth more than a better bound.
        (false, true) => [1, 1, 24],
        (false, false) => [1, 1, 8],
    };
    (methods[0].0, methods[1].0) = (beam_shares, unlocked_shares);
    methods.insert(1, (anneal_shares, anneal));
    if thorough.get().is_none() && !beam::can_search(stops) {
        methods[0].1.cancel();
    }
    while !record.is_proven() && methods.iter().any(|(_, task)| !task.is_finished()) {
        take_turns(&mut methods, cores, record, meter).await;
    }
    Some(())
}

/// Its first route can take a search of the whole maze for each stop. So on a large plan a poor one comes before it.
async fn model(record: &Record, meter: &Meter) -> Option<Model> {
    let (maze, model) = (&Maze::new(&record.level.plan, &record.from, meter).await, OnceLock::new());
    let slot = &model;
    let mut modelling = Task::new(|meter| async move { drop(slot.set(Model::new(maze, record, &meter).await)) });
    take_turn(&mut modelling, MODEL_PATIENCE, record, meter).await;
    if record.steps() == u32::MAX {
        let (path, documents) = patrol::path(maze, meter).await;
        record.enter_path(maze, &path, documents, meter).await;
        record.raise_bound_by_stops(0, documents);
    }
    take_turn(&mut modelling, u64::MAX, record, meter).await;
    drop(modelling);
    model.into_inner()?
}

/// Gives each method its shares, or the one with the most a core to itself. Returns the shares of that one.
async fn take_turns(methods: &mut [Method<'_>], cores: Cores, record: &Record, meter: &Meter) -> u64 {
    let mut busy = Vec::from_iter(methods.iter_mut().filter(|(_, task)| !task.is_finished()));
    let most = busy.iter().map(|(shares, _)| *shares).max().unwrap_or(0);
    if cores == Cores::One || busy.len() < 2 {
        for (shares, task) in busy {
            take_turn(task, *shares, record, meter).await;
        }
        return most;
    }
    busy.sort_by_key(|(shares, _)| std::cmp::Reverse(*shares));
    let ((_, foremost), is_over) = (busy.remove(0), AtomicBool::new(false));
    let work = std::thread::scope(|scope| {
        let help = || {
            while !busy.is_empty() {
                for (shares, task) in &mut busy {
                    (0..*shares).take_while(|_| !is_over.load(Relaxed)).for_each(|_| _ = task.advance(SHARE));
                }
                busy.retain(|(_, task)| !task.is_finished() && !is_over.load(Relaxed));
            }
        };
        scope.spawn(help);
        let work = (0..LONG_TURN).take_while(|_| !record.is_proven()).map(|_| foremost.advance(SHARE)).sum::<u64>();
        is_over.store(true, Relaxed);
        work
    });
    meter.spend(work as usize).await;
    LONG_TURN
}

async fn take_turn(task: &mut Task<'_>, shares: u64, record: &Record, meter: &Meter) {
    for _ in 0..shares {
        if task.is_finished() || record.is_proven() {
            break;
        }
        let work = task.advance(SHARE);
        meter.spend(work as usize).await;
    }
}
