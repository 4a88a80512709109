//! Two simulated greedy players, who show how a classic level treats someone who does not think ahead.
//!
//! One goes to the nearest document, or key that has a door. The other takes the shortest way to its next
//! document, and fetches a key only as part of that way. Both leave by the shortest way once they have
//! every reachable document, and both break ties as luckily as a fixed amount of work can find.

mod leg;
mod player;

#[cfg(test)]
mod tests;

use self::leg::Goal;
use self::player::Player;
use crate::effort::run_to_end;
use crate::rules::{Direction, Keys, Level, Score, State};
use crate::solver::{Maze, Reach};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerKind {
    NearestItem,
    NextDocument,
    /// The planner is not greedy: it tries every order of pick-ups, though it walks each leg by a shortest way.
    Planner,
}

/// The luckiest run of one player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerRun {
    pub player: PlayerKind,
    pub documents: u32,
    pub steps: u32,
    pub moves: Vec<Direction>,
    /// If the player does best by staying outside, these moves show how it is trapped when it goes in.
    pub trapped: Option<Vec<Direction>>,
}

impl PlayerRun {
    /// The moves that show the most of how this player fares.
    pub fn telling_moves(&self) -> &[Direction] {
        self.trapped.as_deref().unwrap_or(&self.moves)
    }

    /// How far the run falls short of `par`, as documents and steps. Steps count only if no document is lost.
    pub fn shortfall(&self, par: Score) -> (u32, u32) {
        match par.documents.saturating_sub(self.documents) {
            0 => (0, self.steps.saturating_sub(par.steps)),
            lost => (lost, 0),
        }
    }

    /// How the run compares with `par`, in a few words.
    pub fn verdict(&self, par: Score) -> String {
        match self.shortfall(par) {
            (0, 0) => format!("{}, at par", self.steps),
            (0, more) => format!("{} (+{more})", self.steps),
            (lost, _) => format!("misses {}", crate::format::counted(lost, "document")),
        }
    }

    pub fn score(&self) -> Score {
        Score { documents: self.documents, steps: self.steps }
    }
}

/// What looking at one cell costs, in the solver's units of work.
const WORK_PER_CELL: u64 = 8;

/// What the players know of a level.
struct Ground {
    maze: Maze,
    /// The letters that have a door. A key of any other letter is not worth going to.
    locks: Keys,
    /// The number of the document in each cell, if there is one.
    documents: Vec<Option<u32>>,
}

impl Ground {
    fn new(level: &Level) -> Self {
        let (maze, mut numbers) = (Maze::of(level), 0..);
        let documents = maze.spots.iter().map(|spot| spot.has_document.then(|| numbers.next()).flatten()).collect();
        Self { locks: maze.locks(), documents, maze }
    }
}

/// Runs both greedy players, a slice of work at a time.
pub(super) struct Greedy {
    ground: Ground,
    players: [(PlayerKind, Player); 2],
}

/// Returns how many steps the better greedy player takes.
#[cfg(test)]
pub fn greedy_steps(level: &Level) -> u32 {
    let mut greedy = Greedy::new(level);
    greedy.advance(u64::MAX);
    greedy.steps().expect("the first player never gives up")
}

/// Returns the better greedy player's route.
#[cfg(test)]
pub fn greedy_moves(level: &Level) -> Vec<Direction> {
    let mut greedy = Greedy::new(level);
    greedy.advance(u64::MAX);
    greedy.runs(level).remove(0).moves
}

impl Greedy {
    pub fn new(level: &Level) -> Self {
        let (ground, documents) = (Ground::new(level), Reach::new(&level.plan, level.keys).documents);
        let players = [(PlayerKind::NearestItem, Goal::DocumentOrKey), (PlayerKind::NextDocument, Goal::Document)];
        Self { players: players.map(|(player, goal)| (player, Player::new(&ground, documents, goal))), ground }
    }

    /// Does about this much work, and returns how much was done.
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

    /// Returns the players' runs, the better first. A player that gave up has no run.
    pub fn runs(&self, level: &Level) -> Vec<PlayerRun> {
        let run = |(kind, player): &(PlayerKind, Player)| {
            let (path, start) = (player.best.as_ref()?, State::start(level));
            let (moves, state) =
                run_to_end(async |meter| self.ground.maze.walk(path, &level.plan, &start, meter).await)?;
            Some(PlayerRun {
                player: *kind,
                documents: state.score().documents,
                steps: state.score().steps,
                moves,
                trapped: None,
            })
        };
        let mut runs: Vec<_> = self.players.iter().filter_map(run).collect();
        runs.sort_by_key(|run| run.steps);
        runs
    }
}
