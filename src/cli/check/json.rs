//! The report as one JSON object a level.

use std::io::{self, Write};

use serde::Serialize;

use super::Entry;
use super::worth::{Worth, label};
use crate::cli::json::write_line;
use crate::design::Report;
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
    warnings: Vec<String>,
    moves: String,
    greedy_moves: Option<String>,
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
}

pub fn print(entry: &Entry, report: &Report, worth: Option<&Worth>, out: &mut impl Write) -> io::Result<()> {
    let (level, par) = (&entry.parsed.level, &report.par);
    let (gap, gap_percent) = report.gap().unzip();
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
        documents_proven: par.has_most_documents,
        lower_bound: par.lower_bound,
        greedy_steps: report.greedy_steps,
        greedy_documents: report.greedy_runs.first().map(|run| run.documents),
        planner_documents: report.planner().map(|score| score.documents),
        planner_steps: report.planner().map(|score| score.steps),
        gap,
        gap_percent,
        key_rounds: report.key_rounds,
        warnings: entry.summaries(report),
        moves: Direction::spell(par.moves.iter().copied()),
        greedy_moves: report.greedy_runs.first().map(|run| Direction::spell(run.moves.iter().copied())),
        worth: worth.map(withouts),
        worth_untried: worth.map(|worth| worth.untried),
    };
    write_line(out, &line)
}

fn withouts(worth: &Worth) -> Vec<Without> {
    let withouts = worth.tried.iter().map(|(part, par)| Without {
        without: label(part),
        most_documents: par.score.documents,
        par: par.score.steps,
        proven: par.is_proven(),
    });
    withouts.collect()
}
