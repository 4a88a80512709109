//! Opens the play screen, begins its attempt, and keeps that attempt saved and up to date with its level's file.

use bevy::prelude::*;

use super::guides::ShowsBest;
use super::remarks::Remark;
use super::screens::{PlayScreen, show_run};
use crate::game::board::{BoardBuilt, spawn_board};
use crate::game::destinations::Play;
use crate::game::frame::{Clock, Frame, FrameDemand};
use crate::game::input::{Command, Keymap};
use crate::game::profile::{Pars, Store};
use crate::game::screen::{Active, OwnBoard, Shown};
use crate::game::signal::Call;
use crate::play::{Attempt, Beginning, Job, LevelSource, Reloaded, Tutor};
use crate::rules::History;
use crate::save::{LevelId, Saves};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open)
        .add_observer(begin_or_reload)
        .add_observer(save_on_leaving)
        .add_observer(read_saves_on_return);
    app.add_systems(Update, (hear_solver, save_when_due).in_set(Frame::Advance));
}

fn open(play: On<Play>, mut commands: Commands) {
    let (Play(source, beginning), screen) = (&*play, commands.spawn(PlayScreen).id());
    spawn_board(
        &mut commands,
        screen,
        source.clone(),
        (*beginning, Remark::default(), ShowsBest::default(), Tutor::default()),
    );
}

fn begin_or_reload(
    built: On<BoardBuilt>,
    mut boards: Query<(&Beginning, &LevelSource, &mut Remark, Option<&mut Attempt>)>,
    (store, keymap, clock): (Res<Store>, Res<Keymap>, Res<Clock>),
    mut commands: Commands,
) {
    let Ok((&beginning, source, mut remark, attempt)) = boards.get_mut(built.entity) else { return };
    if let Some(mut attempt) = attempt {
        let Reloaded { moves_kept, moves_made } = attempt.reload(built.level.clone(), clock.now);
        remark.tell(match moves_kept == moves_made {
            true => "Reloaded.".into(),
            false => format!("Reloaded. {moves_kept} of your {moves_made} moves still stand."),
        });
        remark.follow_with(Job::report(built.level.clone()));
    } else {
        let mut attempt = Attempt::begin(&built.level, source.origin().clone(), beginning, Saves::clone(&store));
        if !attempt.is_resumed() && !attempt.other_runs().is_empty() {
            let key = if keymap.is_touch { String::new() } else { format!(" ({})", keymap.name(Command::Back)) };
            remark.tell(format!("An unfinished run of this level is in the pause menu{key}."));
        }
        commands.entity(built.entity).insert(attempt);
    }
    commands.call_with(show_run, built.entity);
}

/// Switches the board in view to another saved run of its level.
pub fn take_up(
    In(other): In<History>,
    board: Shown<(Entity, &mut Attempt, &mut Remark)>,
    clock: Res<Clock>,
    mut commands: Commands,
) {
    let (board, mut attempt, mut remark) = board.into_inner();
    remark.clear();
    if attempt.run().can_undo() {
        remark.tell("The run that you have left is in the pause menu now.");
    }
    attempt.take_up(&other, clock.now);
    commands.call_with(show_run, board);
}

fn hear_solver(mut attempt: Shown<&mut Attempt>, mut demand: ResMut<FrameDemand>) {
    if attempt.bypass_change_detection().poll() {
        attempt.set_changed();
    }
    demand.wait_while(attempt.is_busy());
}

fn save_when_due(attempts: Query<&mut Attempt>, clock: Res<Clock>, mut demand: ResMut<FrameDemand>) {
    for mut attempt in attempts {
        demand.wait_while(attempt.bypass_change_detection().save_if_due(clock.now));
    }
}

/// Saves every attempt whenever the top screen changes, because the next screen may read the saves.
fn save_on_leaving(_: On<Remove, Active>, attempts: Query<&mut Attempt>, mut pars: ResMut<Pars>) {
    for mut attempt in attempts {
        attempt.save_now();
        pars.note(LevelId::of(attempt.run().level()), attempt.par());
    }
}

/// Reads the saves again when a board's screen returns to the top, since the editor or an import may have changed them.
fn read_saves_on_return(top: On<Add, Active>, screens: Query<&OwnBoard>, mut attempts: Query<&mut Attempt>) {
    if let Some(mut attempt) = screens.get(top.entity).ok().and_then(|board| attempts.get_mut(board.entity()).ok()) {
        attempt.read_saves();
    }
}
