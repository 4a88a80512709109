//! The message under the board that says why an action was refused, or how to undo one that may be a mistake.

use bevy::prelude::*;

use crate::art::Scene;
use crate::design::Report;
use crate::format::sentence;
use crate::game::input::{Command, Keymap};
use crate::game::ui::Tone;
use crate::play::{Action, Event, Job, NoWay};
use crate::rules::{Blocked, Letter, Tile};

/// The message under a board. It is shown in place of the level's tip until the next action.
#[derive(Component, Default)]
pub struct Remark {
    words: Option<(String, Tone)>,
    /// The report on a level that has just been reloaded. Its summary is shown after `words` once there is one.
    report: Option<Job<Report>>,
}

impl Remark {
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn tell(&mut self, news: impl Into<String>) {
        *self = Self { words: Some((news.into(), Tone::Solver)), report: None };
    }

    pub fn refuse(&mut self, why: impl Into<String>) {
        *self = Self { words: Some((why.into(), Tone::You)), report: None };
    }

    pub fn withdraw_refusal(&mut self) {
        self.words.take_if(|(_, tone)| *tone == Tone::You);
    }

    pub fn follow_with(&mut self, report: Job<Report>) {
        self.report = Some(report);
    }

    /// Polls the job that makes the report. Returns whether that job is still running.
    pub fn poll(&mut self) -> bool {
        self.report.as_mut().is_some_and(|report| {
            report.poll();
            !report.is_finished()
        })
    }

    pub fn line(&self) -> Option<(String, Tone)> {
        let (words, tone) = self.words.clone()?;
        let report = self.report.as_ref().and_then(Job::answer);
        Some((report.map_or(words.clone(), |report| format!("{words} {}", report.on_one_line())), tone))
    }

    pub fn comment_on(&mut self, action: Action, event: &Event, scene: &Scene, keymap: &Keymap) {
        let undoable = |news| format!("{news} {} brings your run back.", keymap.name(Command::Undo));
        match (event, action) {
            (Event::Changed(_), Action::Restart) => self.tell(undoable("Restarted.")),
            (Event::Changed(_), Action::ResumeBefore(_)) => self.tell(undoable("This is just before the loss.")),
            (Event::Bumped(_, Blocked::Wall | Blocked::StreetEdge), _) => self.clear(),
            (Event::Bumped(_, Blocked::Guard(_)), _) => self.refuse("Caught! That step does not count. Try another."),
            (&Event::Bumped(_, obstacle), _) => self.refuse(no_way(NoWay::Shut(obstacle), scene)),
            (&Event::NoWay(why), _) => self.refuse(no_way(why, scene)),
            (&Event::Refused(why), _) => self.refuse(why),
            _ => self.clear(),
        }
    }
}

/// Explains why the thief cannot go somewhere. Steps, clicks and the cursor all share this wording.
pub(super) fn no_way(why: NoWay, scene: &Scene) -> String {
    match why {
        NoWay::Shut(Blocked::Door(letter)) => format!("Door {} {}.", letter.door(), needs(letter, scene)),
        NoWay::Behind(Blocked::Door(letter)) => {
            format!("Door {} is in the way. It {}.", letter.door(), needs(letter, scene))
        }
        NoWay::Shut(Blocked::Shutter) => "That shutter has closed for good.".into(),
        NoWay::Shut(Blocked::Gate) => "That gate is shut until the gates are flipped.".into(),
        NoWay::Shut(Blocked::StreetEdge) => "That is beyond the street.".into(),
        NoWay::Shut(obstacle) => format!("That is {obstacle}."),
        NoWay::Behind(Blocked::Gate) => "A shut gate is in the way.".into(),
        NoWay::Behind(Blocked::Wall | Blocked::StreetEdge) | NoWay::WalledOff => "That is walled in.".into(),
        NoWay::Behind(obstacle) => sentence(&format!("{obstacle} is in the way")),
        NoWay::PastGuard => "A guard is in the way.".into(),
        NoWay::Caught => "You would be caught on the first step that way.".into(),
        NoWay::PastGadget => "A gadget is in the way. Go to it first, if you mean to use it.".into(),
    }
}

fn needs(letter: Letter, scene: &Scene) -> String {
    let key = letter.key();
    match [Tile::Key(letter), Tile::Pick].map(|tile| !scene.places_of(tile).is_empty()) {
        [true, true] => format!("needs key {key} or a lockpick"),
        [true, false] => format!("needs key {key}"),
        [false, true] => format!("needs a lockpick: there is no key {key} in this building"),
        [false, false] => format!("needs key {key}, and there is none in this building"),
    }
}
