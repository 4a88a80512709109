//! Prints the full report that `latchkey check` gives for a single level.

use std::io::{self, Write};

use super::itinerary::Itineraries;
use super::worth::{Tried, Worth, fetching, label};
use super::{Entry, printable};
use crate::design::{Advice, PlayerKind, Report, SolutionCheck};
use crate::format::counted;
use crate::solver::Solution;

const MOST_OTHER_ORDERS: usize = 2;
const NO_CHANGE: &str = "no change";
const MOST_PLACES: usize = 60;

pub fn print(entry: &Entry, report: &Report, worth: &Worth, out: &mut impl Write) -> io::Result<()> {
    let (level, par) = (&entry.parsed.level, &report.par);
    let (name, file) = (printable(&level.name), printable(&entry.source.name));
    writeln!(out, "{name} ({file}), {}x{}\n", level.plan.width(), level.plan.height())?;
    let hedge = if par.has_most_documents() { "" } else { ", best known" };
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
        let bits = report.bits.map_or_else(unknown, |bits| format!("{bits}, an estimate of difficulty"));
        writeln!(out, "  bits        {bits}")?;
    }
    if report.solution_check.is_some() {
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
    let own = report.solution_check.iter().flat_map(SolutionCheck::moves).map(|moves| ("The solution", moves));
    others.chain(runner_up).chain(own).try_for_each(|(title, moves)| itineraries.print(title, moves, out))?;
    report.greedy_runs.iter().chain(&report.planner_run).try_for_each(|run| {
        let title = match run.player {
            PlayerKind::NearestItem => "Greedy for the nearest document or key",
            PlayerKind::NextDocument => "Greedy for the next document",
            PlayerKind::Planner => "The planner",
        };
        match run.telling_moves() {
            [] => writeln!(out, "\n{title}: finds no document that it can bring out"),
            moves => itineraries.print(title, moves, out),
        }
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
    advice.suggestions.iter().try_for_each(|it| writeln!(out, "  {:width$}  {}", it.words, it.summary()))?;
    match advice.untried {
        0 if advice.suggestions.is_empty() => writeln!(out, "  no single change {}", advice.aim.success()),
        0 => Ok(()),
        untried => writeln!(out, "  {} not known, for want of time to solve each", counted(untried, "change")),
    }
}

fn print_worth(report: &Report, worth: &Worth, out: &mut impl Write) -> io::Result<()> {
    let par = &report.par;
    if worth.tried.len() + worth.untried == 0 || par.score.documents == 0 {
        return Ok(());
    }
    writeln!(out, "\nWithout")?;
    let width = worth.tried.iter().map(|tried| label(&tried.part).len()).max().unwrap_or(0);
    for tried @ Tried { part, par: without, .. } in &worth.tried {
        let lure = fetching(part, report).map(|route| match route.map(|route| route.steps - par.score.steps) {
            None => "; no route with most documents fetches it".into(),
            Some(0) => "; fetching it costs nothing".into(),
            Some(more) => format!("; fetching it costs {}", counted(more, "step")),
        });
        let (loss, trap) = (loss(par, without), on_the_trap(report, tried));
        let loss = if loss == NO_CHANGE && !trap.is_empty() { "same par" } else { &loss };
        writeln!(out, "  {:width$}  {loss}{trap}{}", label(part), lure.unwrap_or_default())?;
    }
    match worth.untried {
        0 => Ok(()),
        _ if worth.tried.is_empty() => writeln!(out, "  not known, which needs a longer --time-limit"),
        untried => writeln!(out, "  and {untried} more, which need a longer --time-limit"),
    }
}

/// Says how the simulated players fare without a part, for each that then falls further behind par, or less far.
fn on_the_trap(report: &Report, Tried { par, greedy, planner, .. }: &Tried) -> String {
    let is_comparable = report.par.is_proven() && par.is_proven() && par.score.documents >= report.par.score.documents;
    let players = [("greedy", report.greedy_runs.first(), greedy), ("planner", report.planner_run.as_ref(), planner)];
    let changes = players.into_iter().filter(|_| is_comparable).filter_map(|(name, before, after)| {
        let (before, after) = (before?, after.as_ref()?);
        (before.shortfall(report.par.score) != after.shortfall(par.score))
            .then(|| format!("; {name} {}", after.verdict(par.score)))
    });
    changes.collect()
}

/// Says what taking a part away changes, as far as the routes and the bounds of the two searches show it.
fn loss(par: &Solution, without: &Solution) -> String {
    let knows_documents = par.has_most_documents() && without.has_most_documents();
    let hedge = if knows_documents { "" } else { "at least " };
    let more = |steps: u32| i64::from(steps) - i64::from(par.score.steps);
    let lost = par.score.documents.saturating_sub(without.documents_bound);
    let gained = without.score.documents.saturating_sub(par.documents_bound);
    match (par.is_proven() && without.is_proven(), without.score.steps) {
        _ if lost > 0 => format!("{hedge}{} lost", counted(lost, "document")),
        _ if gained > 0 => format!("{hedge}{} gained", counted(gained, "document")),
        (true, steps) if steps == par.score.steps => NO_CHANGE.into(),
        (true, steps) => format!("par {steps} ({:+})", more(steps)),
        (false, steps) if !par.score.beats(without.score) => format!("nothing lost; best known {steps}"),
        _ if knows_documents && without.lower_bound > par.score.steps => {
            format!("par at least {} ({:+} or more)", without.lower_bound, more(without.lower_bound))
        }
        _ if without.score.documents >= par.documents_bound => "no document lost; par not known".into(),
        _ => "not known".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Score;

    /// A search's result, as the ranges in which most documents and par are known to lie.
    fn found([documents, documents_bound]: [u32; 2], [lower_bound, steps]: [u32; 2]) -> Solution {
        Solution { moves: Vec::new(), score: Score { documents, steps }, lower_bound, documents_bound }
    }

    #[test]
    fn a_loss_is_told_only_as_far_as_it_is_shown() {
        let par = found([20, 20], [90, 100]);
        for (without, told) in [
            (found([5, 20], [0, 40]), "not known"),
            (found([5, 17], [0, 40]), "at least 3 documents lost"),
            (found([5, 5], [0, 40]), "15 documents lost"),
            (found([21, 23], [0, 140]), "at least 1 document gained"),
            (found([20, 20], [80, 100]), "nothing lost; best known 100"),
            (found([20, 20], [100, 120]), "no document lost; par not known"),
            (found([20, 20], [104, 120]), "par at least 104 (+4 or more)"),
        ] {
            assert_eq!(loss(&par, &without), told);
        }
    }
}
