//! What surrounds the board in the editor: the legend, the tools and the report.

use accesskit::Role;
use bevy::prelude::*;

use super::Editor;
use super::report::{Appraisal, GoToWarning};
use super::tools::{Pen, Take, Tool};
use crate::art::Sprite;
use crate::design::{GreedyRun, Report};
use crate::format::counted;
use crate::game::board::{Fit, zoom_hints};
use crate::game::frame::Frame;
use crate::game::input::{Command, Keymap, Place};
use crate::game::screen::Shown;
use crate::game::ui::key_hints::{KeyHint, key_hints};
use crate::game::ui::menu::list;
use crate::game::ui::widgets::{beside_panel, framed, header, heading, long_list, panel, rule};
use crate::game::ui::{Element, Tone, View, board, column, icon, paragraph, row, scrolling, spacer, text};
use crate::rules::{Level, Tile};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, view.in_set(Frame::View));
}

fn view(screen: Shown<(&Editor, &Pen, &Appraisal, &mut View)>, fit: Shown<&Fit>, keymap: Res<Keymap>) {
    let (editor, pen, appraisal, mut view) = screen.into_inner();
    let (level, file) = (editor.draft.level(), editor.file.path().file_name().unwrap_or_default().to_string_lossy());
    let state = match (editor.is_unsaved(), editor.file.exists()) {
        (true, _) => "unsaved changes",
        (false, true) => "saved",
        (false, false) => "new",
    };
    let status = paragraph(status(level, pen, &keymap), 14.0, Tone::Muted).centred_lines().grow();
    let left = column([
        header([heading(&format!("{state} · {file}"), &level.name).on_click(Command::Details).grow()]),
        row([board()]).grow().pad(12.0, 0.0),
        row([status]).min_height(38.0).pad(12.0, 0.0),
    ]);
    let report =
        appraisal.report.iter().flat_map(|report| [figures(report, appraisal), warnings(report, appraisal, &keymap)]);
    let side = panel([scrolling([legend(pen), tools(pen, &keymap), rule()]).with(report).gap(8.0)]).pad(16.0, 14.0);
    view.set_if_neq(View::of(column([beside_panel(left, side, 302.0), key_hints(hints(editor, &fit, &keymap))])));
}

fn status(level: &Level, pen: &Pen, keymap: &Keymap) -> String {
    let back = keymap.label(Command::Back, Place::Editor);
    let held = if level.keys.is_empty() { String::new() } else { format!(" · keys held: {}", level.keys) };
    match (pen.tool, pen.anchor) {
        (Tool::Pen, _) => {
            let (size, at) = ((level.plan.width(), level.plan.height()), pen.cursor);
            format!(
                "{} × {} · column {}, row {}{held} · click the street to grow, right-click to cut",
                size.0,
                size.1,
                at.x + 1,
                at.y + 1
            )
        }
        (Tool::Fill, _) => format!("Type the tile to fill with, or click. {back} puts the tool down."),
        (_, Some(_)) => format!("Move to the other end, then type the tile. {back} cancels."),
        (_, None) => format!("Drag on the plan to draw. {back} puts the tool down."),
    }
}

fn legend(pen: &Pen) -> Element {
    let brush = |tile: Tile| {
        let name = match tile {
            Tile::Document => "doc",
            Tile::Pick => "pick",
            Tile::Gate { open: true } => "open",
            _ => tile.name(),
        };
        let (symbol, name) = (text(tile.symbol(), 16.0, Tone::You).code(), text(name, 11.0, Tone::Muted));
        let cell = column([icon(Sprite::of(tile), 28.0), symbol, name]).centred().pad(0.0, 3.0).grow();
        framed(cell, tile == pen.brush).on_click(Take::Brush(tile)).filled(Tone::Clear, 10.0)
    };
    let classic = [Tile::Floor, Tile::Wall, Tile::Document, Tile::Key(pen.letter), Tile::Door(pen.letter)];
    let turn = |glyph, up, name| {
        row([text(glyph, 15.0, Tone::Text)]).pad(7.0, 0.0).on_click(Take::NextLetter { up }).named(Role::Button, name)
    };
    let caption = row([
        text("Type a tile; any letter, a to z", 13.0, Tone::Muted),
        spacer(),
        turn("←", false, "Previous letter"),
        turn("→", true, "Next letter"),
    ]);
    column([
        caption,
        row(classic.map(brush)).named(Role::Toolbar, "Tiles"),
        row(Tile::GADGETS.map(brush)).named(Role::Toolbar, "Gadgets"),
    ])
    .gap(4.0)
}

fn tools(pen: &Pen, keymap: &Keymap) -> Element {
    let label = |command| keymap.label(command, Place::Editor);
    let all = [
        (Tool::Pen, "Paint", format!("{}+move", label(Command::Modifier))),
        (Tool::Line, "Line", label(Command::Line)),
        (Tool::Rectangle, "Box", label(Command::Rectangle)),
        (Tool::Fill, "Fill", label(Command::Fill)),
    ];
    row(all.map(|(tool, name, key)| {
        let cell = column([text(name, 15.0, Tone::Text).bold(), text(key, 12.0, Tone::Muted)]).centred().pad(6.0, 4.0);
        framed(cell.style(|node| node.flex_grow = 1.0), tool == pen.tool).on_click(Take::Tool(tool))
    }))
    .named(Role::Toolbar, "Tools")
}

fn figures(report: &Report, appraisal: &Appraisal) -> Element {
    let standing = match report.par.is_proven() {
        true => "proven",
        false if !appraisal.is_surveying() => "best known",
        false => "best known so far",
    };
    let unknown = if appraisal.is_surveying() { "…" } else { "not known" };
    let verdict = |run: Option<&GreedyRun>| run.map_or(unknown.into(), |run| report.verdict_on(run));
    let greedy = match (report.greedy_steps, report.gap()) {
        (Some(steps), Some((more, percent))) => format!("{steps} (+{more}, {percent}%)"),
        _ => verdict(report.greedy_runs.first()),
    };
    let reach = if report.par.has_most_documents { "in reach" } else { "found" };
    let last = match report.has_gadgets {
        true => ("Planner", verdict(report.planner_run.as_ref())),
        false => ("Keys", format!("{} deep", counted(report.key_rounds, "round"))),
    };
    let lines = [
        ("Documents", format!("{} of {} {reach}", report.par.score.documents, report.documents_drawn)),
        ("Par", format!("{}, {standing}", report.par.score.steps)),
        ("Greedy play", greedy),
        last,
    ];
    column(lines.map(|(label, value)| {
        row([text(label, 15.0, Tone::Muted), spacer(), paragraph(value, 15.0, Tone::Text).bold().shrink()])
            .gap(8.0)
            .min_height(25.0)
    }))
}

fn warnings(report: &Report, appraisal: &Appraisal, keymap: &Keymap) -> Element {
    let count = report.warnings.len();
    let warning = |index: usize| {
        let (words, is_chosen) =
            (paragraph(&report.warnings[index].message, 14.0, Tone::You), appraisal.warning == Some(index));
        framed(words.pad(4.0, 2.0), is_chosen).on_click(GoToWarning(index)).focused(is_chosen)
    };
    let all = long_list(count, appraisal.warning.unwrap_or(0), GoToWarning, |all| all.map(warning).collect());
    let label = format!("{}: next of {}", keymap.label(Command::Next, Place::Editor), counted(count, "warning"));
    let more = (count > 1).then(|| text(label, 14.0, Tone::Muted).on_click(Command::Next));
    column(more).with([list("Warnings", all)]).gap(4.0)
}

fn hints(editor: &Editor, fit: &Fit, keymap: &Keymap) -> Vec<KeyHint> {
    let hint = |command, action| KeyHint::of(keymap, command, Place::Editor, action);
    let four = |command, action| KeyHint::new(keymap.label_of_four(command, Place::Editor), action);
    let mut hints = vec![
        hint(Command::TestPlay, "test"),
        hint(Command::Save, "save"),
        hint(Command::Undo, "undo").when(editor.draft.can_undo()),
        hint(Command::Details, "details"),
        four(Command::Grow, "grow"),
        four(Command::Shrink, "cut"),
        hint(Command::ShowRoute, "route"),
    ];
    hints.extend(zoom_hints(fit, keymap, Place::Editor));
    hints.push(hint(Command::Back, "menu"));
    hints
}
