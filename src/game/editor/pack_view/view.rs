//! The pack view's page: the curve, the shelves, and a panel that tells of what is in focus and lists the commands.

use bevy::prelude::*;

use super::state::{Card, PackView};
use super::{curve, shelves};
use crate::format::outline::Chapter;
use crate::format::{Story, abridged, counted, one_line};
use crate::game::input::{Command, Keymap, Place};
use crate::game::screen::Shown;
use crate::game::ui::key_hints::{KeyHint, key_hints};
use crate::game::ui::widgets::{header, heading, panel, rule};
use crate::game::ui::{Element, Tone, View, WindowMetrics, column, paragraph, row, scrolling, text};

const SIZE: f32 = 14.0;
const MOST_LINES: usize = 12;

pub(super) fn view(screen: Shown<(&PackView, &mut View)>, keymap: Res<Keymap>, metrics: Res<WindowMetrics>) {
    let (pack, mut view) = screen.into_inner();
    let file = pack.draft.path().file_name().unwrap_or_default().to_string_lossy();
    let name = pack.draft.outline().cover.as_ref().map_or(&*file, |cover| &cover.name);
    let caption = format!("saved · {} · {}", abridged(&file, 30), counted(pack.cards.len(), "level"));
    let curve = curve::view(pack, if metrics.is_short() { 34.0 } else { 64.0 });
    let left = panel([curve, rule(), shelves::view(pack, &metrics).grow()]).pad(14.0, 10.0).grow();
    let words = match pack.card() {
        Some(card) => of_level(card),
        None => of_chapter(&pack.draft.outline().chapters[pack.draft.spot().chapter]),
    };
    let right = panel([scrolling([commands(pack, &keymap), rule()]).with(words).gap(5.0)]).pad(14.0, 10.0);
    let body =
        row([left, right.style(|node| node.width = percent(29))]).stretch_children().gap(10.0).grow().pad(12.0, 0.0);
    let hint = |command, action| KeyHint::of(&keymap, command, Place::Editor, action);
    let hints = [
        hint(Command::Details, "edit its words"),
        hint(Command::TestPlay, "play from here"),
        hint(Command::Undo, "undo").when(pack.draft.can_undo()),
        hint(Command::Back, "back to the editor"),
    ];
    view.set_if_neq(View::of(column([header([heading(&caption, name).grow()]), body, key_hints(hints)])));
}

fn commands(pack: &PackView, keymap: &Keymap) -> Element {
    let label = |command| keymap.label(command, Place::Editor);
    let nudge = |later| format!("{}+{}", label(Command::Modifier), if later { "→" } else { "←" });
    let path = pack.card().map(|card| if card.is_side_job { "put it on the main path" } else { "make it a side job" });
    let all = [
        pack.card().map(|_| (Command::Confirm, "edit its plan")),
        Some((Command::Reorder { later: false }, "move it earlier, or drag it")),
        Some((Command::Reorder { later: true }, "move it later")),
        Some((Command::Copy, "copy it")),
        Some((Command::Erase, "delete it")),
        path.map(|words| (Command::SideJob, words)),
        Some((Command::SortByBits, "sort the chapter by bits")),
        Some((Command::New, "new level or chapter")),
    ];
    column(all.into_iter().flatten().map(|(command, words)| {
        let key = if let Command::Reorder { later } = command { nudge(later) } else { label(command) };
        let key = row([text(key, 13.0, Tone::You).bold()]).style(|node| node.min_width = px(58));
        row([key.if_touch(false), paragraph(words, SIZE, Tone::Text).grow()]).gap(6.0).pad(0.0, 1.0).on_click(command)
    }))
}

/// Builds a label with its lines of the designer's text. A click on it opens the form that edits them.
fn words<'a>(label: &str, lines: impl IntoIterator<Item = &'a String>) -> Element {
    let lines = Vec::from_iter(lines.into_iter().filter(|line| !line.trim().is_empty()));
    let shown =
        lines.iter().take(MOST_LINES).map(|line| paragraph(one_line(line, Story::LONGEST_TEXT), SIZE, Tone::Text));
    let note = match lines.len() {
        0 => Some("none yet".into()),
        count => (count > MOST_LINES).then(|| format!("and {} more", count - MOST_LINES)),
    };
    let label = paragraph(label.to_uppercase(), 11.0, Tone::Muted).bold();
    column([label])
        .with(shown)
        .with(note.map(|note| paragraph(note, SIZE, Tone::Dimmed)))
        .gap(2.0)
        .on_click(Command::Details)
}

fn of_level(card: &Card) -> Vec<Element> {
    let Card { level, placing, .. } = card;
    let mut lines = vec![
        paragraph(abridged(&card.name, 60), 18.0, Tone::You).bold().on_click(Command::Details),
        paragraph(shelves::figures(card), SIZE, Tone::Muted),
    ];
    let new = Some(placing.new_tiles.join(", ")).filter(|tiles| !tiles.is_empty());
    lines.extend(new.map(|tiles| paragraph(format!("Brings in: {tiles}"), SIZE, Tone::Solver)));
    lines.extend(placing.warnings.iter().map(|warning| paragraph(&warning.message, SIZE, Tone::Loss)));
    lines.extend([words("Brief", [&level.brief]), words("Loot", &level.loot), words("Hints", &level.hints)]);
    lines
}

fn of_chapter(chapter: &Chapter) -> Vec<Element> {
    vec![
        words("Chapter", [&chapter.name]),
        words("Opening", [&chapter.story.opening]),
        words("Closing", [&chapter.story.closing]),
    ]
}
