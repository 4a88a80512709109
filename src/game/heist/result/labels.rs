//! Text on the result's board: the order of pick-ups, and where steps or documents were lost.

use bevy::prelude::*;

use super::{Debrief, Select};
use crate::art::Scene;
use crate::game::board::Placement;
use crate::game::ui::{Element, Tone, row, text};
use crate::play::Verdict;
use crate::rules::{Pos, Stride, Tile};

/// More numbers than this, or on smaller tiles, would only be clutter.
const MOST_NUMBERS: usize = 40;
const MOST_BADGES: usize = 6;
const SMALLEST_TILE: f32 = 20.0;
const BADGE: Vec2 = Vec2::new(46.0, 24.0);

/// Where a route takes documents, picks and new keys, in order. Empty if there are too many to number.
pub(super) fn pickups(route: &[Stride]) -> Vec<Pos> {
    let counts = |stride: &&Stride| stride.gains();
    let places: Vec<_> = route.iter().filter(counts).map(Stride::to).collect();
    if places.len() > MOST_NUMBERS { Vec::new() } else { places }
}

pub(super) fn over_board(
    debrief: &Debrief,
    solver_pickups: &[Pos],
    verdict: &Verdict,
    scene: &Scene,
    board: Placement,
) -> Vec<Element> {
    let mut labels = Vec::new();
    // Each in the corner towards which its line is shifted.
    for (places, tone, corner) in [(&debrief.your_pickups[..], Tone::You, -0.5), (solver_pickups, Tone::Solver, 0.46)] {
        for (number, &pos) in (1..).zip(places).filter(|_| board.tile >= SMALLEST_TILE) {
            let size = (board.tile * 0.3).round().clamp(10.0, 16.0);
            let label = row([text(format!("{number}"), size, tone).bold()]).pad(3.0, 0.0).filled(Tone::Night, size);
            labels.push(centred_at(board.centre_of(pos) + corner * board.tile, label));
        }
    }
    let mut taken: Vec<Vec2> = Vec::new();
    let stretches = verdict.worst_stretches().iter().map(|stretch| Some((stretch.at, format!("+{}", stretch.lost))));
    let turns =
        verdict.leftovers().iter().map(|group| group.turn().map(|turn| (turn.at, format!("step {}", turn.step))));
    let badges = stretches.chain(turns).enumerate().filter_map(|(index, badge)| Some((index, badge?)));
    for (index, (pos, words)) in badges.take(MOST_BADGES).filter(|_| board.tile > 0.0) {
        let mut at = board.centre_of(pos);
        if scene.level().plan.tile(pos) != Tile::Floor {
            at.y -= (board.tile + BADGE.y) / 2.0;
        }
        while taken.iter().any(|&other| (other - at).abs().cmplt(BADGE).all()) {
            at.y += BADGE.y;
        }
        taken.push(at);
        let frame = if index == debrief.selected { Tone::Text } else { Tone::Night };
        let pill = row([text(words, 14.0, Tone::Night).bold()]).pad(6.0, 1.0).filled(Tone::Loss, 12.0);
        labels.push(centred_at(at, pill.bordered(frame).on_click(Select(index))));
    }
    labels
}

fn centred_at(at: Vec2, label: Element) -> Element {
    row([label]).centred().width(80.0).height(30.0).style(|node| {
        (node.position_type, node.left, node.top) = (PositionType::Absolute, px(at.x - 40.0), px(at.y - 15.0));
    })
}
