//! Labels on the result screen's board: the order of pick-ups, or the size of the selected loss.

use super::reenactment::Reenactment;
use super::{ResultScreen, ReviewItem, Telling, Watching};
use crate::art::Scene;
use crate::coach::Loss;
use crate::format::counted;
use crate::game::board::Placement;
use crate::game::heist::blame;
use crate::game::ui::{Element, Tone};
use crate::play::Verdict;

pub(super) fn over_board(
    (result, watching, show): (&ResultScreen, Option<&Watching>, &Reenactment),
    verdict: &Verdict,
    scene: &Scene,
    board: Placement,
) -> Vec<Element> {
    let yours = board.numbers(&result.your_pickups, Tone::You);
    match (watching, result.point(verdict)) {
        (Some(watching), _) => yours.chain(board.numbers(&watching.pickups, Tone::Solver)).collect(),
        (None, Some(ReviewItem::Loss(loss))) if result.telling == Telling::Consequence => {
            let words = if loss.steps > 0 { amount(loss) } else { format!("step {}", loss.step) };
            let mut labels = board.arrows(show.yours_so_far(), Tone::You);
            labels.extend(blame::repeats(&loss.reason, board).into_iter().filter(|_| show.is_over()));
            labels.extend(blame::label(words, &loss.reason, scene, board));
            labels
        }
        (None, Some(ReviewItem::Loss(_))) => Vec::new(),
        (None, _) => yours.collect(),
    }
}

/// Returns the size of a loss as text, such as "+4 steps" or "−1 document".
pub(super) fn amount(loss: &Loss) -> String {
    match loss.documents {
        0 => format!("+{}", counted(loss.steps, "step")),
        documents => format!("−{}", counted(documents, "document")),
    }
}
