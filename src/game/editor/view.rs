//! What surrounds the board in the editor: the legend, the tools and the report.

use bevy::prelude::*;

use super::Editor;
use super::tools::{FIRST_BRUSH, LETTER_DIAL, Tool};
use crate::art::Sprite;
use crate::design::Report;
use crate::format::counted;
use crate::game::input::{Command, Input, Place};
use crate::game::screens::Context;
use crate::game::ui::widgets::{
    KeyHint, choice, header, heading, key_hints, key_hints_height, lines_of, panel, rule, zoom_hints,
};
use crate::game::ui::{Element, Tone, board, column, icon, paragraph, row, spacer, text};
use crate::rules::Tile;

/// Of the panel's contents.
const WIDTH: f32 = 270.0;
/// What the legend, the tools and the figures take of the panel's height.
const FIXED_HEIGHT: f32 = 318.0;

pub(super) fn view(editor: &Editor, context: &Context) -> Element {
    let file = editor.document.path().file_name().unwrap_or_default().to_string_lossy();
    let state = match (editor.is_unsaved(), editor.document.exists()) {
        (true, _) => "unsaved changes",
        (false, true) => "saved",
        (false, false) => "new",
    };
    let title = heading(&format!("{state} · {file}"), &editor.draft.level().name, context.canvas.x - WIDTH - 110.0);
    let left = column([
        header([title.on_click(Command::Details)]),
        row([board()]).grow().pad(12.0, 0.0),
        row([paragraph(status(editor, context), 14.0, Tone::Muted).centred_lines().grow()]).height(38.0).pad(12.0, 0.0),
    ]);
    let room = context.canvas.y - key_hints_height(context) - 16.0 - FIXED_HEIGHT;
    let report =
        editor.report.as_ref().map(|report| [figures(report, editor), warnings(report, editor, room, context)]);
    let tools =
        panel([legend(editor), tools(editor, context), rule()]).with(report.into_iter().flatten()).pad(16.0, 14.0);
    let right = column([tools.grow()]).width(WIDTH + 48.0).style(|node| {
        node.padding = UiRect { top: px(16), right: px(16), ..default() };
    });
    column([row([left.grow(), right]).stretch_children().grow(), key_hints(context, hints(context))])
}

fn status(editor: &Editor, context: &Context) -> String {
    let (level, back) = (editor.draft.level(), context.keymap.label(Command::Back, Place::Editor));
    let held = if level.keys.is_empty() { String::new() } else { format!(" · keys held: {}", level.keys) };
    match (editor.tool, editor.anchor) {
        (Tool::Pen, _) => {
            let (size, at) = ((level.plan.width(), level.plan.height()), editor.cursor);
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

fn legend(editor: &Editor) -> Element {
    let brushes = editor.brushes().into_iter().enumerate().map(|(index, tile)| {
        let (sprite, name) = match tile {
            Tile::Floor => (Sprite::Floor { light: true }, "floor"),
            Tile::Wall => (Sprite::Wall(0), "wall"),
            Tile::Document => (Sprite::Document { taken: false }, "doc"),
            Tile::Key(letter) => (Sprite::Key { letter, taken: false }, "key"),
            Tile::Door(letter) => (Sprite::Door { letter, open: false }, "door"),
        };
        let symbol = text(tile.symbol(), 17.0, Tone::You).code();
        let cell = column([icon(sprite, 32.0), symbol, text(name, 12.0, Tone::Muted)]).centred().pad(0.0, 4.0).grow();
        let cell = choice(cell, tile == editor.brush).on_click(Input::Choose(FIRST_BRUSH + index));
        cell.filled(Tone::Clear, 10.0)
    });
    let turn = |glyph, up| row([text(glyph, 15.0, Tone::Text)]).pad(7.0, 0.0).on_click(Input::Adjust(LETTER_DIAL, up));
    let caption =
        row([text("Type a tile; any letter, a to z", 13.0, Tone::Muted), spacer(), turn("←", false), turn("→", true)]);
    column([caption, row(brushes)]).gap(4.0)
}

fn tools(editor: &Editor, context: &Context) -> Element {
    let label = |command| context.keymap.label(command, Place::Editor);
    let all = [
        (Tool::Pen, "Paint", format!("{}+move", label(Command::Modifier))),
        (Tool::Line, "Line", label(Command::Line)),
        (Tool::Rectangle, "Box", label(Command::Rectangle)),
        (Tool::Fill, "Fill", label(Command::Fill)),
    ];
    row(all.map(|(tool, name, key)| {
        let cell = column([text(name, 15.0, Tone::Text).bold(), text(key, 12.0, Tone::Muted)]).centred().pad(6.0, 4.0);
        choice(cell.style(|node| node.flex_grow = 1.0), tool == editor.tool).on_click(Input::Choose(tool as usize))
    }))
}

fn figures(report: &Report, editor: &Editor) -> Element {
    let standing = match report.par.is_proven() {
        true => "proven",
        false if !editor.is_surveying() => "best known",
        false => "best known so far",
    };
    let greedy = match (report.greedy_steps, report.gap()) {
        (Some(steps), Some((more, percent))) => format!("{steps} (+{more}, {percent}%)"),
        _ => "…".into(),
    };
    let lines = [
        ("Documents", format!("{} of {} in reach", report.par.score.documents, report.documents_drawn)),
        ("Par", format!("{}, {standing}", report.par.score.steps)),
        ("Greedy play", greedy),
        ("Keys", format!("{} deep", counted(report.key_rounds, "round"))),
    ];
    column(lines.map(|(label, value)| {
        row([text(label, 15.0, Tone::Muted), spacer(), text(value, 15.0, Tone::Text).bold()]).height(25.0)
    }))
}

/// As many as fit in `room`, from the one last gone to.
fn warnings(report: &Report, editor: &Editor, room: f32, context: &Context) -> Element {
    let all: Vec<_> =
        report.warnings.iter().cycle().skip(editor.warning.unwrap_or(0)).take(report.warnings.len()).collect();
    let mut left = room;
    let fitting = all.iter().take_while(|warning| {
        left -= 6.0 + 17.0 * lines_of(&warning.message, 14.0, WIDTH);
        left >= 0.0
    });
    let shown = fitting.count().max(1).min(all.len());
    let label =
        format!("{}: next of {}", context.keymap.label(Command::Next, Place::Editor), counted(all.len(), "warning"));
    let more = (all.len() > 1).then(|| text(label, 14.0, Tone::Muted).on_click(Command::Next));
    column(all[..shown].iter().map(|warning| paragraph(&warning.message, 14.0, Tone::You))).with(more).gap(6.0)
}

fn hints(context: &Context) -> Vec<KeyHint> {
    let hint = |command, action| KeyHint::of(context, command, Place::Editor, action);
    let four = |command, action| KeyHint::new(context.keymap.label_of_four(command, Place::Editor), action);
    let mut hints = vec![
        hint(Command::TestPlay, "test"),
        hint(Command::Save, "save"),
        hint(Command::Undo, "undo"),
        hint(Command::Details, "details"),
        four(Command::Grow, "grow"),
        four(Command::Shrink, "cut"),
        hint(Command::ShowRoute, "route"),
    ];
    hints.extend(zoom_hints(context, Place::Editor));
    hints.push(hint(Command::Back, "menu"));
    hints
}
