//! The report on a single level.

use std::io::{self, Write};

use super::itinerary::Itineraries;
use super::worth::{Worth, label};
use super::{Entry, printable};
use crate::design::{Habit, Report};
use crate::format::counted;
use crate::solver::Solution;

pub fn print(entry: &Entry, report: &Report, worth: &Worth, out: &mut impl Write) -> io::Result<()> {
    let (level, par) = (&entry.parsed.level, &report.par);
    let (name, file) = (printable(&level.name), printable(&entry.source.name));
    writeln!(out, "{name} ({file}), {}x{}\n", level.plan.width(), level.plan.height())?;
    let hedge = if par.has_most_documents { "" } else { ", best known" };
    writeln!(out, "  documents   {} of {}{hedge}", par.score.documents, report.documents_drawn)?;
    if par.is_proven() {
        writeln!(out, "  par         {}, proven", par.score.steps)?;
    } else {
        writeln!(out, "  par         {}, best known; at least {}", par.score.steps, par.lower_bound)?;
    }
    if let (Some(steps), Some((gap, percent))) = (report.greedy_steps, report.gap()) {
        let hedge = if par.is_proven() { "" } else { "at least " };
        writeln!(out, "  greedy      {steps}, a gap of {hedge}{gap} ({percent}%)")?;
    }
    let planner = report.planner_run.iter().map(|run| ("planner", run));
    for (name, run) in
        report.greedy_runs.iter().filter(|_| report.greedy_steps.is_none()).map(|run| ("greedy", run)).chain(planner)
    {
        writeln!(out, "  {name:11} {}", report.verdict_on(run))?;
    }
    writeln!(out, "  key rounds  {}", report.key_rounds)?;
    print_routes(entry, report, out)?;
    print_worth(par, worth, out)?;
    report.warnings.iter().try_for_each(|warning| writeln!(out, "\n{}", entry.locate(warning)))
}

fn print_routes(entry: &Entry, report: &Report, out: &mut impl Write) -> io::Result<()> {
    let Some(itineraries) = Itineraries::new(&entry.parsed.level, &report.par) else { return Ok(()) };
    itineraries.print_map(out)?;
    itineraries.print(if report.par.is_proven() { "Par" } else { "Best known" }, &report.par.moves, out)?;
    report.greedy_runs.iter().chain(&report.planner_run).try_for_each(|run| {
        let title = match run.habit {
            Habit::NearestItem => "Greedy for the nearest document or key",
            Habit::NextDocument => "Greedy for the next document",
            Habit::Planner => "The planner",
        };
        itineraries.print(title, &run.moves, out)
    })
}

fn print_worth(par: &Solution, worth: &Worth, out: &mut impl Write) -> io::Result<()> {
    if worth.tried.is_empty() || par.score.documents == 0 {
        return Ok(());
    }
    writeln!(out, "\nWithout")?;
    let width = worth.tried.iter().map(|(part, _)| label(part).len()).max().unwrap_or(0);
    for (part, without) in &worth.tried {
        writeln!(out, "  {:width$}  {}", label(part), loss(par, without))?;
    }
    match worth.untried {
        0 => Ok(()),
        untried => writeln!(out, "  and {untried} more, which need a longer --time-limit"),
    }
}

fn loss(par: &Solution, without: &Solution) -> String {
    let (steps, is_sure) = (without.score.steps, par.is_proven() && without.is_proven());
    match (
        i64::from(par.score.documents) - i64::from(without.score.documents),
        i64::from(steps) - i64::from(par.score.steps),
    ) {
        (0, 0) if is_sure => "no change".into(),
        (0, more) if is_sure => format!("par {steps} ({more:+})"),
        (0, more) => format!("best known {steps} ({more:+})"),
        (lost, _) => {
            let hedge = if par.has_most_documents && without.has_most_documents { "" } else { ", as far as is known" };
            format!("{} {}{hedge}", counted(lost.abs(), "document"), if lost > 0 { "lost" } else { "gained" })
        }
    }
}
