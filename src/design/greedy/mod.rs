//! Two greedy players, who show how a level treats someone who does not plan.
//!
//! One goes to the nearest document, or key that has a door. The other takes the shortest way to its next
//! document, and fetches a key only as part of that way. Both leave by the shortest way once they have
//! most documents, and both break ties as luckily as a fixed amount of work can find.

mod leg;
mod player;

#[cfg(test)]
mod tests;

use self::leg::Goal;
use self::player::Player;
use super::maze::Maze;
use crate::rules::{Direction, Level, Plan};
use crate::solver::most_documents;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    NearestItem,
    NextDocument,
}

/// The luckiest run of one player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GreedyRun {
    pub habit: Habit,
    pub steps: u32,
    pub moves: Vec<Direction>,
}

/// What looking at one cell costs, in the solver's units of work.
const WORK_PER_CELL: u64 = 8;

/// Both players, resumable.
pub(super) struct Greedy {
    pub maze: Maze,
    players: [(Habit, Player); 2],
}

/// The steps of the better player.
#[cfg(test)]
pub fn greedy_steps(level: &Level) -> u32 {
    let mut greedy = Greedy::new(level);
    greedy.advance(u64::MAX);
    greedy.steps().expect("the first player never gives up")
}

impl Greedy {
    pub fn new(level: &Level) -> Self {
        let (maze, documents) = (Maze::new(level), most_documents(level));
        let players = [(Habit::NearestItem, Goal::DocumentOrKey), (Habit::NextDocument, Goal::Document)];
        Self { players: players.map(|(habit, goal)| (habit, Player::new(&maze, documents, goal))), maze }
    }

    /// Returns the work done.
    pub fn advance(&mut self, work: u64) -> u64 {
        let (players, cells) = (self.players.iter_mut(), work.div_ceil(WORK_PER_CELL));
        WORK_PER_CELL
            * players.fold(0, |done, (_, player)| done + player.advance(&self.maze, cells.saturating_sub(done)))
    }

    pub fn is_finished(&self) -> bool {
        self.players.iter().all(|(_, player)| player.is_finished())
    }

    /// Whether every tie-break of both players was tried.
    pub fn is_exhaustive(&self) -> bool {
        self.players.iter().all(|(_, player)| player.is_exhaustive())
    }

    /// The fewest steps of either player so far.
    #[cfg(test)]
    pub fn steps(&self) -> Option<u32> {
        self.players.iter().filter_map(|(_, player)| Some(player.best.as_ref()?.len() as u32)).min()
    }

    /// The better run first. A player that gave up has none.
    pub fn runs(&self, plan: &Plan) -> Vec<GreedyRun> {
        let run = |(habit, player): &(Habit, Player)| {
            let cells = player.best.as_ref()?;
            Some(GreedyRun { habit: *habit, steps: cells.len() as u32, moves: self.maze.moves(plan, cells) })
        };
        let mut runs: Vec<_> = self.players.iter().filter_map(run).collect();
        runs.sort_by_key(|run| run.steps);
        runs
    }
}
