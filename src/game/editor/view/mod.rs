//! The editor's view: the heading, status line, side panel and key hints around the board.

mod findings;
mod legend;

use bevy::prelude::*;

use super::Editor;
use super::mode::Mode;
use super::report::DraftAnalysis;
use super::staging::Staged;
use super::suggestions::Preview;
use crate::editing::{Pen, Tool};
use crate::format::abridged;
use crate::game::board::{BoardArea, Fit, pickups};
use crate::game::frame::Frame;
use crate::game::input::{Command, Keymap, Place};
use crate::game::screen::Shown;
use crate::game::ui::key_hints::{KeyHint, key_hints};
use crate::game::ui::widgets::{beside_panel, header, heading, panel, rule};
use crate::game::ui::{Tone, View, WindowMetrics, board, column, paragraph, row, scrolling};
use crate::play::FAULT;
use crate::rules::Level;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, view.in_set(Frame::View));
}

fn view(
    screen: Shown<(&Editor, &Pen, &DraftAnalysis, &Staged, &mut View)>,
    mode: Option<Shown<(&Mode, Option<&Preview>)>>,
    fit: Shown<&Fit>,
    area: Res<BoardArea>,
    metrics: Res<WindowMetrics>,
    keymap: Res<Keymap>,
) {
    let (editor, pen, analysis, staged, mut view) = screen.into_inner();
    let (level, placement, stops) = (editor.draft.level(), fit.within(&area, &metrics), pickups(&staged.route));
    let status = mode.as_ref().map_or_else(|| status(level, pen, &keymap), |mode| mode.0.status.clone());
    let status =
        paragraph(status, 14.0, if mode.is_some() { Tone::Solver } else { Tone::Muted }).centred_lines().grow();
    let labelled =
        board().with(placement.arrows(&staged.route, Tone::Solver)).with(placement.numbers(&stops, Tone::Solver));
    let left = column([
        header([heading(&caption(editor), &level.name).on_click(Command::Details).grow()]),
        row([labelled]).grow().pad(12.0, 0.0),
        row([status]).min_height(38.0).pad(12.0, 0.0),
    ]);
    let shown = mode.as_ref().and_then(|mode| Some(mode.1?.number));
    let report = analysis.report.iter().flat_map(|report| {
        let suggestions = findings::suggestions(analysis.suggestions_for(level), shown, analysis, &keymap);
        [findings::figures(report, analysis), findings::warnings(report, analysis, &keymap), rule(), suggestions]
    });
    let fault = analysis.has_failed().then(|| paragraph(FAULT, 14.0, Tone::Loss));
    let legend = [legend::tiles(pen), legend::tools(pen, &keymap), rule()];
    let side = panel([scrolling(legend).with(fault).with(report).gap(6.0)]);
    let bar = key_hints(hints(editor, &keymap)).hidden(mode.is_some());
    view.set_if_neq(View::of(column([beside_panel(left, side.pad(14.0, 12.0), 330.0, &metrics), bar])));
}

fn caption(editor: &Editor) -> String {
    let state = match (editor.is_file_ahead, editor.is_unsaved(), editor.file.exists()) {
        (true, ..) => "changed on disk",
        (_, true, _) => "unsaved changes",
        _ if editor.file.is_received() => "remix, saves as a copy",
        (_, _, true) => "saved",
        _ => "new",
    };
    let file = editor.file.path().file_name().unwrap_or_default().to_string_lossy();
    match editor.file.place() {
        Some((pack_info, number)) => {
            let chapter =
                if pack_info.chapter.is_empty() { String::new() } else { abridged(&pack_info.chapter, 18) + " · " };
            format!("{state} · {} · {chapter}level {number}", abridged(&file, 20))
        }
        None => format!("{state} · {}", abridged(&file, 50)),
    }
}

fn status(level: &Level, pen: &Pen, keymap: &Keymap) -> String {
    let [back, confirm, copy, cut] = [Command::Back, Command::Confirm, Command::Copy, Command::Cut]
        .map(|command| keymap.label(command, Place::Editor));
    let held = if level.keys.is_empty() { String::new() } else { format!(" · keys held: {}", level.keys) };
    match (pen.tool, pen.anchor) {
        (Tool::Pen, _) => {
            let (width, height, theme) = (level.plan.width(), level.plan.height(), level.theme.name());
            let resizing = match keymap.is_touch {
                true => "tap the street to grow, and cut from Commands",
                false => "click the street to grow, right-click to cut",
            };
            format!("{width} × {height} · {theme} · at {}{held} · {resizing}", pen.cursor)
        }
        (Tool::Fill, _) if keymap.is_touch => "Tap the area to fill.".into(),
        (Tool::Select, Some(_)) if keymap.is_touch => {
            "Drag the selection to move it. Commands has copy and cut.".into()
        }
        _ if keymap.is_touch => "Drag on the plan. Tap Paint to put the tool down.".into(),
        (Tool::Fill, _) => format!("Type the tile to fill with, or click. {back} puts the tool down."),
        (Tool::Select, Some(_)) => {
            format!("Arrows select. {confirm} or a drag moves it, {copy} copies, {cut} cuts, a tile fills.")
        }
        (Tool::Select, None) => format!("Drag on the plan to select. {back} puts the tool down."),
        (_, Some(_)) => format!("Move to the other end, then type the tile. {back} cancels."),
        (_, None) => format!("Drag on the plan to draw. {back} puts the tool down."),
    }
}

/// The keyboard has the other commands in its list, but a finger needs them as buttons.
fn hints(editor: &Editor, keymap: &Keymap) -> [KeyHint; 11] {
    let hint = |command, action| KeyHint::of(keymap, command, Place::Editor, action);
    [
        hint(Command::Commands, "commands"),
        hint(Command::TestPlay, "test"),
        hint(Command::Save, "save"),
        hint(Command::Undo, "undo").when(editor.draft.can_undo()).for_touch(),
        hint(Command::Details, "details").for_touch(),
        hint(Command::ShowRoute, "route").for_touch(),
        hint(Command::Theme, "theme").for_touch(),
        hint(Command::Prop, "prop").for_touch(),
        hint(Command::Pack, "pack").for_touch(),
        hint(Command::CopyLink, "link").for_touch(),
        hint(Command::Back, "menu"),
    ]
}
