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
use crate::rules::{Direction, Keys, Level, Score, State};
use crate::solver::{Maze, most_documents};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    NearestItem,
    NextDocument,
    /// Not greedy: it tries every order, though each leg is a shortest way.
    Planner,
}

/// The luckiest run of one player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GreedyRun {
    pub habit: Habit,
    pub documents: u32,
    pub steps: u32,
    pub moves: Vec<Direction>,
}

impl GreedyRun {
    pub fn score(&self) -> Score {
        Score { documents: self.documents, steps: self.steps }
    }
}

/// What looking at one cell costs, in the solver's units of work.
const WORK_PER_CELL: u64 = 8;

/// What the players know of a level.
struct Ground {
    maze: Maze,
    /// A key that has no door is not worth going to.
    locks: Keys,
    /// For each cell, the number of its document.
    documents: Vec<Option<u32>>,
}

impl Ground {
    fn new(level: &Level) -> Self {
        let (maze, mut numbers) = (Maze::of(level), 0..);
        let documents = maze.spots.iter().map(|spot| spot.has_document.then(|| numbers.next()).flatten()).collect();
        Self { locks: maze.locks(), documents, maze }
    }
}

/// Both players, resumable.
pub(super) struct Greedy {
    ground: Ground,
    players: [(Habit, Player); 2],
}

/// The steps of the better player.
#[cfg(test)]
pub fn greedy_steps(level: &Level) -> u32 {
    let mut greedy = Greedy::new(level);
    greedy.advance(u64::MAX);
    greedy.steps().expect("the first player never gives up")
}

/// The route of the first.
#[cfg(test)]
pub fn greedy_moves(level: &Level) -> Vec<Direction> {
    let mut greedy = Greedy::new(level);
    greedy.advance(u64::MAX);
    greedy.runs(level).remove(0).moves
}

impl Greedy {
    pub fn new(level: &Level) -> Self {
        let (ground, documents) = (Ground::new(level), most_documents(level));
        let players = [(Habit::NearestItem, Goal::DocumentOrKey), (Habit::NextDocument, Goal::Document)];
        Self { players: players.map(|(habit, goal)| (habit, Player::new(&ground, documents, goal))), ground }
    }

    pub fn maze(&self) -> &Maze {
        &self.ground.maze
    }

    /// Returns the work done.
    pub fn advance(&mut self, work: u64) -> u64 {
        let (players, cells) = (self.players.iter_mut(), work.div_ceil(WORK_PER_CELL));
        WORK_PER_CELL
            * players.fold(0, |done, (_, player)| done + player.advance(&self.ground, cells.saturating_sub(done)))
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
    pub fn runs(&self, level: &Level) -> Vec<GreedyRun> {
        let run = |(habit, player): &(Habit, Player)| {
            let (mut state, mut moves) = (State::start(level), Vec::new());
            for &cell in player.best.as_ref()? {
                self.maze().step_to(cell, &level.plan, &mut state, &mut moves)?;
            }
            Some(GreedyRun { habit: *habit, documents: state.score().documents, steps: state.score().steps, moves })
        };
        let mut runs: Vec<_> = self.players.iter().filter_map(run).collect();
        runs.sort_by_key(|run| run.steps);
        runs
    }
}
