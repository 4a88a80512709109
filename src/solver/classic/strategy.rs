//! Schedules the classic solver's methods: when each one starts, and how they share the work.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::improve::anneal;
use super::model::Legs;
use super::problem::{Model, Problem, offer_path, raise_bound_by_stops};
use super::proof::beam;
use super::{fallback_route, unlocked};
use crate::effort::{Meter, Task, WORK_PER_MS};
use crate::solver::best::BestSoFar;
use crate::solver::maze::Maze;

/// Methods take turns, and a turn is measured in shares. This is the work in one share.
const SHARE: u64 = WORK_PER_MS / 10;
/// How many shares building the model may take before the fallback route is made without it.
const MODEL_PATIENCE: u64 = 400;
/// The beam works alone for this many shares, since it settles most small levels before the others could help.
const HEAD_START: u64 = 100;
/// How many shares [`Legs::thorough`] may take before annealing starts without those legs.
const LEGS_PATIENCE: u64 = 2000;
/// Above this many doors for each stop, annealing starts on sampled legs, since thorough and hasty ones are slow.
const MANY_DOORS: usize = 8;
/// How many shares a turn lasts on two cores. It is long enough to be worth starting a thread.
const LONG_TURN: u64 = 30;

/// Whether a search may use a second thread. With two, the result of a given amount of work depends on the machine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cores {
    One,
    Two,
}

/// A task, and its shares of each turn.
type Method<'a> = (u64, Task<'a>);

pub async fn solve(found: &BestSoFar, cores: Cores, meter: &Meter) {
    let Some(model) = model(found, meter).await.filter(|_| !found.is_settled()) else { return };
    let problem = &Problem::new(found, &model);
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
    take_turn(&mut methods[0].1, HEAD_START, found, meter).await;
    let mut patience = if !has_full_table {
        u64::MAX
    } else if has_many_doors {
        0
    } else {
        LEGS_PATIENCE
    };
    while thorough.get().is_none() && patience > 0 && !found.is_settled() {
        patience = patience.saturating_sub(take_turns(&mut methods, cores, found, meter).await);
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
    while !found.is_settled() && methods.iter().any(|(_, task)| !task.is_finished()) {
        take_turns(&mut methods, cores, found, meter).await;
    }
}

/// Builds the model. Its greedy route may flood the maze for each stop, so if that is slow the fallback comes first.
async fn model(found: &BestSoFar, meter: &Meter) -> Option<Model> {
    let (maze, model) = (&Maze::new(&found.level.plan, &found.from, meter).await, OnceLock::new());
    let slot = &model;
    let mut modelling = Task::new(|meter| async move { drop(slot.set(Model::new(maze, found, &meter).await)) });
    take_turn(&mut modelling, MODEL_PATIENCE, found, meter).await;
    if found.steps() == u32::MAX {
        let (path, documents) = fallback_route::path(maze, meter).await;
        offer_path(found, maze, &path, documents, meter).await;
        raise_bound_by_stops(found, 0, documents);
    }
    take_turn(&mut modelling, u64::MAX, found, meter).await;
    drop(modelling);
    model.into_inner()?
}

/// Runs one turn of each method. On two cores, the one with most shares gets its own. Returns the shares that it got.
async fn take_turns(methods: &mut [Method<'_>], cores: Cores, found: &BestSoFar, meter: &Meter) -> u64 {
    let mut busy = Vec::from_iter(methods.iter_mut().filter(|(_, task)| !task.is_finished()));
    let most = busy.iter().map(|(shares, _)| *shares).max().unwrap_or(0);
    if cores == Cores::One || busy.len() < 2 {
        for (shares, task) in busy {
            take_turn(task, *shares, found, meter).await;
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
        let work = (0..LONG_TURN).take_while(|_| !found.is_settled()).map(|_| foremost.advance(SHARE)).sum::<u64>();
        is_over.store(true, Relaxed);
        work
    });
    meter.spend(work as usize).await;
    LONG_TURN
}

async fn take_turn(task: &mut Task<'_>, shares: u64, found: &BestSoFar, meter: &Meter) {
    task.run_within(shares, SHARE, meter, || found.is_settled()).await;
}
