//! Labels on the result screen's board: the order of pick-ups, or the size of the selected loss.

use bevy::prelude::*;

use super::{ResultScreen, ReviewItem, Telling, Watching};
use crate::coach::Loss;
use crate::format::counted;
use crate::game::board::Placement;
use crate::game::ui::widgets::pinned;
use crate::game::ui::{Element, Tone, row, text};
use crate::play::Verdict;
use crate::rules::{Direction, Pos};

/// Half of the room that a badge needs, by which it keeps clear of the board's edges.
const HALF_BADGE: Vec2 = Vec2::new(24.0, 12.0);

pub(super) fn over_board(
    result: &ResultScreen,
    watching: Option<&Watching>,
    verdict: &Verdict,
    thief: Pos,
    board: Placement,
) -> Vec<Element> {
    let yours = board.numbers(&result.your_pickups, Tone::You);
    match (watching, result.point(verdict)) {
        (Some(watching), _) => yours.chain(board.numbers(&watching.pickups, Tone::Solver)).collect(),
        // A lost document is struck through on the board, and needs no badge.
        (None, Some(ReviewItem::Loss(loss))) => {
            let has_badge = loss.steps > 0 && result.telling == Telling::Consequence && board.tile > 0.0;
            Vec::from_iter(has_badge.then(|| badge(loss, thief, board)))
        }
        (None, _) => yours.collect(),
    }
}

/// Builds the badge for the tile that a loss blames. It goes above that tile, or below if it would cover the thief.
fn badge(loss: &Loss, thief: Pos, board: Placement) -> Element {
    let blamed = loss.reason.faults.last().copied().unwrap_or(loss.at);
    let side = if thief == blamed + Direction::Up { Vec2::Y } else { Vec2::NEG_Y };
    let at = board.centre_of(blamed) + side * (0.66 * board.tile + HALF_BADGE.y);
    let pill = row([text(amount(loss), 14.0, Tone::Night).bold()]).pad(6.0, 1.0).filled(Tone::Loss, 12.0);
    pinned(at.max(HALF_BADGE), pill.bordered(Tone::Night))
}

/// Returns the size of a loss as text, such as "+4" for steps or "−1 document".
pub(super) fn amount(loss: &Loss) -> String {
    if loss.documents > 0 { format!("−{}", counted(loss.documents, "document")) } else { format!("+{}", loss.steps) }
}
