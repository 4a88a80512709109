//! The order in which the solver's methods are tried, and how they share the work.

use std::sync::OnceLock;

use super::effort::{Meter, Task, WORK_PER_MS};
use super::improve::anneal;
use super::model::{Legs, Locks, Maze, Stops};
use super::problem::Problem;
use super::proof::beam;
use super::record::Record;
use super::{greedy, unlocked};
use crate::rules::Keys;

/// The work in one share of a turn.
const SHARE: u64 = WORK_PER_MS / 10;
/// The beam works alone at first, since it settles most small levels before the others could help.
const HEAD_START: u64 = 100;
/// How many shares the thorough legs get before the other methods start without them.
const LEGS_PATIENCE: u64 = 2000;

pub async fn solve(record: &Record, meter: &Meter) -> Option<()> {
    let maze = &Maze::new(&record.level.plan, &record.from, meter).await;
    let locks = Locks::new(maze, meter).await;
    let path = greedy::path(maze, &locks, Keys::NONE, meter).await?;
    record.enter_path(maze, &path, locks.documents, meter).await;
    // A step onto each document, and one to leave.
    record.raise_bound(record.from.score().steps + locks.documents + u32::from(locks.documents > 0));
    if record.is_proven() {
        return Some(());
    }

    let stops = &Stops::new(maze, &locks, meter).await;
    // With very many doors the thorough legs take long. Then hasty ones serve all but the beam, which waits.
    let (thorough, hasty) = (&OnceLock::new(), OnceLock::new());
    let mut measuring = Task::new(|meter| async move { drop(thorough.set(Legs::thorough(maze, stops, &meter).await)) });
    take_turn(&mut measuring, LEGS_PATIENCE, record, meter).await;
    if thorough.get().is_none() && Legs::has_full_table(stops) {
        drop(hasty.set(Legs::hasty(maze, stops, meter).await));
    } else {
        take_turn(&mut measuring, u64::MAX, record, meter).await;
    }
    let problem = &Problem::new(record, maze, &locks, stops, hasty.get().or(thorough.get())?, path);
    let beam = |meter: Meter| async move {
        if beam::can_search(stops) {
            take_turn(&mut measuring, u64::MAX, record, &meter).await;
        }
        if let Some(legs) = thorough.get() {
            beam::prove(problem, legs, &meter).await;
        }
    };

    let has_keys = stops.all.iter().any(|stop| !stop.gives.is_empty());
    let [beam_shares, anneal_shares, unlocked_shares] = match (Legs::has_full_table(stops), has_keys) {
        (true, true) => [6, 2, 1],
        (true, false) => [1, 8, 10],
        // A proof is unlikely, and a better route is worth more than a better bound.
        (false, true) => [1, 24, 1],
        (false, false) => [1, 8, 1],
    };
    let mut methods = [
        (beam_shares, Task::new(beam)),
        (anneal_shares, Task::new(|meter| async move { anneal::improve(problem, &meter).await.unwrap_or(()) })),
        (unlocked_shares, Task::new(|meter| async move { unlocked::prove(problem, &meter).await.unwrap_or(()) })),
    ];
    take_turn(&mut methods[0].1, HEAD_START, record, meter).await;
    while !record.is_proven() && methods.iter().any(|(_, task)| !task.is_finished()) {
        for (shares, task) in &mut methods {
            take_turn(task, *shares, record, meter).await;
        }
    }
    Some(())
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
