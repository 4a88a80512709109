//! The result screen's view: the player's score beside the solver's, the steps lost, and the documents left.

use std::time::Duration;

use accesskit::Role;
use bevy::prelude::*;

use super::caption::caption;
use super::celebration::Celebration;
use super::reenactment::Reenactment;
use super::{ResultScreen, RouteOwner, Watching, key_bar, labels, points};
use crate::art::{Sprite, palette};
use crate::format::{Story, counted, one_line};
use crate::game::board::{BoardArea, BoardScene, Fit};
use crate::game::frame::{Clock, Frame};
use crate::game::heist::hud;
use crate::game::heist::onward::NextAction;
use crate::game::input::Keymap;
use crate::game::level::LevelError;
use crate::game::profile::Store;
use crate::game::screen::Shown;
use crate::game::ui::key_hints::with_hints;
use crate::game::ui::widgets::{beside_panel, header, panel, rule};
use crate::game::ui::{
    Element, Tone, View, WindowMetrics, column, icon, paragraph, row, scrolling, spacer, text, wash,
};
use crate::play::{Attempt, Beginning, FAULT, LevelSource, Par, Recorded, Standing, Verdict, haul};
use crate::save::Record;

const NOTE_SIZE: f32 = 14.0;
const LONGEST_HAUL: usize = 12;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, view.in_set(Frame::View));
}

/// The data from which the parts of the result screen are built.
struct Page<'a> {
    result: &'a ResultScreen,
    watching: Option<&'a Watching>,
    verdict: &'a Verdict,
    par: &'a Par,
    rival: Option<&'a Record>,
    record: Recorded,
    is_unsaved: bool,
    idea: &'a str,
    haul: Vec<&'a str>,
    has_seen_whole_route: bool,
    /// How far the stars' animation has run.
    landing: Duration,
}

fn view(
    screen: Shown<(&ResultScreen, Option<&Watching>, &Celebration, &Reenactment, &mut View)>,
    board: Shown<(&Attempt, &BoardScene, &Fit, &LevelSource, &Beginning, Option<&LevelError>)>,
    keymap: Res<Keymap>,
    store: Res<Store>,
    clock: Res<Clock>,
    metrics: Res<WindowMetrics>,
    area: Res<BoardArea>,
) {
    let ((result, watching, celebration, show, mut view), (attempt, scene, fit, source, &beginning, error)) =
        (screen.into_inner(), *board);
    let Some(verdict) = attempt.verdict() else { return };
    let page = Page {
        result,
        watching,
        verdict,
        par: attempt.par(),
        rival: attempt.rival(),
        record: attempt.latest_escape(),
        is_unsaved: store.has_unwritten_data(),
        idea: &attempt.run().level().idea,
        haul: haul(attempt.run().level(), attempt.run().path()),
        has_seen_whole_route: attempt.has_seen_whole_route,
        landing: celebration.landing(clock.now),
    };

    let labels = match celebration.is_getting_away() {
        true => Vec::new(),
        false => labels::over_board((result, watching, show), verdict, scene, fit.within(&area, &metrics)),
    };
    // A phone leaves out the level's name, because the board needs the room.
    let name = (!metrics.has_rail() && !metrics.is_narrow())
        .then(|| header([hud::title(source, attempt.run().level()).grow()]));
    let caption = caption(result, verdict, (attempt.par(), scene), &keymap, &metrics).filter(|_| watching.is_none());
    let choices = key_bar::Choices {
        next: NextAction::after(attempt, source, beginning),
        beginning,
        has_rival: attempt.rival().is_some(),
        has_caption: caption.is_some(),
    };
    let left = column(name)
        .with([row([hud::framed_board(error, metrics.is_compact()).with(labels)]).grow().pad(12.0, 0.0)])
        .with([caption.unwrap_or_else(|| page.legend(scene.state().score().steps))]);
    let body = beside_panel(
        left,
        page.panel(metrics.is_short() || metrics.is_portrait()),
        if metrics.is_compact() { 332.0 } else { 360.0 },
        &metrics,
    );
    let hints = watching.map_or_else(|| key_bar::for_review(choices, &keymap), |it| key_bar::for_replay(it, &keymap));
    view.set_if_neq(View::of(with_hints(body, hints, &metrics)));
}

impl Page<'_> {
    fn panel(&self, is_short: bool) -> Element {
        let (side, gap, pad) = if is_short { (36.0, 5.0, 10.0) } else { (64.0, 14.0, 24.0) };
        let sections = self
            .idea()
            .into_iter()
            .chain(points::sections(self.result, self.verdict, self.par))
            .chain(self.haul())
            .flat_map(|section| [rule(), section]);
        let parts = scrolling([self.stars(side), self.headline(), self.table(is_short)])
            .with(self.verdict.has_failed(self.par).then(|| paragraph(FAULT, NOTE_SIZE, Tone::Loss)))
            .with(self.duel())
            .with(sections)
            .gap(gap);
        panel([parts])
            .pad(if is_short { 14.0 } else { 20.0 }, pad)
            .style(|node| node.justify_content = JustifyContent::Center)
    }

    /// Builds the row of three stars. Those that were earned drop into place one after another, and par lights them up.
    fn stars(&self, side: f32) -> Element {
        let earned = self.verdict.stars(self.par).unwrap_or(0);
        let progress = |nth: u8| (self.landing.as_secs_f32() - 0.25 * f32::from(nth)) / 0.22;
        let star = |nth: u8| {
            let earned = nth < earned && progress(nth) > 0.0;
            let drop = if earned { 1.0 - EaseFunction::BackOut.sample_clamped(progress(nth)) } else { 0.0 };
            icon(Sprite::Star { earned }, side).scaled(1.0 + 0.7 * drop).turned(Rot2::radians(-0.5 * drop))
        };
        let shine = if earned == 3 { progress(2).clamp(0.0, 1.0) } else { 0.0 };
        let glow = wash(Sprite::Glow(palette::YOU)).faded(1.0 - 0.3 * shine);
        let stars = row([glow]).with((0..3).map(star)).centred().gap(8.0).pad(0.0, side / 5.0);
        stars.named(Role::Image, counted(earned, "star"))
    }

    fn headline(&self) -> Element {
        let (score, most) = (self.verdict.score, self.par.most_documents());
        let (words, tone) = match self.verdict.stars(self.par) {
            _ if self.verdict.beats_solver(self.par) => ("You beat the solver!".into(), Tone::You),
            _ if self.par.has_failed() => ("You have escaped".into(), Tone::Text),
            None if self.par.standing() == Standing::DocumentsUnproven => {
                ("As many as the solver found".into(), Tone::Text)
            }
            None if !self.par.knows_most_documents() => ("Counting the documents…".into(), Tone::Text),
            Some(0) if !self.par.knows_most_documents() => {
                (format!("At least {} missed", counted(most - score.documents, "document")), Tone::Text)
            }
            Some(0) => (format!("{} missed", counted(most - score.documents, "document")), Tone::Text),
            Some(3) if most == 0 && self.par.knows_most_documents() => {
                ("Nothing to take: well seen".into(), Tone::Text)
            }
            Some(3) if self.par.standing() == Standing::Proven => ("A perfect heist".into(), Tone::You),
            Some(3) => ("As short as the best known".into(), Tone::Text),
            _ if most == 0 => ("There was nothing to take".into(), Tone::Text),
            _ => ("You took all that can be taken".into(), Tone::Text),
        };
        let mut notes = Vec::new();
        match self.record.earlier {
            _ if self.verdict.beats_solver(self.par) => notes.push("Your route is the par now".into()),
            earlier if self.record.is_best && (earlier.is_some() || score.documents == most) => {
                notes.push("New best".into())
            }
            Some(best) if best.documents == most && best != score => notes.push(format!("Your best: {}", best.steps)),
            _ => {}
        }
        if let Some(par) = self.par.solution().filter(|_| self.verdict.stars(self.par) == Some(1) && most > 0) {
            notes.push(format!("two stars at {}", par.score.two_star_steps()));
        }
        match (self.verdict.stars(self.par), self.par.standing()) {
            (None, Standing::DocumentsUnproven) => notes.push("no stars, as more documents may be possible".into()),
            (Some(1..), Standing::BestKnown | Standing::Searching) => notes.push("provisional stars".into()),
            _ => {}
        }
        notes.extend((self.result.streak > 0).then(|| format!("streak: {}", counted(self.result.streak, "day"))));
        notes.extend(self.verdict.is_hinted.then(|| "hinted".into()));
        notes.extend(self.is_unsaved.then(|| "not saved".into()));
        let note = paragraph(notes.join(" · "), NOTE_SIZE, if self.record.is_best { Tone::You } else { Tone::Muted });
        column([paragraph(words, 20.0, tone).bold().centred_lines(), note.centred_lines()]).gap(2.0).min_height(46.0)
    }

    fn table(&self, is_small: bool) -> Element {
        let (you, solver) = (self.verdict.score, self.par.solution().map(|par| par.score));
        // If the player has just beaten the solver, par is the player's route, so show the solver's own score instead.
        let solver = if self.verdict.beats_solver(self.par) { self.par.solver_score() } else { solver };
        let size = if you.steps.max(solver.unwrap_or(you).steps) >= 10_000 { 19.0 } else { 25.0 };
        let width = if is_small && size == 25.0 { 62.0 } else { 92.0 };
        let line = |label: &str, cells: [Element; 2]| {
            row([text(label, 17.0, Tone::Muted), spacer()])
                .with(cells.map(|cell| row([cell.bold()]).at_the_end().width(width)))
        };
        let figures = |figures: [Option<u32>; 2]| {
            figures.map(|it| text(it.map_or("…".into(), |it| it.to_string()), size, Tone::Text))
        };
        let standing = match solver {
            None if self.par.has_failed() => "not known",
            None => "searching…",
            Some(_) if self.par.is_searching() && !self.par.knows_most_documents() => {
                "neither is proven, still searching…"
            }
            Some(_) => self.par.standing().words(),
        };
        column([
            line("", [text("You", 15.0, Tone::You), text("Solver", 15.0, Tone::Solver)]),
            line("Documents", figures([Some(you.documents), Some(self.par.most_documents())])),
            line("Steps", figures([Some(you.steps), solver.map(|solver| solver.steps)])),
            row([text(standing, 13.0, Tone::Muted)]).at_the_end(),
        ])
    }

    /// Compares the player's score with that of the route that came in the level's link, if there is one.
    fn duel(&self) -> Option<Element> {
        let (you, Record { score, hinted, .. }) = (self.verdict.score, self.rival?);
        let margin = match you.documents.abs_diff(score.documents) {
            0 => counted(you.steps.abs_diff(score.steps), "step"),
            documents => counted(documents, "document"),
        };
        let outcome = match (you.beats(*score), score.beats(you)) {
            (true, _) => format!("You beat the sender by {margin}"),
            (_, true) => format!("The sender leads by {margin}"),
            _ => "You are level with the sender".into(),
        };
        let (documents, steps) = (counted(score.documents, "document"), counted(score.steps, "step"));
        let theirs = format!("They took {documents} in {steps}{}.", if *hinted { ", hinted" } else { "" });
        Some(column([paragraph(outcome, 17.0, Tone::You).bold(), paragraph(theirs, NOTE_SIZE, Tone::Muted)]))
    }

    /// Builds the section on the level's idea. The idea is a spoiler, so it is shown only once the player has earned
    /// three stars or asked for the solver's whole route.
    fn idea(&self) -> Option<Element> {
        let best = self.record.earlier.zip(self.par.solution()).map(|(best, par)| best.stars(par.score));
        let is_due = self.has_seen_whole_route || [self.verdict.stars(self.par), best].contains(&Some(3));
        let idea = paragraph(one_line(self.idea, 400), 15.0, Tone::Text);
        (is_due && !self.idea.trim().is_empty())
            .then(|| column([text("The idea", 17.0, Tone::You).bold(), idea]).gap(3.0))
    }

    /// Builds the section that lists what was taken, since a quick player may not have read it on the way.
    fn haul(&self) -> Option<Element> {
        let line = |words: &&str| {
            let words = paragraph(one_line(words, Story::LONGEST_LOOT), NOTE_SIZE, Tone::Text);
            row([icon(Sprite::Document { taken: false }, 22.0), words.grow()]).gap(5.0)
        };
        let lines = self.haul.iter().take(LONGEST_HAUL).map(line);
        let rest = self
            .haul
            .len()
            .checked_sub(LONGEST_HAUL + 1)
            .map(|more| format!("and {} more, in the case file", more + 1));
        let section = column([text("The haul", 17.0, Tone::Text).bold()]).with(lines).gap(5.0);
        (!self.haul.is_empty()).then(|| section.with(rest.map(|rest| paragraph(rest, NOTE_SIZE, Tone::Muted))))
    }

    /// Builds the legend under the board, which says whose route each line is and how far the replay has come.
    fn legend(&self, replayed_steps: u32) -> Element {
        let dash = |width, tone| row([]).width(width).height(4.0).filled(tone, 2.0);
        let entry = |dashes, words: String| row([dashes, text(words, NOTE_SIZE, Tone::Muted)]).gap(7.0);
        let dashes = || row([dash(8.0, Tone::Solver), dash(8.0, Tone::Solver)]).gap(4.0);
        let mut parts = vec![entry(dash(22.0, Tone::You), "your route".into())];
        if let Some(Watching { whose, replay, score, .. }) = self.watching {
            let pace = if replay.is_playing() { format!("speed ×{}", replay.speed()) } else { "paused".into() };
            let (shown, all) = replay.legs();
            let place = match replay.is_whole() {
                true => format!("step {replayed_steps} of {}", score.steps),
                false => format!("part {shown} of {all}"),
            };
            let name = if *whose == RouteOwner::Solver { "solver" } else { "sender" };
            parts.push(entry(dashes(), format!("{name}, {place} · {pace}")));
        }
        parts.extend(self.watching.map(|_| text("swipe to step", NOTE_SIZE, Tone::Muted).if_touch(true)));
        row(parts).centred().wrapping().min_height(30.0).style(|node| node.column_gap = px(18))
    }
}
