//! The caption under the result screen's board: one sentence on the selected loss, and what can be done about it.

use accesskit::Role;
use bevy::prelude::*;

use super::{ResultScreen, ReviewItem, Telling};
use crate::art::Scene;
use crate::coach::Loss;
use crate::format::counted;
use crate::game::heist::blame;
use crate::game::input::{Command, Keymap, Place};
use crate::game::ui::key_hints::KeyHint;
use crate::game::ui::widgets::SIDE_MARGIN;
use crate::game::ui::{Element, Tone, WindowMetrics, column, paragraph, row, text};
use crate::play::{Par, Verdict};

/// Builds the caption, or returns `None` if there is no move to play on from.
pub(super) fn caption(
    result: &ResultScreen,
    verdict: &Verdict,
    (par, scene): (&Par, &Scene),
    keymap: &Keymap,
    metrics: &WindowMetrics,
) -> Option<Element> {
    result.turning_point(verdict)?;
    let loss = if let Some(ReviewItem::Loss(loss)) = result.point(verdict) { Some(loss) } else { None };
    let sentence = loss.map(|loss| {
        let (words, tone) = match result.telling {
            Telling::Consequence => (&loss.reason.sentence, Tone::Text),
            Telling::Advice | Telling::BetterWay => (&loss.advice.sentence, Tone::Solver),
        };
        let size = if metrics.is_compact() { 16.0 } else { 20.0 };
        paragraph(words, size, tone).bold().centred_lines().named(Role::Status, words)
    });
    let play_on = if keymap.is_touch { "play on" } else { "go back and play on" };
    let next_telling = &["advice", "show me", "what happened"];
    let more =
        loss.map(|_| KeyHint::changing(keymap, Command::Hint, Place::Play, next_telling, result.telling as usize));
    let hints = [KeyHint::of(keymap, Command::Resume, Place::Play, play_on)].into_iter().chain(more);
    let notes = loss.filter(|_| !metrics.has_rail()).map(|loss| {
        let legend = blame::legend(&loss.reason, scene).filter(|_| result.telling == Telling::Consequence);
        let prospect = (!metrics.is_compact()).then(|| text(prospect(loss, par), 14.0, Tone::Muted));
        row(legend).with(prospect).centred().wrapping().min_height(24.0).style(|node| node.column_gap = px(16))
    });
    let buttons = row(hints.flat_map(KeyHint::views)).centred().wrapping().gap(14.0).min_height(34.0);
    let caption = column(sentence).with(notes).with([buttons]).gap(2.0);
    Some(caption.style(|node| node.padding = UiRect::axes(SIDE_MARGIN, px(3))))
}

fn prospect(loss: &Loss, par: &Par) -> String {
    match loss.still_possible.zip(par.solution().map(|par| par.score)) {
        Some((best, _)) if loss.steps > 0 => {
            format!("Your best possible went from {} to {} steps.", best.steps, best.steps + loss.steps)
        }
        Some((best, par)) if best == par => "Until this move, par could still be made.".into(),
        Some((best, par)) if best.documents == par.documents => "Until this move, no document was lost.".into(),
        Some((best, par)) => {
            format!("Until this move, {} of the {} documents could be had.", best.documents, par.documents)
        }
        None => format!("A shorter way saves {}.", counted(loss.steps, "step")),
    }
}
