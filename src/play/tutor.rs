//! Decides when to offer each control: once, at the first moment at which it would help.

use std::collections::BTreeSet;

use super::{Action, Event, Session};
use crate::rules::{Blocked, Stride};
use crate::save::Lesson;

/// For how many actions an offer stays, unless the player takes it up.
const OFFER_LASTS: u32 = 16;
/// A hint is offered after this many setbacks, or after this many actions on one level.
const SETBACKS_BEFORE_HINT: u32 = 12;
const ACTIONS_BEFORE_HINT: u32 = 150;
/// A restart and a failed escape each count as this many setbacks. An undo or a locked door counts as one.
const GREAT_SETBACK: u32 = 4;

/// Watches the player's actions on one level.
#[derive(Default)]
pub struct Tutor {
    /// The lesson on offer, and the number of actions at which the offer ends.
    offer: Option<(Lesson, u32)>,
    actions: u32,
    setbacks: u32,
    /// The last action, and how many times in a row it has been taken.
    streak: Option<(Action, u32)>,
    /// Whether this level has had its one offer of a control that only saves effort.
    has_offered_shortcut: bool,
}

impl Tutor {
    pub fn offer(&self) -> Option<Lesson> {
        self.offer.map(|(lesson, _)| lesson)
    }

    /// Takes note of an action that `session` has just answered with `event`, and adds to what the player has met.
    pub fn follow(&mut self, action: Action, event: &Event, session: &Session, known: &mut BTreeSet<Lesson>) {
        let repeats = self.streak.filter(|&(last, _)| last == action).map_or(1, |(_, count)| count + 1);
        self.streak = matches!(event, Event::Changed(_)).then_some((action, repeats));
        self.actions += 1;
        self.setbacks += setbacks(action, event, session);
        let used = lesson_of(action, event);
        known.extend(used);
        self.offer
            .take_if(|&mut (lesson, end)| Some(lesson) == used || self.actions >= end || *event == Event::Escaped);
        if *event == Event::Escaped {
            return;
        }
        let (path, has_moved) = (session.run().path(), self.streak.is_some());
        let is_walk = has_moved && matches!(action, Action::Walk(_));
        let is_going = is_walk || has_moved && matches!(action, Action::WalkTo(_));
        let is_retry = has_moved && action == Action::Restart && session.best().is_some();
        let occasions = [
            (
                Lesson::Undo,
                is_going && has_turned_back(path)
                    || matches!(event, Event::Bumped(_, Blocked::Shutter | Blocked::Guard(_))),
            ),
            (Lesson::Restart, has_moved && action == Action::Undo && repeats >= 5),
            (Lesson::Hint, self.setbacks >= SETBACKS_BEFORE_HINT || self.actions >= ACTIONS_BEFORE_HINT),
            (Lesson::Redo, has_moved && action == Action::Undo && repeats == 2),
            (Lesson::NextWayIn, is_walk && path.iter().rev().take(6).filter(|it| !it.is_step).count() == 6),
            (Lesson::Dash, is_walk && repeats >= 4 && !session.is_on_street()),
            (Lesson::BestRun, is_retry),
            (Lesson::CountSteps, is_retry),
        ];
        occasions.into_iter().filter(|&(_, helps)| helps).for_each(|(lesson, _)| self.suggest(lesson, known));
    }

    /// Offers a lesson, unless the player has met it or this is not the time. A beginner is offered no shortcuts.
    pub fn suggest(&mut self, lesson: Lesson, known: &mut BTreeSet<Lesson>) {
        let is_shortcut = !matches!(lesson, Lesson::Undo | Lesson::Restart | Lesson::Hint | Lesson::Zoom);
        let is_too_soon = is_shortcut && (self.has_offered_shortcut || !known.contains(&Lesson::Walk));
        if self.offer.is_none() && !is_too_soon && known.insert(lesson) {
            self.offer = Some((lesson, self.actions + OFFER_LASTS));
            self.has_offered_shortcut |= is_shortcut;
        }
    }
}

/// The lesson that the player has shown they do not need.
fn lesson_of(action: Action, event: &Event) -> Option<Lesson> {
    match action {
        _ if *event == Event::Escaped => Some(Lesson::Walk),
        Action::Undo => Some(Lesson::Undo),
        Action::Redo => Some(Lesson::Redo),
        Action::Restart => Some(Lesson::Restart),
        Action::Hint => Some(Lesson::Hint),
        Action::NextWayIn { .. } => Some(Lesson::NextWayIn),
        Action::Run(_) => Some(Lesson::Dash),
        _ => None,
    }
}

fn setbacks(action: Action, event: &Event, session: &Session) -> u32 {
    match (action, event) {
        (_, Event::Escaped) if session.run().state().score().documents < session.par().most_documents() => {
            GREAT_SETBACK
        }
        (Action::Restart | Action::ResumeBefore(_), Event::Changed(_)) => GREAT_SETBACK,
        (Action::Undo, Event::Changed(_)) => 1,
        (_, Event::Bumped(_, Blocked::Door(_) | Blocked::Gate | Blocked::Shutter | Blocked::Guard(_))) => 1,
        _ => 0,
    }
}

/// Whether the last step has gone straight back over one that did nothing.
fn has_turned_back(path: &[Stride]) -> bool {
    matches!(path, [.., first, second]
        if first.is_step && second.to() == first.from && first.pickup.is_none() && !first.works_gadget() && !first.stirs_guard())
}
