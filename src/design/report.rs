//! What the designer is told about a level.

use super::claim::Claim;
use super::greedy::GreedyRun;
use super::warnings::Warning;
use crate::format::counted;
use crate::rules::{Direction, Pos, Score};
use crate::solver::{Orders, Solution};

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub documents_drawn: u32,
    pub par: Solution,
    /// Of the better greedy player. None while that is not known, and where it misses a document.
    pub greedy_steps: Option<u32>,
    /// The better first. Empty while they are not known.
    pub greedy_runs: Vec<GreedyRun>,
    /// None while it is not known, and without gadgets, where the planner makes par.
    pub planner_run: Option<GreedyRun>,
    pub has_gadgets: bool,
    pub key_rounds: u32,
    pub warnings: Vec<Warning>,
    /// The level's `solution`, if it has one.
    pub claim: Option<Claim>,
    /// Nothing is known of them until par is proven.
    pub orders: Orders,
    /// The tiles that none of the routes here has a use for. None while that is not known.
    pub untouched: Option<Vec<Pos>>,
}

impl Report {
    /// By how many steps greedy play misses par, and how many percent of par that is, rounded down.
    pub fn gap(&self) -> Option<(u32, u32)> {
        let par = self.par.score.steps;
        let steps = self.greedy_steps?.saturating_sub(par);
        Some((steps, (100 * u64::from(steps) / u64::from(par.max(1))) as u32))
    }

    /// How a player's run compares with par, in a few words.
    pub fn verdict_on(&self, run: &GreedyRun) -> String {
        let par = self.par.score;
        match (par.documents.saturating_sub(run.documents), run.steps.saturating_sub(par.steps)) {
            (0, 0) => format!("{}, at par", run.steps),
            (0, more) => format!("{} (+{more})", run.steps),
            (lost, _) => format!("misses {}", counted(lost, "document")),
        }
    }

    pub fn planner(&self) -> Option<Score> {
        let classic = Some(self.par.score).filter(|_| !self.has_gadgets && self.par.is_proven());
        self.planner_run.as_ref().map(GreedyRun::score).or(classic)
    }

    /// Why the level fails its check, if it does.
    pub fn fault(&self) -> Option<String> {
        self.claim.as_ref()?.fault(self.par.score)
    }

    /// Every route that is good, or that a player may be lured into.
    pub(super) fn routes(&self) -> Vec<Vec<Direction>> {
        let Orders { others_at_par, runner_up, decoys, .. } = &self.orders;
        let ranked = others_at_par.iter().chain(runner_up.iter().flatten()).chain(decoys.iter().flat_map(|it| &it.1));
        let played = self.greedy_runs.iter().chain(&self.planner_run).map(|run| &run.moves[..]);
        let all = ranked.map(|route| &route.moves[..]).chain(played).chain(self.claim.iter().flat_map(Claim::moves));
        all.chain([&self.par.moves[..]]).map(<[_]>::to_vec).collect()
    }

    /// "24 (+4)", or "none". `None` while it is not known.
    pub fn runner_up(&self) -> Option<String> {
        let route = self.orders.runner_up.as_ref()?.as_ref();
        Some(route.map_or("none".into(), |route| format!("{} (+{})", route.steps, route.steps - self.par.score.steps)))
    }

    /// Par, and how the players fare.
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
            self.orders.at_par.map(|plans| format!("{} at par", counted(plans, "plan"))),
            Some(self.warnings.len()).filter(|&count| count > 0).map(|count| counted(count, "warning")),
            self.fault(),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }
}
