//! What suggestions should do for a level, how well a changed level does it, and how to say so.

use crate::design::{Depth, Report};
use crate::effort::Meter;
use crate::rules::{Level, State, Tile};
use crate::solver::{Goal, best_score};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aim {
    /// The planner, or else the greedy player, falls further behind par.
    #[default]
    Gap,
    /// The planner falls further behind par.
    Trap,
    /// Fewer orders make par.
    Unique,
    /// The runner-up comes closer to par.
    Race,
    /// The level has more bits.
    Harder,
    /// The level has less in it, and its route still makes par.
    Smaller,
}

/// How well a level meets an aim. A greater merit is better, and earlier numbers count for more.
pub(super) type Merit = [i64; 4];

impl Aim {
    pub const ALL: [Self; 6] = [Self::Gap, Self::Trap, Self::Unique, Self::Race, Self::Harder, Self::Smaller];

    /// The aim's name on the command line.
    pub fn word(self) -> &'static str {
        ["gap", "trap", "unique", "race", "harder", "smaller"][self as usize]
    }

    pub fn title(self) -> &'static str {
        [
            "a wider gap",
            "a trap for the planner",
            "a unique answer",
            "a closer race",
            "harder",
            "smaller, same solution",
        ][self as usize]
    }

    /// What a change does if it meets the aim, as the end of a sentence.
    pub fn success(self) -> &'static str {
        match self {
            Self::Gap => "widens the gap",
            Self::Trap => "puts the planner further behind",
            Self::Unique => "leaves fewer orders at par",
            Self::Race => "brings the runner-up closer",
            Self::Harder => "adds bits",
            Self::Smaller => "makes the level smaller and keeps its solution",
        }
    }

    pub(super) fn depth(self) -> Depth {
        match self {
            Self::Gap | Self::Trap | Self::Smaller => Depth::Brief,
            Self::Unique | Self::Race | Self::Harder => Depth::Orders,
        }
    }

    /// Returns a level's merit, or `None` if its report lacks the figure.
    pub(super) async fn merit(self, level: &Level, report: &Report, meter: &Meter) -> Option<Merit> {
        let par = report.par.score;
        let count = |is_it: fn(Tile) -> bool| level.plan.tiles().filter(|&(_, tile)| is_it(tile)).count() as i64;
        Some(match self {
            Self::Gap | Self::Trap => {
                let greedy = if self == Self::Gap { report.greedy_runs.first()?.shortfall(par) } else { (0, 0) };
                let planner = planners_shortfall(level, report, meter).await?;
                [planner.0, planner.1, greedy.0, greedy.1].map(i64::from)
            }
            Self::Unique => [-i64::try_from(report.orders.at_par?).unwrap_or(i64::MAX), 0, 0, 0],
            Self::Race => {
                let behind = report.orders.runner_up.as_ref()?.as_ref().map_or(u32::MAX, |it| it.steps - par.steps);
                [-i64::from(behind), 0, 0, 0]
            }
            Self::Harder => [report.bits?.tenths() as i64, 0, 0, 0],
            Self::Smaller => {
                let things = count(|tile| !matches!(tile, Tile::Floor | Tile::Wall));
                [-count(|_| true), -things, -count(|tile| tile == Tile::Floor), 0]
            }
        })
    }

    /// Says what a change does, in the aim's own terms.
    pub(super) fn effect(self, [old, new]: [(&Level, &Report); 2]) -> String {
        let planner = |report: &Report| report.planner_run.as_ref().map(|run| report.verdict_on(run));
        let greedy = |report: &Report| report.greedy_runs.first().map(|run| report.verdict_on(run));
        let is_defeated = |report: &Report| report.planner() != Some(report.par.score);
        let change = |name: &str, figure: &dyn Fn(&Report) -> Option<String>, without: &str| {
            let [from, to] = [old.1, new.1].map(|report| figure(report).unwrap_or(without.into()));
            format!("{name}: {from} → {to}")
        };
        match self {
            Self::Gap if !is_defeated(new.1) => change("greedy", &greedy, "not known"),
            Self::Gap | Self::Trap => change("planner", &planner, "at par"),
            Self::Unique => {
                change("orders at par", &|it| it.orders.at_par.map(|orders| orders.to_string()), "not known")
            }
            Self::Race => change("runner-up", &Report::runner_up, "not known"),
            Self::Harder => change("bits", &|it| it.bits.map(|bits| bits.to_string()), "not known"),
            Self::Smaller => {
                let [from, to] = [old.0, new.0].map(|level| format!("{}x{}", level.plan.width(), level.plan.height()));
                let less = if from == to { "1 tile fewer".into() } else { format!("{from} → {to}") };
                format!("{less}, same solution")
            }
        }
    }
}

async fn planners_shortfall(level: &Level, report: &Report, meter: &Meter) -> Option<(u32, u32)> {
    report.planner()?;
    let (par, none) = (report.par.score, (0, 0));
    let shortfall = report.planner_run.as_ref().map_or(none, |run| run.shortfall(par));
    // Stepping off a switch and straight back also defeats the planner, but that is a cheap trick and earns no merit.
    let is_by_fiddling = shortfall > none
        && level.plan.has(Tile::Switch)
        && best_score(level, &State::start(level), Goal::ParWithoutFiddling, meter).await != Ok(Some(par));
    Some(if is_by_fiddling { none } else { shortfall })
}
