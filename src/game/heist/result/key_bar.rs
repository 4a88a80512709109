//! Chooses the few key hints at the foot of the result screen. The rest are in the menu and in the help.

use super::{RouteOwner, Watching};
use crate::game::heist::onward::NextAction;
use crate::game::input::{Command, Keymap, Place};
use crate::game::ui::key_hints::{KeyHint, MOST_HINTS};
use crate::play::Beginning;
use crate::rules::Direction;

/// Returns the hints while a route is being replayed.
pub(super) fn for_replay(Watching { whose, replay, .. }: &Watching, keymap: &Keymap) -> Vec<KeyHint> {
    let hint = |command, action| KeyHint::of(keymap, command, Place::Play, action);
    let pair = |ways: [Direction; 2], action| {
        KeyHint::new(ways.map(|way| keymap.label(Command::Move(way), Place::Play)).join(" "), action)
    };
    let watch = if *whose == RouteOwner::Solver { Command::Watch } else { Command::WatchSender };
    let (first, second) = match replay.is_whole() {
        true => (
            KeyHint::changing(keymap, watch, Place::Play, &["play", "pause"], replay.is_playing().into()),
            pair([Direction::Up, Direction::Down], "speed"),
        ),
        false => (hint(Command::NextLeg, "a little more"), hint(watch, "all of it")),
    };
    vec![first, second, pair([Direction::Left, Direction::Right], "step"), hint(Command::Back, "hide route")]
}

pub(super) struct Choices {
    pub next: NextAction,
    pub beginning: Beginning,
    pub has_rival: bool,
    /// Whether there is a caption under the board. It has hints of its own, so fewer are shown here.
    pub has_caption: bool,
}

/// Returns the hints while the review is shown, the most useful first.
pub(super) fn for_review(choices: Choices, keymap: &Keymap) -> Vec<KeyHint> {
    let hint = |command, action| KeyHint::of(keymap, command, Place::Play, action);
    let words = |by_key, by_touch| if keymap.is_touch { by_touch } else { by_key };
    let is_trial = choices.beginning == Beginning::Trial;
    let wanted = [
        match choices.next {
            NextAction::TryAgain => Some(hint(Command::Confirm, "try again").offered(true)),
            NextAction::GoOn(label) => Some(hint(Command::Confirm, label).offered(true)),
            NextAction::Nothing => None,
        },
        is_trial.then(|| hint(Command::KeepSolution, "keep as solution")),
        (choices.next != NextAction::TryAgain).then(|| hint(Command::Restart, "try again")),
        choices.has_rival.then(|| hint(Command::WatchSender, words("watch the sender", "sender"))),
        Some(hint(Command::Watch, words("watch the solver", "solver"))),
        (!is_trial && !keymap.is_touch).then(|| hint(Command::Back, "menu")),
        Some(if keymap.is_touch { hint(Command::Share, "share") } else { hint(Command::CopyLink, "copy a link") }),
    ];
    // A finger has no other way to the menu, so its button is never left out.
    let menu_button = (!is_trial && keymap.is_touch).then(|| hint(Command::Back, "menu"));
    let room = MOST_HINTS - usize::from(menu_button.is_some() || choices.has_caption);
    wanted.into_iter().flatten().take(room).chain(menu_button).collect()
}
