//! Prints the full report that `latchkey check` gives for a single level.

use std::io::{self, Write};

use super::itinerary::Itineraries;
use super::worth::{Worth, fetching, label};
use super::{Entry, printable};
use crate::design::{Advice, Claim, Habit, Report};
use crate::format::counted;
use crate::solver::Solution;

const MOST_OTHER_ORDERS: usize = 2;
const MOST_PLACES: usize = 60;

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
    if par.score.documents > 0 {
        let unknown = || "not known".to_owned();
        let orders = report.orders.at_par.map_or_else(unknown, |orders| format!("{orders} at par"));
        writeln!(out, "  orders      {orders}\n  runner-up   {}", report.runner_up().unwrap_or_else(unknown))?;
    }
    if report.claim.is_some() {
        writeln!(out, "  solution    {}", if report.fault().is_some() { "fails" } else { "holds" })?;
    }
    print_routes(entry, report, out)?;
    print_worth(report, worth, out)?;
    print_untouched(report, out)?;
    report.warnings.iter().try_for_each(|warning| writeln!(out, "\n{}", entry.locate(warning)))
}

fn print_routes(entry: &Entry, report: &Report, out: &mut impl Write) -> io::Result<()> {
    let Some(itineraries) = Itineraries::new(&entry.parsed.level, &report.par) else { return Ok(()) };
    itineraries.print_map(out)?;
    itineraries.print(if report.par.is_proven() { "Par" } else { "Best known" }, &report.par.moves, out)?;
    let others = report.orders.others_at_par.iter().take(MOST_OTHER_ORDERS).map(|it| ("Also at par", &it.moves[..]));
    let runner_up = report.orders.runner_up.iter().flatten().map(|it| ("The runner-up", &it.moves[..]));
    let own = report.claim.iter().flat_map(Claim::moves).map(|moves| ("The solution", moves));
    others.chain(runner_up).chain(own).try_for_each(|(title, moves)| itineraries.print(title, moves, out))?;
    report.greedy_runs.iter().chain(&report.planner_run).try_for_each(|run| {
        let title = match run.habit {
            Habit::NearestItem => "Greedy for the nearest document or key",
            Habit::NextDocument => "Greedy for the next document",
            Habit::Planner => "The planner",
        };
        itineraries.print(title, &run.moves, out)
    })
}

fn print_untouched(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let Some(places) = report.untouched.as_ref().filter(|it| !it.is_empty() && report.par.score.documents > 0) else {
        return Ok(());
    };
    writeln!(out, "\nUntouched by any good route or trap: {}", counted(places.len(), "tile"))?;
    for line in places[..places.len().min(MOST_PLACES)].chunks(12) {
        writeln!(out, "{}", line.iter().map(|pos| format!("  {pos}")).collect::<String>())?;
    }
    if places.len() > MOST_PLACES { writeln!(out, "  and more, which --json lists") } else { Ok(()) }
}

pub fn print_advice(title: &str, advice: &Advice, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "\n{title}")?;
    let width = advice.suggestions.iter().map(|it| it.words.len()).max().unwrap_or(0);
    advice.suggestions.iter().try_for_each(|it| writeln!(out, "  {:width$}  {}", it.words, it.report.headline()))?;
    match advice.untried {
        0 if advice.suggestions.is_empty() => writeln!(out, "  no single change widens the gap"),
        0 => Ok(()),
        untried => writeln!(out, "  {} not tried, for which --time-limit was too short", counted(untried, "change")),
    }
}

fn print_worth(report: &Report, worth: &Worth, out: &mut impl Write) -> io::Result<()> {
    let par = &report.par;
    if worth.tried.is_empty() || par.score.documents == 0 {
        return Ok(());
    }
    writeln!(out, "\nWithout")?;
    let width = worth.tried.iter().map(|(part, _)| label(part).len()).max().unwrap_or(0);
    for (part, without) in &worth.tried {
        let lure = fetching(part, report).map(|route| match route.map(|route| route.steps - par.score.steps) {
            None => "; no route with most documents fetches it".into(),
            Some(0) => "; fetching it costs nothing".into(),
            Some(more) => format!("; fetching it costs {}", counted(more, "step")),
        });
        writeln!(out, "  {:width$}  {}{}", label(part), loss(par, without), lure.unwrap_or_default())?;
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
