//! Prints the report of `latchkey check --json`, as one JSON object for each level.

use std::io::{self, Write};

use serde::Serialize;

use super::Entry;
use super::worth::{Tried, Worth, fetching, label};
use crate::cli::json::write_line;
use crate::design::{Advice, Report, Suggestion};
use crate::rules::Direction;

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    level: usize,
    name: &'a str,
    width: usize,
    height: usize,
    documents_drawn: u32,
    most_documents: u32,
    par: u32,
    proven: bool,
    documents_proven: bool,
    lower_bound: u32,
    greedy_steps: Option<u32>,
    greedy_documents: Option<u32>,
    planner_documents: Option<u32>,
    planner_steps: Option<u32>,
    gap: Option<u32>,
    gap_percent: Option<u32>,
    key_rounds: u32,
    bits: Option<f64>,
    warnings: Vec<String>,
    moves: String,
    greedy_moves: Option<String>,
    plans_at_par: Option<u64>,
    other_plans: Vec<String>,
    runner_up: Option<u32>,
    runner_up_moves: Option<String>,
    runner_up_known: bool,
    solution_holds: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    new_tiles: Option<&'a [&'static str]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    untouched: Option<Vec<[i32; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    suggestions: Option<Vec<Suggested>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    suggestions_untried: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    worth: Option<Vec<Without>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    worth_untried: Option<usize>,
}

#[derive(Serialize)]
struct Without {
    without: String,
    most_documents: u32,
    par: u32,
    proven: bool,
    documents_proven: bool,
    greedy_documents: Option<u32>,
    greedy_steps: Option<u32>,
    planner_documents: Option<u32>,
    planner_steps: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fetching_steps: Option<Option<u32>>,
}

#[derive(Serialize)]
struct Suggested {
    change: String,
    effect: String,
    map: Vec<String>,
    par: u32,
    greedy_documents: Option<u32>,
    greedy_steps: Option<u32>,
    planner_documents: Option<u32>,
    planner_steps: Option<u32>,
}

pub fn print(
    entry: &Entry,
    report: &Report,
    worth: Option<&Worth>,
    advice: Option<&Advice>,
    out: &mut impl Write,
) -> io::Result<()> {
    let (level, par) = (&entry.parsed.level, &report.par);
    let (gap, gap_percent) = report.gap().unzip();
    let runner_up = report.orders.runner_up.as_ref().and_then(Option::as_ref);
    let line = Line {
        file: &entry.source.name,
        level: entry.number,
        name: &level.name,
        width: level.plan.width(),
        height: level.plan.height(),
        documents_drawn: report.documents_drawn,
        most_documents: par.score.documents,
        par: par.score.steps,
        proven: par.is_proven(),
        documents_proven: par.has_most_documents(),
        lower_bound: par.lower_bound,
        greedy_steps: report.greedy_steps,
        greedy_documents: report.greedy_runs.first().map(|run| run.documents),
        planner_documents: report.planner().map(|score| score.documents),
        planner_steps: report.planner().map(|score| score.steps),
        gap,
        gap_percent,
        key_rounds: report.key_rounds,
        bits: report.bits.map(|bits| bits.tenths() as f64 / 10.0),
        warnings: entry.summaries(report),
        moves: Direction::spell(par.moves.iter().copied()),
        greedy_moves: report.greedy_runs.first().map(|run| Direction::spell(run.moves.iter().copied())),
        plans_at_par: report.orders.at_par,
        other_plans: report.orders.others_at_par.iter().map(|it| Direction::spell(it.moves.iter().copied())).collect(),
        runner_up: runner_up.map(|route| route.steps),
        runner_up_moves: runner_up.map(|route| Direction::spell(route.moves.iter().copied())),
        runner_up_known: report.orders.runner_up.is_some(),
        solution_holds: report.solution_check.as_ref().map(|_| report.fault().is_none()),
        new_tiles: entry.new_tiles.as_deref(),
        untouched: report.untouched.as_ref().map(|places| places.iter().map(|pos| [pos.x + 1, pos.y + 1]).collect()),
        suggestions: advice.map(|advice| advice.suggestions.iter().map(suggested).collect()),
        suggestions_untried: advice.map(|advice| advice.untried),
        worth: worth.map(|worth| withouts(worth, report)),
        worth_untried: worth.map(|worth| worth.untried),
    };
    write_line(out, &line)
}

fn suggested(Suggestion { words, effect, level, report, .. }: &Suggestion) -> Suggested {
    Suggested {
        change: words.clone(),
        effect: effect.clone(),
        map: level.plan.lines().collect(),
        par: report.par.score.steps,
        greedy_documents: report.greedy_runs.first().map(|run| run.documents),
        greedy_steps: report.greedy_steps,
        planner_documents: report.planner().map(|score| score.documents),
        planner_steps: report.planner().map(|score| score.steps),
    }
}

fn withouts(worth: &Worth, report: &Report) -> Vec<Without> {
    let withouts = worth.tried.iter().map(|Tried { part, par, greedy, planner }| Without {
        without: label(part),
        most_documents: par.score.documents,
        par: par.score.steps,
        proven: par.is_proven(),
        documents_proven: par.has_most_documents(),
        greedy_documents: greedy.as_ref().map(|run| run.documents),
        greedy_steps: greedy.as_ref().filter(|run| run.documents == par.score.documents).map(|run| run.steps),
        planner_documents: planner.as_ref().map(|run| run.documents),
        planner_steps: planner.as_ref().map(|run| run.steps),
        fetching_steps: fetching(part, report).map(|route| route.map(|route| route.steps)),
    });
    withouts.collect()
}
