//! What is said under the board when an action is refused, or may have been a slip.

use bevy::prelude::*;

use super::run::{Happened, Remark};
use crate::art::Scene;
use crate::game::board::BoardScene;
use crate::game::input::{Command, Keymap};
use crate::game::screen::Shown;
use crate::game::ui::Tone;
use crate::play::{Action, Event, NoWay};
use crate::rules::{Blocked, Letter, Tile};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(remark);
}

fn remark(happened: On<Happened>, mut board: Shown<(&BoardScene, &mut Remark)>, keymap: Res<Keymap>) {
    let undoable = |news| (format!("{news} {} brings your run back.", keymap.name(Command::Undo)), Tone::Solver);
    board.1.0 = Some(match (&happened.event, happened.action) {
        (Event::Changed(_), Action::Restart) => undoable("Restarted."),
        (Event::Changed(_), Action::ResumeBefore(_)) => undoable("This is just before the loss."),
        (Event::Bumped(_, Blocked::Wall | Blocked::StreetEdge), _) => return,
        (&Event::Bumped(_, obstacle), _) => (no_way(NoWay::Shut(obstacle), board.0), Tone::You),
        (&Event::NoWay(why), _) => (no_way(why, board.0), Tone::You),
        (&Event::Refused(why), _) => (why.into(), Tone::You),
        _ => return,
    });
}

/// The same for a step, a click and the pointer.
pub(super) fn no_way(why: NoWay, scene: &Scene) -> String {
    match why {
        NoWay::Shut(Blocked::Door(letter)) => format!("Door {} {}.", letter.door(), needs(letter, scene)),
        NoWay::Behind(Blocked::Door(letter)) => {
            format!("Door {} is in the way. It {}.", letter.door(), needs(letter, scene))
        }
        NoWay::Shut(Blocked::Shutter) => "That shutter has closed for good.".into(),
        NoWay::Shut(Blocked::Gate) => "That gate is shut until the gates are flipped.".into(),
        NoWay::Behind(Blocked::Shutter) => "A shutter that has closed is in the way.".into(),
        NoWay::Behind(Blocked::Gate) => "A shut gate is in the way.".into(),
        NoWay::PastGadget => "A gadget is in the way. Go to it first, if you mean to use it.".into(),
        NoWay::Shut(Blocked::Wall) => "That is a wall.".into(),
        NoWay::Shut(Blocked::StreetEdge) => "That is beyond the street.".into(),
        NoWay::Behind(Blocked::Wall | Blocked::StreetEdge) | NoWay::WalledOff => "That is walled in.".into(),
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
