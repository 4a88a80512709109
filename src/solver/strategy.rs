//! The order in which the solver's methods are tried, and how they share the work.

use super::effort::{Meter, Task, WORK_PER_MS};
use super::heist::Heist;
use super::improve::anneal;
use super::model::{Legs, Locks, Maze, Stops};
use super::proof::beam;
use super::record::Record;
use super::{greedy, unlocked};

/// The work in one share of a turn.
const SHARE: u64 = WORK_PER_MS / 10;
/// The beam works alone at first, since it settles most small levels before the others could help.
const HEAD_START: u64 = 100;

pub async fn solve(record: &Record, meter: &Meter) -> Option<()> {
    let maze = &Maze::new(&record.level.plan, &record.from, meter).await;
    let locks = Locks::new(maze, meter).await;
    let path = greedy::path(maze, &locks, meter).await?;
    record.enter_path(maze, &path, locks.documents, meter).await?;
    // A step onto each document, and one to leave.
    record.raise_bound(record.from.score().steps + locks.documents + u32::from(locks.documents > 0));
    if record.is_proven() {
        return Some(());
    }

    let stops = &Stops::new(maze, &locks, meter).await;
    let legs = &Legs::new(maze, stops, meter).await;
    let heist = &Heist::new(record, maze, &locks, stops, legs, path);
    let has_keys = stops.all.iter().any(|stop| !stop.gives.is_empty());
    let (beam_shares, unlocked_shares) = if has_keys { (6, 1) } else { (1, 6) };
    let mut methods = [
        (beam_shares, Task::new(|meter| async move { beam::prove(heist, &meter).await })),
        (2, Task::new(|meter| async move { anneal::improve(heist, &meter).await.unwrap_or(()) })),
        (unlocked_shares, Task::new(|meter| async move { unlocked::prove(heist, &meter).await.unwrap_or(()) })),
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
    for _ in (0..shares).take_while(|_| !record.is_proven()) {
        let work = task.advance(SHARE);
        meter.spend(work as usize).await;
    }
}
