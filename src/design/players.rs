//! Chooses the simulated players whose runs the report compares with par. They depend on the kind of level.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::greedy::{Greedy, PlayerKind, PlayerRun};
use crate::effort::{Pending, WORK_PER_MS};
use crate::rules::{Level, Score};
use crate::solver::{Foresight, dead_end, planner};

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
        let Ok((Score { documents, steps }, moves)) = planner(&level, foresight, &meter).await else {
            return Vec::new();
        };
        let trapped =
            if documents == 0 && foresight == Foresight::Nearest { dead_end(&level, &meter).await } else { None };
        vec![PlayerRun { player, documents, steps, moves, trapped }]
    })
}

/// Returns the better greedy player's run and the planner's, each if there is one and it ends within `limit`.
pub fn runs_within(level: &Arc<Level>, limit: Duration) -> [Option<PlayerRun>; 2] {
    let (began, mut tasks, mut runs) = (Instant::now(), players(level), Vec::new());
    while tasks.iter().any(|task| !task.is_finished()) && began.elapsed() < limit {
        runs.extend(tasks.iter_mut().filter_map(|task| task.advance(WORK_PER_MS)).flatten());
    }
    [false, true].map(|is_planner| runs.iter().find(|run| (run.player == PlayerKind::Planner) == is_planner).cloned())
}
