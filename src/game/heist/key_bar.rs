//! Chooses the few key hints at the foot of the play screen. A control appears there once the player has met it.

use crate::game::input::{Command, Keymap, Place};
use crate::game::ui::key_hints::{KeyHint, MOST_HINTS};
use crate::play::{Attempt, Beginning};
use crate::save::{Habits, Lesson};

pub(super) struct KeyBar<'a> {
    pub attempt: &'a Attempt,
    pub beginning: Beginning,
    pub offer: Option<Lesson>,
    /// Whether the arrow keys move the cursor that counts steps, instead of the thief.
    pub has_cursor: bool,
    pub is_plan_large: bool,
    pub habits: &'a Habits,
    pub keymap: &'a Keymap,
}

impl KeyBar<'_> {
    fn hint(&self, command: Command, action: &'static str) -> KeyHint {
        KeyHint::of(self.keymap, command, Place::Play, action)
    }

    /// Whether the player has met a control. A designer's test play shows every control from the start.
    fn knows(&self, lesson: Lesson) -> bool {
        self.habits.known.contains(&lesson) || self.beginning == Beginning::Trial
    }

    pub fn hints(&self) -> Vec<KeyHint> {
        let is_beginner = !self.knows(Lesson::Walk) && !self.keymap.is_touch;
        let walk = is_beginner.then(|| KeyHint::new(self.keymap.label_of_four(Command::Move, Place::Play), "walk"));
        let undo = (self.knows(Lesson::Undo) || self.attempt.is_shut_in()).then(|| {
            let hint = self.hint(Command::Undo, "undo").when(self.attempt.run().can_undo());
            hint.offered(
                self.attempt.blunder().is_none() && (self.offer == Some(Lesson::Undo) || self.attempt.is_shut_in()),
            )
        });
        let back = (!is_beginner).then(|| back_hint(self.beginning, self.keymap));
        let hints = Vec::from_iter([walk, undo, self.for_the_moment(), self.for_help(), back].into_iter().flatten());
        debug_assert!(hints.len() <= MOST_HINTS);
        hints
    }

    /// The hint whose place goes to whatever is most useful just now.
    fn for_the_moment(&self) -> Option<KeyHint> {
        const ACTIONS: &[&str] = &["restart", "escape"];
        let changing = |command, now| KeyHint::changing(self.keymap, command, Place::Play, ACTIONS, now);
        if self.has_cursor {
            return Some(self.hint(Command::Confirm, "walk there"));
        }
        if self.attempt.has_been_in_and_out() && self.offer != Some(Lesson::Restart) {
            return Some(changing(Command::Confirm, 1).offered(self.attempt.has_brought_out_everything()));
        }
        (self.knows(Lesson::Restart) || self.attempt.is_shut_in()).then(|| {
            let hint = changing(Command::Restart, 0).when(self.attempt.run().can_restart());
            hint.offered(self.offer == Some(Lesson::Restart))
        })
    }

    /// The hint for hints, which gives its place to a shortcut that is on offer, or to the way back from a blunder.
    fn for_help(&self) -> Option<KeyHint> {
        if self.attempt.blunder().is_some() {
            let words = if self.keymap.is_touch { "go back" } else { "go back to before it" };
            return Some(self.hint(Command::Resume, words).offered(true));
        }
        let shortcut = match self.offer.filter(|_| !self.keymap.is_touch && !self.attempt.is_shut_in()) {
            Some(Lesson::Redo) => Some(self.hint(Command::Redo, "redo")),
            Some(Lesson::NextWayIn) => Some(self.hint(Command::Next, "next way in")),
            Some(Lesson::Dash) => Some(KeyHint::new(self.keymap.label(Command::Modifier, Place::Play), "dash")),
            Some(Lesson::Zoom) if self.is_plan_large => Some(self.hint(Command::WholePlan, "whole plan")),
            Some(Lesson::BestRun) => Some(self.hint(Command::BestTrail, "your best run")),
            Some(Lesson::CountSteps) => Some(self.hint(Command::Point, "count steps")),
            _ => None,
        };
        if self.beginning == Beginning::Trial {
            return Some(self.hint(Command::KeepSolution, "keep as solution").when(self.attempt.has_been_in_and_out()));
        }
        let hint = || {
            let now = self.attempt.has_more_of_a_hint().into();
            KeyHint::changing(self.keymap, Command::Hint, Place::Play, &["hint", "more"], now)
                .offered(self.offer == Some(Lesson::Hint))
        };
        // Until the player has met hints, their place shows the key that saves the walk along the street.
        let way_in = (self.knows(Lesson::Walk) && !self.keymap.is_touch)
            .then(|| self.hint(Command::Next, "next way in").when(self.attempt.is_on_street()));
        shortcut.map(|it| it.offered(true)).or_else(|| self.knows(Lesson::Hint).then(hint)).or(way_in)
    }
}

pub(super) fn back_hint(beginning: Beginning, keymap: &Keymap) -> KeyHint {
    KeyHint::of(keymap, Command::Back, Place::Play, if beginning == Beginning::Trial { "editor" } else { "pause" })
}
