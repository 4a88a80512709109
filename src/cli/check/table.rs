//! The report on several levels: a row each, then their warnings.

use std::io::{self, Write};

use super::{Entry, printable};
use crate::design::Report;
use crate::format::Format;

/// The level comes last, so that names of any length and script leave the figures in line.
const HEADINGS: [&str; 8] = ["size", "documents", "par", "greedy", "gap", "key rounds", "warnings", "level"];

pub fn print<'a>(reports: impl Iterator<Item = (&'a Entry, Report)>, out: &mut impl Write) -> io::Result<()> {
    let (mut rows, mut warnings, mut are_all_proven) = (vec![HEADINGS.map(String::from)], Vec::new(), true);
    for (entry, report) in reports {
        rows.push(row(entry, &report));
        warnings.extend(entry.summaries(&report));
        are_all_proven &= report.par.is_proven();
    }
    let widths: [usize; 7] = std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    for [figures @ .., level] in &rows {
        figures.iter().zip(widths).try_for_each(|(figure, width)| write!(out, "{figure:>width$}  "))?;
        writeln!(out, "{level}")?;
    }
    let note =
        if are_all_proven { "Every par is proven." } else { "A best known par may fall with a longer --time-limit." };
    writeln!(out, "\n{note}")?;
    warnings.iter().try_for_each(|warning| writeln!(out, "warning: {}", printable(warning)))
}

fn row(entry: &Entry, report: &Report) -> [String; 8] {
    let (level, par, file) = (&entry.parsed.level, &report.par, &entry.source.name);
    [
        format!("{}x{}", level.plan.width(), level.plan.height()),
        format!(
            "{}{} of {}",
            if par.has_most_documents { "" } else { "at least " },
            par.score.documents,
            report.documents_drawn
        ),
        format!("{}{}", if par.is_proven() { "" } else { "best known " }, par.score.steps),
        report.greedy_runs.first().map_or(String::new(), |run| {
            report.greedy_steps.map_or_else(|| report.verdict_on(run), |steps| steps.to_string())
        }),
        report.gap().map_or(String::new(), |(steps, percent)| format!("+{steps} {percent:>3}%")),
        report.key_rounds.to_string(),
        report.warnings.len().to_string(),
        printable(&match entry.source.format {
            Format::Ron => format!("{file} ({})", level.name),
            Format::Contest => format!("{file}, level {}", entry.number),
        }),
    ]
}
