//! The result screen: you beside the solver, where the steps went, and why documents were left.

use bevy::prelude::*;

use super::debrief::{Debrief, STARS_TAKE};
use super::{Beginning, Heist, hud, labels};
use crate::art::Sprite;
use crate::format::counted;
use crate::game::input::{Command, Input, Place};
use crate::game::platform;
use crate::game::screens::{Context, window_around};
use crate::game::ui::widgets::{
    KeyHint, choice, header, key_hints, key_hints_height, lines_of, panel, rule, zoom_hints,
};
use crate::game::ui::{Element, Tone, column, icon, paragraph, row, spacer, text};
use crate::play::{Par, Standing, Verdict};
use crate::rules::Direction;
use crate::solver::{Losses, Stretch};

const STRETCH_HEIGHT: f32 = 27.0;
const NOTE_SIZE: f32 = 14.0;
const NOTE_LINE: f32 = 17.0;

/// All that the screen's parts draw from.
struct Page<'a> {
    heist: &'a Heist,
    debrief: &'a Debrief,
    verdict: &'a Verdict,
    par: &'a Par,
    context: &'a Context,
    /// Of the panel's contents.
    width: f32,
    is_short: bool,
}

pub(super) fn view(heist: &Heist, debrief: &Debrief, context: &Context) -> Element {
    let Some(verdict) = heist.session.verdict() else { return column([]) };
    let (width, height) =
        (if context.is_compact() { 292.0 } else { 320.0 }, context.canvas.y - key_hints_height(context) - 16.0);
    let page = Page { heist, debrief, verdict, par: heist.session.par(), context, width, is_short: height < 580.0 };
    let board_width = context.canvas.x - width - 80.0;
    let board = hud::framed_board(heist, board_width).with(labels::over_board(
        debrief,
        verdict,
        &heist.stage.scene,
        context.board,
    ));
    let left =
        column([header([hud::title(heist, board_width - 20.0)]), row([board]).grow().pad(12.0, 0.0), page.legend()]);
    let right = column([page.panel(height).grow()]).width(width + 56.0).style(|node| {
        node.padding = UiRect { top: px(16), right: px(16), ..default() };
    });
    column([row([left.grow(), right]).stretch_children().grow(), key_hints(context, page.hints())])
}

impl Page<'_> {
    fn panel(&self, height: f32) -> Element {
        let (side, gap, pad) = if self.is_short { (36.0, 5.0, 10.0) } else { (64.0, 14.0, 24.0) };
        let (losses, losses_height) = self.losses().unzip();
        let used = 2.0 * pad + side + 176.0 + 6.0 * gap + losses_height.map_or(0.0, |height| height + 2.0 * gap);
        let sections = losses.into_iter().chain(self.leftovers(height - used)).flat_map(|section| [rule(), section]);
        let parts = panel([self.stars(side), self.headline(), self.table()]).with(sections).gap(gap).pad(20.0, pad);
        parts.style(|node| node.justify_content = JustifyContent::Center)
    }

    /// They land one after another.
    fn stars(&self, side: f32) -> Element {
        let earned = self.verdict.stars(self.par).unwrap_or(0);
        let since = self.debrief.stars_since.filter(|_| !self.context.settings.reduced_motion);
        let seconds = since.map_or(STARS_TAKE, |since| self.context.now - since).as_secs_f32();
        let star = |nth: u8| {
            let time = (seconds - 0.3 - 0.2 * f32::from(nth)) / 0.28;
            let earned = nth < earned && time > 0.0;
            icon(Sprite::Star { earned }, side).scaled(if earned {
                0.4 + 0.6 * EaseFunction::BackOut.sample_clamped(time)
            } else {
                1.0
            })
        };
        row((0..3).map(star)).centred().gap(8.0)
    }

    fn headline(&self) -> Element {
        let (score, most) = (self.verdict.score, self.par.most_documents());
        let (words, tone) = match self.verdict.stars(self.par) {
            _ if self.verdict.beats_solver(self.par) => ("You beat the solver!".into(), Tone::You),
            Some(0) => (format!("{} missed", counted(most - score.documents, "document")), Tone::Text),
            Some(3) if most == 0 => ("Nothing to take: well seen".into(), Tone::Text),
            Some(3) if self.par.standing() == Standing::Proven => ("A perfect heist".into(), Tone::Text),
            Some(3) => ("As short as the best known".into(), Tone::Text),
            _ if most == 0 => ("There was nothing to take".into(), Tone::Text),
            _ => ("Every document in reach".into(), Tone::Text),
        };
        let mut notes = Vec::new();
        match self.debrief.earlier {
            _ if self.verdict.beats_solver(self.par) => notes.push("Your route is the par now".into()),
            earlier if self.debrief.is_best && (earlier.is_some() || score.documents == most) => {
                notes.push("New best".into())
            }
            Some(best) if best.documents == most && best != score => notes.push(format!("Your best: {}", best.steps)),
            _ => {}
        }
        if let Some(par) = self.par.solution().filter(|_| self.verdict.stars(self.par) == Some(1) && most > 0) {
            notes.push(format!("two stars at {}", par.score.two_star_steps()));
        }
        notes.extend(self.heist.session.run().is_hinted().then(|| "hinted".into()));
        let note = text(notes.join(" · "), NOTE_SIZE, if self.debrief.is_best { Tone::You } else { Tone::Muted });
        column([text(words, 20.0, tone).bold(), note]).centred().gap(2.0).height(46.0)
    }

    fn table(&self) -> Element {
        let (you, solver) = (self.verdict.score, self.par.solution().map(|par| par.score));
        // Where the player has just beaten it, the solver's own figure is the one to show.
        let solver = if self.verdict.beats_solver(self.par) { self.par.solver_score() } else { solver };
        let size = if you.steps.max(solver.unwrap_or(you).steps) >= 10_000 { 19.0 } else { 25.0 };
        let line = |label: &str, cells: [Element; 2]| {
            row([text(label, 17.0, Tone::Muted), spacer()])
                .with(cells.map(|cell| row([cell.bold()]).at_the_end().width(92.0)))
        };
        let figures = |figures: [Option<u32>; 2]| {
            figures.map(|it| text(it.map_or("…".into(), |it| it.to_string()), size, Tone::Text))
        };
        let standing = if solver.is_some() { self.par.standing().words() } else { "searching…" };
        column([
            line("", [text("You", 15.0, Tone::You), text("Solver", 15.0, Tone::Solver)]),
            line("Documents", figures([Some(you.documents), Some(self.par.most_documents())])),
            line("Steps", figures([Some(you.steps), solver.map(|solver| solver.steps)])),
            row([text(standing, 13.0, Tone::Muted)]).at_the_end(),
        ])
    }

    /// The section, and its height.
    fn losses(&self) -> Option<(Element, f32)> {
        let lost = Some(self.verdict.steps_lost(self.par)).filter(|&lost| lost > 0)?;
        let stretches = self.verdict.worst_stretches();
        let note = match self.verdict.losses() {
            None => Some("Working it out…".into()),
            Some(Losses::Rough { wandering, order, .. }) => {
                Some(format!("{wandering} in wandering between pick-ups, {order} in their order."))
            }
            Some(Losses::Exact(all)) => {
                let rest: u32 = all[stretches.len()..].iter().map(|stretch| stretch.lost).sum();
                (rest > 0).then(|| format!("and {rest} elsewhere"))
            }
        };
        let note_height = note.as_ref().map_or(0.0, |note: &String| NOTE_LINE * lines_of(note, NOTE_SIZE, self.width));
        let mut lines: Vec<_> =
            stretches.iter().enumerate().map(|(index, stretch)| self.stretch(index, stretch)).collect();
        // A rough split covers all the loss, and so comes before the detours that are only part of it.
        let is_rough = matches!(self.verdict.losses(), Some(Losses::Rough { .. }));
        if let Some(note) = note {
            lines.insert(if is_rough { 0 } else { lines.len() }, paragraph(note, NOTE_SIZE, Tone::Muted));
        }
        let section =
            column([text(format!("Where {} went", counted(lost, "step")), 17.0, Tone::Text).bold().height(24.0)])
                .with(lines);
        Some((section, 24.0 + STRETCH_HEIGHT * stretches.len() as f32 + note_height))
    }

    fn stretch(&self, index: usize, stretch: &Stretch) -> Element {
        let is_selected = index == self.debrief.selected;
        let key = self.context.keymap.label(Command::Resume, Place::Play);
        let resume =
            is_selected.then(|| text(format!("{key}: retry here"), 13.0, Tone::Text).on_click(Command::Resume));
        let lost = text(format!("+{}", stretch.lost), 15.0, Tone::Loss).bold();
        let line = row([lost, text(format!("from step {}", stretch.step), 15.0, Tone::Muted), spacer()]).with(resume);
        choice(line.gap(7.0).pad(7.0, 0.0).height(STRETCH_HEIGHT), is_selected).on_click(Input::Choose(index))
    }

    /// As many reasons as fit in `room`. Selecting pages through the rest.
    fn leftovers(&self, room: f32) -> Option<Element> {
        let (groups, first) = (self.verdict.leftovers(), self.verdict.worst_stretches().len());
        let total: usize = groups.iter().map(|group| group.documents.len()).sum();
        let title = if groups.first()?.is_in_reach() { "left behind" } else { "nobody can reach" };
        let selected = self.debrief.selected.saturating_sub(first).min(groups.len() - 1);
        let height = |index: usize| 8.0 + NOTE_LINE * lines_of(&groups[index].sentence(), NOTE_SIZE, self.width - 18.0);
        let mut pages = (1..=8).rev().map(|size| window_around(selected, groups.len(), size));
        let shown = pages.find(|page| page.clone().map(height).sum::<f32>() <= room).unwrap_or(selected..selected + 1);
        let paging =
            (shown.len() < groups.len()).then(|| text(format!("{}/{}", selected + 1, groups.len()), 13.0, Tone::Muted));
        let title = text(format!("{} {title}", counted(total, "document")), 17.0, Tone::Text).bold();
        let reasons = shown.map(|index| {
            let tone = if groups[index].is_in_reach() { Tone::Loss } else { Tone::Muted };
            let reason = paragraph(groups[index].sentence(), NOTE_SIZE, tone).pad(7.0, 2.0);
            let is_selected = first + index == self.debrief.selected && first + groups.len() > 1;
            choice(reason, is_selected).on_click(Input::Choose(first + index))
        });
        Some(column([row([title, spacer()]).with(paging).height(24.0)]).with(reasons))
    }

    /// Under the board: whose line is whose, and how far the replay has come.
    fn legend(&self) -> Element {
        let dash = |width, tone| row([]).width(width).height(4.0).filled(tone, 2.0);
        let mut parts = vec![dash(22.0, Tone::You), text("your route", NOTE_SIZE, Tone::Muted)];
        if let Some((replay, score)) = &self.debrief.replay {
            let pace =
                if replay.is_playing() { format!("{} a second", replay.steps_a_second()) } else { "paused".into() };
            let progress =
                format!("solver, step {} of {} · {pace}", self.heist.stage.scene.state().score().steps, score.steps);
            let dashes = row([dash(8.0, Tone::Solver), dash(8.0, Tone::Solver)]).gap(4.0);
            parts.extend([row([]).width(4.0), dashes, text(progress, NOTE_SIZE, Tone::Muted)]);
        }
        row(parts).centred().gap(7.0).height(30.0)
    }

    fn hints(&self) -> Vec<KeyHint> {
        let context = self.context;
        let hint = |command, action| KeyHint::of(context, command, Place::Play, action);
        let pair = |ways: [Direction; 2], action| {
            KeyHint::new(ways.map(|way| context.keymap.label(Command::Move(way), Place::Play)).join(" "), action)
        };
        let mut hints: Vec<_> =
            self.heist.onward_label().map(|label| hint(Command::Confirm, label)).into_iter().collect();
        let has_failed = self.verdict.stars(self.par) == Some(0);
        hints.insert(if has_failed { 0 } else { hints.len() }, hint(Command::Restart, "try again"));
        match &self.debrief.replay {
            Some((replay, _)) => hints.extend([
                hint(Command::Watch, if replay.is_playing() { "pause" } else { "play" }),
                pair([Direction::Left, Direction::Right], "step"),
                pair([Direction::Up, Direction::Down], "speed"),
            ]),
            None => hints.extend([hint(Command::Undo, "undo escape"), hint(Command::Watch, "watch the solver")]),
        }
        if self.verdict.worst_stretches().len() + self.verdict.leftovers().len() > 1 {
            hints.push(hint(Command::Next, "next point"));
        }
        hints.extend(platform::has_clipboard().then(|| hint(Command::CopyRoute, "copy route")));
        hints.extend(zoom_hints(context, Place::Play));
        hints.push(hint(
            Command::Back,
            match self.heist.beginning {
                _ if self.debrief.is_watching() => "hide solver",
                Beginning::Trial => "editor",
                Beginning::Fresh | Beginning::Resumed => "menu",
            },
        ));
        hints
    }
}
