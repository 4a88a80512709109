//! Lays the pack out as shelves: a heading for each chapter, and under it the cards of its levels in rows.

use accesskit::Role;
use bevy::prelude::*;

use super::changes::{drag_over, grab};
use super::state::{Card, PackView};
use crate::editing::Spot;
use crate::format::outline::Outline;
use crate::format::{abridged, counted};
use crate::game::signal::calling_with;
use crate::game::ui::{Element, Tone, WindowMetrics, column, paragraph, row, scrolling, spacer, text, thumbnail};
use crate::rules::Direction;

/// Only this many shelves round the focus have nodes, which keeps every frame quick in a pack of any size.
const MOST_SHELVES: usize = 40;

pub(super) fn columns(metrics: &WindowMetrics) -> usize {
    ((metrics.pixels.x / metrics.unit * 0.68 / 140.0) as usize).clamp(2, 8)
}

/// Lists the spots of each shelf. A chapter's heading has a shelf to itself.
fn shelves(pack: &Outline, columns: usize) -> Vec<Vec<Spot>> {
    let shelf_of = |spot: &Spot| (spot.chapter, spot.level.map(|level| level / columns));
    Vec::from_iter(Spot::all(pack)).chunk_by(|a, b| shelf_of(a) == shelf_of(b)).map(<[_]>::to_vec).collect()
}

/// Returns the spot that an arrow key leads to.
pub(super) fn beside(pack: &Outline, from: Spot, way: Direction, columns: usize) -> Spot {
    let shelves = shelves(pack, columns);
    let here = shelves.iter().position(|shelf| shelf.contains(&from)).unwrap_or(0);
    let on_shelf = |shelf: &Vec<Spot>| shelf[(from.level.unwrap_or(0) % columns).min(shelf.len() - 1)];
    let spot = match way {
        Direction::Left => Spot::all(pack).take_while(|&spot| spot < from).last(),
        Direction::Right => Spot::all(pack).find(|&spot| spot > from),
        Direction::Up => shelves[..here].last().map(on_shelf),
        Direction::Down => shelves.get(here + 1).map(on_shelf),
    };
    spot.unwrap_or(from)
}

pub(super) fn view(view: &PackView, metrics: &WindowMetrics) -> Element {
    let (columns, focus) = (columns(metrics), view.draft.spot());
    let all = shelves(view.draft.outline(), columns);
    let first = all.iter().position(|shelf| shelf.contains(&focus)).unwrap_or(0) / MOST_SHELVES * MOST_SHELVES;
    let shelf = |spots: &Vec<Spot>| match spots[0].level {
        None => heading(view, spots[0]),
        Some(level) => {
            let cards =
                spots.iter().zip(&view.cards_of(spots[0].chapter)[level..]).map(|(&spot, it)| card(view, spot, it));
            row(cards.chain(std::iter::repeat_with(spacer)).take(columns).map(|it| column([it]).grow()))
                .stretch_children()
                .gap(6.0)
        }
    };
    let more = |words: &str, spot: Spot| held(view, spot, row([text(words, 14.0, Tone::Text)]).pad(10.0, 6.0));
    let earlier = all[..first].last().map(|shelf| more("Earlier levels", shelf[0]));
    let later = all.get(first + MOST_SHELVES).map(|shelf| more("Later levels", shelf[0]));
    scrolling(earlier)
        .with(all[first..].iter().take(MOST_SHELVES).map(shelf))
        .with(later)
        .gap(6.0)
        .named(Role::List, "The pack")
}

/// Makes an element stand for a spot, which can be chosen, dragged and dropped on.
fn held(view: &PackView, spot: Spot, element: Element) -> Element {
    let has_focus = spot == view.draft.spot();
    let (fill, border) = match view.drag {
        _ if has_focus => (Tone::Raised, Tone::You),
        Some(over) if over == spot => (Tone::Edge, Tone::Solver),
        _ if spot.level.is_some() => (Tone::Night, Tone::Night),
        _ => (Tone::Clear, Tone::Clear),
    };
    let element = element.filled(fill, 8.0).bordered(border).on_click(calling_with(grab, spot));
    element.on_hover(calling_with(drag_over, spot)).focused(has_focus)
}

fn heading(view: &PackView, spot: Spot) -> Element {
    let chapter = &view.draft.outline().chapters[spot.chapter];
    let name =
        if chapter.name.trim().is_empty() { "A chapter without a name".into() } else { abridged(&chapter.name, 50) };
    let count = text(counted(chapter.sheets.len(), "level"), 13.0, Tone::Muted);
    held(view, spot, row([paragraph(name, 17.0, Tone::Text).bold().grow(), count]).gap(8.0).pad(8.0, 3.0))
}

fn card(view: &PackView, spot: Spot, card: &Card) -> Element {
    let number = spot.index(view.draft.outline()) + 1;
    let centred = |words: String, size, tone| paragraph(words, size, tone).centred_lines();
    let notes = [card.is_side_job.then_some("side job"), (!card.placing.warnings.is_empty()).then_some("warning")];
    let tone = if card.placing.warnings.is_empty() { Tone::Solver } else { Tone::Loss };
    let lines = [
        row([thumbnail(card.level.clone())]).height(66.0),
        centred(format!("{number}. {}", abridged(&card.name, 26)), 13.0, Tone::Text).bold(),
        centred(figures(card), 12.0, Tone::Muted),
        centred(Vec::from_iter(notes.into_iter().flatten()).join(" · "), 12.0, tone),
    ];
    held(view, spot, column(lines).gap(1.0).pad(4.0, 4.0).style(|node| node.flex_grow = 1.0))
}

pub(super) fn figures(card: &Card) -> String {
    let Some(figures) = card.figures else { return "…".into() };
    let par = format!("{} {}", if figures.is_proven { "par" } else { "best known" }, figures.par.steps);
    figures.bits.map_or(par.clone(), |bits| format!("{par} · {bits} bits"))
}
