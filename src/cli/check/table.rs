//! Prints the table that `latchkey check` gives for several levels: a row for each, and then their warnings.

use std::io::{self, Write};

use super::{Entry, details, printable};
use crate::design::{Advice, Report};
use crate::format::Format;

/// The level comes last, so that names of any length and script leave the figures in line.
const HEADINGS: [&str; 13] = [
    "size",
    "documents",
    "par",
    "greedy",
    "gap",
    "planner",
    "orders",
    "runner-up",
    "bits",
    "key rounds",
    "warnings",
    "brings in",
    "level",
];

/// The most rows in one table. Further levels start a new table, and each table is followed by its own warnings.
const MOST_ROWS: usize = 1_000;

pub fn print<'a>(
    reports: impl Iterator<Item = (Entry<'a>, Report, Option<Advice>)>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut reports = reports.peekable();
    loop {
        print_part(reports.by_ref().take(MOST_ROWS), out)?;
        if reports.peek().is_none() {
            return Ok(());
        }
        writeln!(out)?;
    }
}

fn print_part<'a>(
    reports: impl Iterator<Item = (Entry<'a>, Report, Option<Advice>)>,
    out: &mut impl Write,
) -> io::Result<()> {
    let (mut rows, mut warnings, mut are_all_proven) = (vec![HEADINGS.map(String::from)], Vec::new(), true);
    let mut all_advice = Vec::new();
    for (entry, report, advice) in reports {
        all_advice.extend(advice.map(|advice| (label(&entry), advice)));
        rows.push(row(&entry, &report));
        warnings.extend(entry.summaries(&report));
        are_all_proven &= report.par.is_proven();
    }
    let widths: [usize; 12] = std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    for [figures @ .., level] in &rows {
        figures.iter().zip(widths).try_for_each(|(figure, width)| write!(out, "{figure:>width$}  "))?;
        writeln!(out, "{level}")?;
    }
    let note =
        if are_all_proven { "Every par is proven." } else { "A best known par may fall with a longer --time-limit." };
    writeln!(out, "\n{note}")?;
    warnings.iter().try_for_each(|warning| writeln!(out, "warning: {}", printable(warning)))?;
    all_advice
        .iter()
        .try_for_each(|(label, advice)| details::print_advice(&format!("Suggestions for {label}"), advice, out))
}

fn row(entry: &Entry, report: &Report) -> [String; 13] {
    let (level, par) = (&entry.parsed.level, &report.par);
    [
        format!("{}x{}", level.plan.width(), level.plan.height()),
        format!(
            "{}{} of {}",
            if par.has_most_documents() { "" } else { "at least " },
            par.score.documents,
            report.documents_drawn
        ),
        format!("{}{}", if par.is_proven() { "" } else { "best known " }, par.score.steps),
        report.greedy_runs.first().map_or(String::new(), |run| {
            report.greedy_steps.map_or_else(|| report.verdict_on(run), |steps| steps.to_string())
        }),
        report.gap().map_or(String::new(), |(steps, percent)| format!("+{steps} {percent:>3}%")),
        match &report.planner_run {
            Some(run) => report.verdict_on(run),
            None => report.planner().map_or(String::new(), |score| format!("{}, at par", score.steps)),
        },
        report.orders.at_par.map_or(String::new(), |orders| orders.to_string()),
        report.runner_up().unwrap_or_default(),
        report.bits.map_or(String::new(), |bits| bits.to_string()),
        report.key_rounds.to_string(),
        report.warnings.len().to_string(),
        entry.new_tiles.as_deref().unwrap_or_default().join(", "),
        label(entry),
    ]
}

fn label(Entry { source, number, parsed, .. }: &Entry) -> String {
    let (file, name) = (&source.name, &parsed.level.name);
    printable(&match source.format {
        Format::Ron if parsed.pack_info.is_some() => format!("{file}, level {number} ({name})"),
        Format::Ron | Format::Bare => format!("{file} ({name})"),
        Format::Contest => format!("{file}, level {number}"),
    })
}
