//! Shows the coach's reason for a loss on the board: the marks, a label on the blamed tile, and a legend for the marks.

use bevy::prelude::*;

use crate::art::{Mark, Scene, Sprite};
use crate::coach::Reason;
use crate::game::board::Placement;
use crate::game::ui::widgets::pinned;
use crate::game::ui::{Element, Tone, icon, row, text};
use crate::rules::{Direction, Pos, Tile};

/// Half of the room that a label needs, by which it keeps clear of the board's edges.
const HALF_LABEL: Vec2 = Vec2::new(54.0, 15.0);

/// Returns each kind of mark with its meaning and its tiles. Where two fall on one tile, the later kind is shown.
fn kinds(reason: &Reason) -> [(Mark, &'static str, &[Pos]); 4] {
    [
        (Mark::ExtraWalk, "extra walk", &reason.extra_walk),
        (Mark::Obstacle, "in the way", &reason.obstacles),
        (Mark::Fault, "the mistake", &reason.faults),
        (Mark::Lost, "lost", &reason.lost),
    ]
}

pub(super) fn marks(reason: &Reason) -> Vec<(Pos, Mark)> {
    kinds(reason).into_iter().flat_map(|(mark, _, places)| places.iter().map(move |&pos| (pos, mark))).collect()
}

/// Builds a legend of the marks that this reason uses.
pub(super) fn legend(reason: &Reason) -> impl Iterator<Item = Element> {
    let used = kinds(reason).into_iter().filter(|(.., places)| !places.is_empty());
    used.map(|(mark, meaning, _)| row([icon(Sprite::Mark(mark), 22.0), text(meaning, 14.0, Tone::Muted)]).gap(5.0))
}

/// Builds a label that points at the blamed tile. It has a picture of the thing there if that is hidden or gone.
pub(super) fn label(words: String, reason: &Reason, scene: &Scene, board: Placement) -> Option<Element> {
    let blamed = *reason.faults.last().or(reason.extra_walk.first()).filter(|_| board.tile > 0.0)?;
    let (state, tile) = (scene.state(), scene.level().plan.tile(blamed));
    let has_person = |pos| pos == state.at() || state.guard_at(pos).is_some();
    let is_out_of_sight = has_person(blamed) || state.has_used(blamed) && tile != Tile::Shutter;
    let is_thing = !matches!(tile, Tile::Floor | Tile::Guard) && !reason.faults.is_empty();
    let picture = (is_thing && is_out_of_sight).then(|| row([icon(Sprite::of(tile), 24.0)]).filled(Tone::Text, 6.0));

    // The label goes on the side where it hides the least that matters.
    let matters = |pos| has_person(pos) || reason.lost.contains(&pos) || reason.obstacles.contains(&pos);
    let hidden = |side: &Direction| {
        let beside = blamed + *side;
        let covered = [beside, beside + Direction::Left, beside + Direction::Right];
        let weight = |pos| if matters(pos) { 4 } else { u32::from(scene.level().plan.tile(pos) != Tile::Wall) };
        covered.into_iter().map(weight).sum::<u32>() + weight(beside)
    };
    let is_above = [Direction::Up, Direction::Down].into_iter().min_by_key(hidden) == Some(Direction::Up);
    let at = board.centre_of(blamed) + if is_above { Vec2::NEG_Y } else { Vec2::Y } * (0.6 * board.tile + HALF_LABEL.y);
    let pill = row(picture).with([text(words, 14.0, Tone::Night).bold()]).gap(4.0).pad(5.0, 1.0);
    Some(pinned(at.max(HALF_LABEL), pill.filled(Tone::Loss, 9.0).bordered(Tone::Night)))
}
