//! The play screen: from input to actions, and from what happened to what is seen and heard.

use bevy::prelude::*;

use super::PlayScreen;
use super::guides::{Pointer, ShowsBest};
use super::pause::Pause;
use super::run::{Act, Happened, Playing};
use crate::art::{Line, Scene};
use crate::game::board::{Actor, BoardScene, Framing};
use crate::game::cue::Cue;
use crate::game::frame::Frame;
use crate::game::input::{BoardPointer, Command, Commanded, StopRepeating};
use crate::game::screen::{BoardOf, Shown, Top};
use crate::game::ui::dialog::dialog;
use crate::game::ui::menu::MenuItem;
use crate::play::{Action, Event};
use crate::rules::{Change, Direction, Pos, Run, Stride};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(read_key).add_observer(walk_to_click);
    app.add_observer(draw_run).add_observer(follow_run).add_observer(stop_held_key).add_observer(ask);
    app.add_systems(Update, announce_shut_in.in_set(Frame::Stage));
}

fn read_key(input: On<Commanded>, pointer: Top<&Pointer>, playing: Shown<&Playing>, mut commands: Commands) {
    if let Some(steer) = pointer.reading(&input) {
        return commands.trigger(steer);
    }
    let (Commanded { command, modified, repeated }, run) = (*input, playing.run());
    let is_at_its_end = match command {
        // A run is one action, however long its key is held.
        // Nor does a held key aim at a gadget.
        Command::Move(direction) => modified || playing.is_facing_gadget(direction),
        Command::Undo => run.undo_crosses_restart() || !run.can_undo(),
        Command::Redo => run.redo_crosses_restart() || !run.can_redo(),
        _ => false,
    };
    if repeated && is_at_its_end {
        return commands.trigger(StopRepeating);
    }
    commands.trigger(Act(match command {
        Command::Move(direction) if modified => Action::Run(direction),
        Command::Move(direction) => Action::Walk(direction),
        Command::Next => Action::NextWayIn { clockwise: !modified },
        Command::Confirm => Action::Escape { confirmed: false },
        Command::Undo => Action::Undo,
        Command::Redo => Action::Redo,
        Command::Restart => Action::Restart,
        Command::Hint => Action::Hint,
        Command::Back => return commands.trigger(Pause),
        _ => return,
    }));
}

fn walk_to_click(pointer: On<BoardPointer<Pos>>, _: Top<&PlayScreen>, mut commands: Commands) {
    if let BoardPointer::Down { at, secondary: false } = *pointer {
        commands.trigger(Act(Action::WalkTo(at)));
    }
}

/// A run as a scene, with its steps as `line`.
pub fn scene_of(run: &Run, line: Line) -> Scene {
    let mut scene = Scene::new(run.level().clone(), line);
    scene.follow(&Change::Walked(run.path().to_vec()));
    scene
}

/// When a run begins, and when its board comes back from the result.
fn draw_run(
    inserted: On<Insert, (Playing, BoardOf)>,
    mut boards: Query<(&Playing, &ShowsBest, &BoardOf, &mut BoardScene, &mut Actor, &mut Framing)>,
    screens: Query<&PlayScreen>,
) {
    if let Ok((playing, shows_best, screen, mut scene, mut actor, mut framing)) = boards.get_mut(inserted.entity)
        && screens.contains(screen.0)
    {
        (scene.0, *actor, *framing) = (scene_of(playing.run(), Line::Trail), default(), default());
        shows_best.draw(playing, &mut scene);
    }
}

fn follow_run(
    happened: On<Happened>,
    _: Top<&PlayScreen>,
    board: Shown<(&Playing, &mut BoardScene, &mut Actor)>,
    mut cues: MessageWriter<Cue>,
) {
    let (playing, mut scene, mut actor) = board.into_inner();
    match &happened.event {
        Event::Changed(change) => {
            scene.follow(change);
            let (run, is_at_way_in) = (playing.run(), matches!(happened.action, Action::NextWayIn { .. }));
            let inward = run.level().plan.inward(run.state().at()).filter(|_| is_at_way_in);
            actor.face(inward.or(run.path().last().map(|last| last.direction)).unwrap_or(Direction::Down));
            cues.write(match change {
                Change::Walked(strides) if happened.action != Action::Undo => Cue::Walked(strides.clone()),
                Change::Walked(_) | Change::TookBack(_) => Cue::TookBack,
            });
        }
        &Event::Bumped(direction, obstacle) => {
            actor.face(direction);
            cues.write(Cue::Bumped(direction, obstacle));
        }
        _ => {}
    }
}

/// A held key goes on only while it gets somewhere, and not along the street that it has stepped out to.
fn stop_held_key(happened: On<Happened>, playing: Shown<&Playing>, mut commands: Commands) {
    let steps_out = |stride: &Stride| stride.is_step && playing.run().level().plan.is_street(stride.to());
    let has_stepped_out =
        matches!(happened.action, Action::Walk(_)) && playing.run().path().last().is_some_and(steps_out);
    if has_stepped_out || !matches!(happened.event, Event::Changed(_)) {
        commands.trigger(StopRepeating);
    }
}

fn ask(happened: On<Happened>, mut commands: Commands) {
    if happened.event == Event::AreYouSure {
        let text = "You have not been inside. Leaving now wins only if nothing here can be taken.";
        let answers = [MenuItem::closing("Stay"), MenuItem::new("Leave", Act(Action::Escape { confirmed: true }))];
        commands.spawn(dialog("Leave already?", text, answers));
    }
}

fn announce_shut_in(playing: Shown<&Playing>, mut was_shut_in: Local<bool>, mut cues: MessageWriter<Cue>) {
    if !std::mem::replace(&mut *was_shut_in, playing.is_shut_in()) && playing.is_shut_in() {
        cues.write(Cue::ShutIn);
    }
}
