//! Chooses the simulated players whose runs the report compares with par. They depend on the kind of level.

use std::sync::Arc;

use super::greedy::{Greedy, PlayerKind, PlayerRun};
use crate::effort::{Pending, WORK_PER_MS};
use crate::rules::{Level, Score};
use crate::solver::{Foresight, planner};

/// Returns tasks that each yield their players' runs, the better first. A player that runs out of memory has no run.
pub fn players(level: &Arc<Level>) -> Vec<Pending<Vec<PlayerRun>>> {
    if level.plan.is_classic() {
        // The planner always makes par on a classic level, so it is not asked.
        return vec![classic_players(level.clone())];
    }
    let all = [(PlayerKind::NearestItem, Foresight::Nearest), (PlayerKind::Planner, Foresight::EveryOrder)];
    all.map(|(player, foresight)| searching_player(level.clone(), player, foresight)).into()
}

fn classic_players(level: Arc<Level>) -> Pending<Vec<PlayerRun>> {
    Pending::new(|meter| async move {
        let mut greedy = Greedy::new(&level);
        while !greedy.is_finished() {
            meter.spend(greedy.advance(WORK_PER_MS / 10) as usize).await;
        }
        greedy.runs(&level)
    })
}

fn searching_player(level: Arc<Level>, player: PlayerKind, foresight: Foresight) -> Pending<Vec<PlayerRun>> {
    Pending::new(|meter| async move {
        let run = planner(&level, foresight, &meter).await.ok();
        Vec::from_iter(run.map(|(Score { documents, steps }, moves)| PlayerRun { player, documents, steps, moves }))
    })
}
