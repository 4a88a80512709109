//! Shows the coach's reason for a loss on the board: the marks, a label on the blamed tile, and a legend for the marks.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::art::{Line, Mark, Scene, Sprite};
use crate::coach::Reason;
use crate::game::board::Placement;
use crate::game::ui::widgets::pinned;
use crate::game::ui::{Element, Tone, icon, row, text};
use crate::rules::{Direction, Pos, Tile};

/// Half of the room that a label needs, by which it keeps clear of the board's edges.
const HALF_LABEL: Vec2 = Vec2::new(58.0, 19.0);
const MOST_COUNTS: usize = 30;
/// The sides of a tile by which a line from left to right leaves it.
const ACROSS: u8 = 0b1010;

/// Returns each kind of mark with its meaning and its tiles. Where two fall on one tile, the later kind is shown.
fn kinds(reason: &Reason) -> [(Mark, &'static str, &[Pos]); 5] {
    [
        (Mark::ExtraWalk, "extra walk", &reason.extra_walk),
        (Mark::Snag, reason.at_snags, &reason.snags),
        (Mark::Obstacle, "in the way", &reason.obstacles),
        (Mark::Fault, "the mistake", &reason.faults),
        (Mark::Lost, "lost", &reason.lost),
    ]
}

pub(super) fn marks(reason: &Reason) -> Vec<(Pos, Mark)> {
    kinds(reason).into_iter().flat_map(|(mark, _, places)| places.iter().map(move |&pos| (pos, mark))).collect()
}

/// Builds a legend of the marks that this reason uses. It also counts the lockpicks, if the reason speaks of one.
pub(super) fn legend(reason: &Reason, scene: &Scene) -> impl Iterator<Item = Element> {
    let used = kinds(reason).into_iter().filter(|(.., places)| !places.is_empty());
    let marks = used.map(|(mark, meaning, _)| (Sprite::Mark(mark), meaning.to_owned()));
    let lines =
        [(Line::FalseHope, "if you went on", &reason.false_hope), (Line::Preview, "you went on", &reason.way_on)];
    let lines = lines.into_iter().filter(|(.., way)| !way.is_empty());
    let lines = lines.map(|(line, meaning, _)| (Sprite::Line(line, ACROSS), meaning.to_owned()));
    // The count is there whether or not the door is open yet, or the legend could wrap and resize the board mid-scene.
    let picks = reason
        .sentence
        .contains(Tile::Pick.name())
        .then(|| (Sprite::of(Tile::Pick), format!("{} left", scene.state().picks())));
    let entry = |(sprite, words): (_, String)| row([icon(sprite, 22.0), text(words, 14.0, Tone::Muted)]).gap(5.0);
    marks.chain(lines).chain(picks).map(entry)
}

/// Builds a count for each tile of the extra walk that was walked several times, unless there are too many to read.
pub(super) fn repeats(reason: &Reason, board: Placement) -> Vec<Element> {
    let mut counts = BTreeMap::<Pos, usize>::new();
    reason.extra_walk.iter().for_each(|&pos| *counts.entry(pos).or_default() += 1);
    counts.retain(|pos, count| *count > 1 && !reason.faults.contains(pos));
    let count = |(pos, count): (&Pos, &usize)| {
        let label = row([text(format!("×{count}"), 12.0, Tone::Loss).bold()]).pad(3.0, 0.0).filled(Tone::Night, 7.0);
        pinned(board.centre_of(*pos) + 0.3 * board.tile, label)
    };
    counts.iter().filter(|_| counts.len() <= MOST_COUNTS && board.tile >= 30.0).map(count).collect()
}

/// Builds a label that points at the blamed tile. It has a picture of the thing there if that is hidden or gone.
pub(super) fn label(words: String, reason: &Reason, scene: &Scene, board: Placement) -> Option<Element> {
    let blamed = *reason.faults.last().or(reason.extra_walk.first()).filter(|_| board.tile > 0.0)?;
    let (state, tile) = (scene.state(), scene.level().plan.tile(blamed));
    let has_person = |pos| pos == state.at() || state.guard_at(pos).is_some();
    let is_out_of_sight = has_person(blamed) || state.has_used(blamed) && tile != Tile::Shutter;
    let is_thing = !matches!(tile, Tile::Floor | Tile::Guard) && !reason.faults.is_empty();
    let picture = (is_thing && is_out_of_sight).then(|| row([icon(Sprite::of(tile), 32.0)]).filled(Tone::Text, 6.0));

    // The label goes on the side where it hides the least that matters.
    let matters =
        |pos| has_person(pos) || [&reason.lost, &reason.obstacles, &reason.snags].iter().any(|it| it.contains(&pos));
    let hidden = |side: &Direction| {
        let beside = blamed + *side;
        let covered = [beside, beside + Direction::Left, beside + Direction::Right];
        let weight = |pos| match scene.level().plan.tile(pos) {
            _ if matters(pos) => 6,
            Tile::Wall => 0,
            Tile::Floor | Tile::Guard if !reason.extra_walk.contains(&pos) => 1,
            _ => 3,
        };
        covered.into_iter().map(weight).sum::<u32>() + weight(beside)
    };
    let is_above = [Direction::Up, Direction::Down].into_iter().min_by_key(hidden) == Some(Direction::Up);
    let at =
        board.centre_of(blamed) + if is_above { Vec2::NEG_Y } else { Vec2::Y } * (0.55 * board.tile + HALF_LABEL.y);
    let pill = row(picture).with([text(words, 14.0, Tone::Night).bold()]).gap(4.0).pad(5.0, 1.0);
    Some(pinned(at.max(HALF_LABEL), pill.filled(Tone::Loss, 9.0).bordered(Tone::Night)))
}
