//! Applies a player's action to the attempt, and shows the outcome on the board.

use bevy::prelude::*;

use super::guides::Pointer;
use super::remarks::Remark;
use super::result;
use super::screens::{Act, show_run};
use crate::game::board::{Actor, BoardScene};
use crate::game::cue::Cue;
use crate::game::frame::Clock;
use crate::game::input::{Keymap, stop_repeating};
use crate::game::level::LevelMaking;
use crate::game::profile::{KnownHabits, Store};
use crate::game::screen::{Shown, Top};
use crate::game::signal::Call;
use crate::game::ui::dialog::dialog;
use crate::game::ui::menu::MenuItem;
use crate::play::{Action, Attempt, Event, LevelSource, OnEscape, Tutor};
use crate::rules::{Change, Direction, Run};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(act);
}

/// A callback for each escape. It is called after the escape is saved, so it can rely on the saved record.
#[derive(Resource)]
pub struct EscapeListener(pub OnEscape);

fn act(
    act: On<Act>,
    pointer: Option<Top<&mut Pointer>>,
    board: Shown<(Entity, &mut Attempt, &LevelSource, &mut Remark, &mut BoardScene, &mut Actor, &mut Tutor)>,
    (keymap, clock, listener): (Res<Keymap>, Res<Clock>, Option<Res<EscapeListener>>),
    (store, mut habits): (Res<Store>, ResMut<KnownHabits>),
    mut maker: ResMut<LevelMaking>,
    mut cues: MessageWriter<Cue>,
    mut commands: Commands,
) {
    let (Act(action), (board, mut attempt, source, mut remark, mut scene, mut actor, mut tutor)) =
        (act.clone(), board.into_inner());
    let had_escaped = attempt.verdict().is_some();
    let event = attempt.act(action, clock.now);

    habits.change(&store, |habits| tutor.follow(action, &event, &attempt, &mut habits.known));
    remark.comment_on(action, &event, &scene, &keymap);
    if let Some(mut pointer) = pointer {
        pointer.put_away();
    }
    // A held key stops repeating once it has no effect, or when the last step calls for a new decision.
    if !matches!(event, Event::Changed(_)) || matches!(action, Action::Walk(_)) && is_time_to_think(attempt.run()) {
        stop_repeating(&mut commands);
    }
    match event {
        Event::Changed(_) | Event::EscapeUndone if had_escaped => {
            commands.call_with(show_run, board);
            cues.write(Cue::TookBack(Vec::new()));
        }
        Event::Changed(change) => {
            scene.follow(&change);
            actor.face(facing(attempt.run(), action));
            cues.write(match change {
                Change::Walked(strides) if action != Action::Undo => Cue::Walked(strides),
                // Undoing a restart brings a whole run back at once.
                Change::Walked(_) => Cue::TookBack(Vec::new()),
                Change::TookBack(strides) => Cue::TookBack(strides),
            });
        }
        Event::Bumped(direction, obstacle) => {
            actor.face(direction);
            cues.write(Cue::Bumped(direction, obstacle));
        }
        Event::Escaped => {
            // The title's Continue now opens the next level, which in endless play has yet to be made.
            attempt.move_bookmark_on(source, &mut maker);
            if let Some(listener) = listener {
                listener.0(&attempt);
            }
            commands.call(result::open);
        }
        Event::AreYouSure => {
            let text = "You have not been inside. Leaving now wins only if nothing here can be taken.";
            let answers = [MenuItem::closing("Stay"), MenuItem::new("Leave", Act(Action::Escape { confirmed: true }))];
            commands.spawn(dialog("Leave already?", text, answers));
        }
        Event::EscapeUndone | Event::Hinted | Event::NoWay(_) | Event::Refused(_) => {}
    }
}

/// Whether the thief has just stepped out onto the street, or has stirred a guard.
fn is_time_to_think(run: &Run) -> bool {
    run.path().last().is_some_and(|last| last.stirs_guard() || last.is_step && run.level().plan.is_street(last.to()))
}

/// Returns the way for the thief to face: inward after going to the next way in, or else the way of the last move.
fn facing(run: &Run, action: Action) -> Direction {
    let inward = run.level().plan.inward(run.state().at()).filter(|_| matches!(action, Action::NextWayIn { .. }));
    inward.or(run.path().last().map(|last| last.direction)).unwrap_or(Direction::Down)
}
