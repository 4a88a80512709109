//! Labels on the result screen's board: the order of pick-ups, and where steps or documents were lost.

use bevy::prelude::*;

use super::{ResultScreen, select};
use crate::art::Scene;
use crate::coach::Loss;
use crate::format::counted;
use crate::game::board::Placement;
use crate::game::signal::calling_with;
use crate::game::ui::widgets::pinned;
use crate::game::ui::{Element, Tone, row, text};
use crate::play::Verdict;
use crate::rules::{Pos, Tile};

const MOST_BADGES: usize = 6;
const BADGE: Vec2 = Vec2::new(46.0, 24.0);

pub(super) fn over_board(
    result: &ResultScreen,
    solver_pickups: &[Pos],
    verdict: &Verdict,
    scene: &Scene,
    board: Placement,
) -> Vec<Element> {
    let mut labels: Vec<_> =
        board.numbers(&result.your_pickups, Tone::You).chain(board.numbers(solver_pickups, Tone::Solver)).collect();
    let mut taken: Vec<Vec2> = Vec::new();
    let badges = verdict.loss_list().iter().enumerate();
    let is_shown = |&(index, _): &(usize, _)| (index < MOST_BADGES || index == result.selected) && board.tile > 0.0;
    for (index, (pos, words)) in badges.filter(is_shown).map(|(index, loss)| (index, (loss.at, amount(loss)))) {
        let mut at = board.centre_of(pos);
        // A badge that is wide, or is not on bare floor, moves to the tile's corner so as to hide less of the plan.
        if scene.level().plan.tile(pos) != Tile::Floor || words.len() > 4 {
            at = (at + Vec2::new(0.5, -0.5) * board.tile).max(BADGE / 2.0);
        }
        while taken.iter().any(|&other| (other - at).abs().cmplt(BADGE).all()) {
            at.y += BADGE.y;
        }
        taken.push(at);
        let frame = if index == result.selected { Tone::Text } else { Tone::Night };
        let pill = row([text(words, 14.0, Tone::Night).bold()]).pad(6.0, 1.0).filled(Tone::Loss, 12.0);
        labels.push(pinned(at, row([pill.bordered(frame)]).centred().on_click(calling_with(select, index))));
    }
    labels
}

/// Returns the size of a loss as text, such as "+4" for steps or "−1 document".
pub(super) fn amount(loss: &Loss) -> String {
    if loss.documents > 0 { format!("−{}", counted(loss.documents, "document")) } else { format!("+{}", loss.steps) }
}
