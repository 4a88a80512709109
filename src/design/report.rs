//! The report on a level for its designer: par, how the simulated players fare, and the warnings.

use super::greedy::PlayerRun;
use super::solution_check::SolutionCheck;
use super::warnings::Warning;
use crate::format::counted;
use crate::rules::{Direction, Kind, Pos, Score};
use crate::solver::{Bits, OrderCounts, Solution};

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub documents_drawn: u32,
    pub par: Solution,
    /// The better greedy player's steps. `None` until they are known, or if it takes fewer documents than par.
    pub greedy_steps: Option<u32>,
    /// The greedy players' runs, the better first. The list is empty until they are known.
    pub greedy_runs: Vec<PlayerRun>,
    /// The planner's run. `None` until it is known, and on classic levels, where the planner always makes par.
    pub planner_run: Option<PlayerRun>,
    pub kind: Kind,
    pub key_rounds: u32,
    pub warnings: Vec<Warning>,
    /// The level's `solution`, if it has one.
    pub solution_check: Option<SolutionCheck>,
    /// The orders of pick-ups that make par or come closest. Nothing is known of them until par is proven.
    pub orders: OrderCounts,
    /// An estimate of how hard it is to make par. `None` until it is known.
    pub bits: Option<Bits>,
    /// The indoor tiles that none of this report's routes could use. `None` until they are known.
    pub untouched: Option<Vec<Pos>>,
}

impl Report {
    /// Returns by how many steps greedy play misses par, and that gap as a percentage of par, rounded down.
    pub fn gap(&self) -> Option<(u32, u32)> {
        let par = self.par.score.steps;
        let steps = self.greedy_steps?.saturating_sub(par);
        Some((steps, (100 * u64::from(steps) / u64::from(par.max(1))) as u32))
    }

    /// How a player's run compares with par, in a few words.
    pub fn verdict_on(&self, run: &PlayerRun) -> String {
        run.verdict(self.par.score)
    }

    pub fn planner(&self) -> Option<Score> {
        let classic = Some(self.par.score).filter(|_| self.kind == Kind::Classic && self.par.is_proven());
        self.planner_run.as_ref().map(PlayerRun::score).or(classic)
    }

    /// Why the level fails its check, if it does.
    pub fn fault(&self) -> Option<String> {
        self.solution_check.as_ref()?.fault(self.par.score)
    }

    /// Returns every route in the report: the good ones, and those that a player may be lured into.
    pub(super) fn routes(&self) -> Vec<Vec<Direction>> {
        let OrderCounts { others_at_par, runner_up, decoys, .. } = &self.orders;
        let ranked = others_at_par.iter().chain(runner_up.iter().flatten()).chain(decoys.iter().flat_map(|it| &it.1));
        let played = self.greedy_runs.iter().chain(&self.planner_run).map(PlayerRun::telling_moves);
        let all = ranked
            .map(|route| &route.moves[..])
            .chain(played)
            .chain(self.solution_check.iter().flat_map(SolutionCheck::moves));
        all.chain([&self.par.moves[..]]).map(<[_]>::to_vec).collect()
    }

    /// Describes the best order that misses par as "24 (+4)", or as "none". Returns `None` until it is known.
    pub fn runner_up(&self) -> Option<String> {
        let route = self.orders.runner_up.as_ref()?.as_ref();
        Some(route.map_or("none".into(), |route| format!("{} (+{})", route.steps, route.steps - self.par.score.steps)))
    }

    /// Sums up par and the players' results, as in "par 20 · greedy 28 (+8)".
    pub fn headline(&self) -> String {
        let name = if self.par.is_proven() { "par" } else { "best known" };
        let players = [("greedy", self.greedy_runs.first()), ("planner", self.planner_run.as_ref())];
        let verdicts =
            players.into_iter().filter_map(|(name, run)| Some(format!(" · {name} {}", self.verdict_on(run?))));
        format!("{name} {}{}", self.par.score.steps, verdicts.collect::<String>())
    }

    pub fn on_one_line(&self) -> String {
        let parts = [
            Some(format!("{} of {}", self.par.score.documents, counted(self.documents_drawn, "document"))),
            Some(self.headline()),
            self.orders.at_par.map(|orders| format!("{} at par", counted(orders, "order"))),
            Some(self.warnings.len()).filter(|&count| count > 0).map(|count| counted(count, "warning")),
            self.fault(),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }
}
