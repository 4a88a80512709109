//! The legend in the editor's side panel: buttons for the tiles and the tools to draw with.

use accesskit::Role;

use crate::art::Sprite;
use crate::editing::{Pen, Tool};
use crate::game::editor::tools::LegendChoice;
use crate::game::input::{Command, Keymap, Place};
use crate::game::ui::widgets::framed;
use crate::game::ui::{Element, Tone, column, icon, row, spacer, text};
use crate::rules::Tile;

pub(super) fn tiles(pen: &Pen) -> Element {
    let brush = |tile: Tile| {
        let name = match tile {
            Tile::Document => "doc",
            Tile::Pick => "pick",
            Tile::Gate { open: true } => "open",
            _ => tile.name(),
        };
        let picture = row([icon(Sprite::of(tile), 26.0), text(tile.symbol(), 15.0, Tone::You).code()]).gap(2.0);
        let cell = column([picture, text(name, 11.0, Tone::Muted)]).centred().pad(0.0, 2.0).grow();
        framed(cell, tile == pen.brush).on_click(LegendChoice::Brush(tile)).filled(Tone::Clear, 10.0)
    };
    let others = [Tile::Floor, Tile::Wall, Tile::Document, Tile::Key(pen.letter), Tile::Door(pen.letter), Tile::Guard];
    let turn = |glyph, up, name| {
        row([text(glyph, 15.0, Tone::Text)])
            .pad(7.0, 0.0)
            .on_click(LegendChoice::NextLetter { up })
            .named(Role::Button, name)
    };
    let caption = row([
        text("Type a tile; any letter, a to z", 13.0, Tone::Muted),
        spacer(),
        turn("←", false, "Previous letter"),
        turn("→", true, "Next letter"),
    ]);
    column([
        caption,
        row(others.map(brush)).named(Role::Toolbar, "Tiles"),
        row(Tile::GADGETS.map(brush)).named(Role::Toolbar, "Gadgets"),
    ])
    .gap(2.0)
}

pub(super) fn tools(pen: &Pen, keymap: &Keymap) -> Element {
    let label = |command| keymap.label(command, Place::Editor);
    let all = [
        (Tool::Pen, "Paint", format!("{}+move", label(Command::Modifier))),
        (Tool::Line, "Line", label(Command::Line)),
        (Tool::Rectangle, "Box", label(Command::Rectangle)),
        (Tool::Fill, "Fill", label(Command::Fill)),
        (Tool::Select, "Select", label(Command::Select)),
    ];
    row(all.map(|(tool, name, key)| {
        let cell = column([text(name, 14.0, Tone::Text).bold(), text(key, 11.0, Tone::Muted)]).centred().pad(3.0, 2.0);
        framed(cell.style(|node| node.flex_grow = 1.0), tool == pen.tool).on_click(LegendChoice::Tool(tool))
    }))
    .wrapping()
    .named(Role::Toolbar, "Tools")
}
