//! The run on a board: it begins when the level arrives, takes actions, and says what happened.

use bevy::prelude::*;

use super::designing::Reloaded;
use super::guides::ShowsBest;
use super::saving::{RunChanged, Saving, bookmark};
use crate::game::board::BoardBuilt;
use crate::game::destinations::Beginning;
use crate::game::frame::{Frame, Pace};
use crate::game::input::{Command, Keymap};
use crate::game::level::LevelSource;
use crate::game::profile::Store;
use crate::game::screen::{Active, OwnBoard, Shown};
use crate::game::ui::Tone;
use crate::play::{self, Action, Autosave, Job, Session};
use crate::rules::{History, Run};
use crate::save::{Dailies, LevelId, Origin, Record};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(begin)
        .add_observer(take_up)
        .add_observer(act)
        .add_observer(read_saves_on_return)
        .add_systems(Update, hear_solver.in_set(Frame::Advance));
}

/// On a board. Inserted anew whenever its level changes.
#[derive(Component, Deref, DerefMut)]
#[require(Remark, Rival, Saving, ShowsBest, Uncut)]
pub struct Playing(Session);

/// On a board: the run that came with a link to its level.
#[derive(Component, Default)]
pub struct Rival(pub Option<Record>);

/// Stands in for the tip until the next action.
#[derive(Component, Default)]
pub struct Remark(pub Option<(String, Tone)>);

/// On a board: its run before a change to the level cut it short, and what was left of it.
#[derive(Component, Default)]
struct Uncut(Option<(Run, History)>);

/// Puts another saved run on the board in view.
#[derive(Event, Clone, PartialEq)]
pub struct TakeUp(pub History);

/// For the board in view.
#[derive(Event, Clone, PartialEq)]
pub struct Act(pub Action);

#[derive(Event)]
pub struct Happened {
    pub action: Action,
    pub event: play::Event,
}

fn begin(
    built: On<BoardBuilt>,
    mut boards: Query<(&Beginning, Option<(&Playing, &mut Saving, &mut Uncut)>)>,
    (store, keymap): (Res<Store>, Res<Keymap>),
    mut commands: Commands,
) {
    let (board, level) = (built.entity, &built.level);
    let Ok((&beginning, earlier)) = boards.get_mut(board) else { return };
    let Some((playing, mut saving, mut uncut)) = earlier else {
        let saved = (beginning == Beginning::Resumed).then(|| store.run(level)).flatten();
        let own = saved.as_ref().and_then(|_| store.history(LevelId::of(level)));
        let has_other = saved.is_none() && beginning != Beginning::Trial && !store.other_runs(level, None).is_empty();
        let menu = if keymap.is_touch { String::new() } else { format!(" ({})", keymap.name(Command::Back)) };
        let remark = has_other.then(|| format!("An unfinished run of this level is in the pause menu{menu}."));
        let run = saved.unwrap_or_else(|| Run::new(level.clone()));
        return commands.run_system_cached_with(put_on_board, Placing { board, run, own, remark });
    };
    // What an earlier change cut short gets another chance, if the player has not moved since.
    let whole = uncut.0.take().filter(|(_, cut)| *cut == playing.run().history()).map(|(whole, _)| whole);
    let whole = whole.unwrap_or_else(|| playing.run().clone());
    let run = whole.replayed_on(level.clone());
    let (kept, made, is_cut) = (run.path().len(), whole.path().len(), run.history() != whole.history());
    // The run moves to the edited level. One that is cut short also stays with the plan that it was made on.
    match &mut saving.0 {
        Some(autosave) if is_cut => autosave.flush(playing.run()),
        Some(autosave) => autosave.forget(),
        None => {}
    }
    uncut.0 = is_cut.then(|| (whole, run.history()));
    let lost = if kept == made { String::new() } else { format!(" {kept} of your {made} moves still stand.") };
    let (news, is_to_be_saved) = (format!("Reloaded.{lost}"), run.can_undo());
    commands.entity(board).insert(Reloaded(news.clone(), Job::survey(level.clone())));
    commands.run_system_cached_with(put_on_board, Placing { board, run, own: None, remark: Some(news) });
    if is_to_be_saved {
        commands.trigger(RunChanged);
    }
}

struct Placing {
    board: Entity,
    run: Run,
    /// The saved run that it came from.
    own: Option<History>,
    remark: Option<String>,
}

fn put_on_board(
    In(Placing { board, run, own, remark }): In<Placing>,
    boards: Query<(&Beginning, &LevelSource)>,
    store: Res<Store>,
    mut commands: Commands,
) {
    let Ok((&beginning, source)) = boards.get(board) else { return };
    let (id, is_kept) = (LevelId::of(run.level()), beginning != Beginning::Trial);
    let saving = Saving(is_kept.then(|| Autosave::new(store.clone(), id, own, bookmark(source, run.level()))));
    if is_kept {
        store.note_playable(run.level());
    }
    let (mut session, rival) = (Session::new(run), store.rival(id).filter(|_| is_kept));
    read_saves(&mut session, beginning, &store);
    rival.iter().for_each(|rival| session.hear_of(rival.moves.clone()));
    if let Origin::Daily { date } = source.origin() {
        let mut dailies = Dailies::default();
        dailies.add(date, id);
        store.keep_dailies(&dailies);
    }
    let remark = Remark(remark.map(|words| (words, Tone::Solver)));
    commands.entity(board).insert((Playing(session), saving, remark, Rival(rival)));
}

/// Takes note of the level's record, and of whether the solver's route for it has been shown.
fn read_saves(session: &mut Session, beginning: Beginning, store: &Store) {
    let id = LevelId::of(session.run().level());
    if let Some(record) = store.record(id) {
        session.recall(record.moves);
    }
    if beginning != Beginning::Trial && store.has_watched(id) {
        session.mark_answer_known();
    }
}

/// A screen that was on top, such as the editor or an import, may have changed what is saved of this level.
fn read_saves_on_return(
    top: On<Add, Active>,
    screens: Query<&OwnBoard>,
    mut boards: Query<(&mut Playing, &Beginning)>,
    store: Res<Store>,
) {
    if let Some((mut playing, &beginning)) = screens.get(top.entity).ok().and_then(|it| boards.get_mut(**it).ok()) {
        read_saves(&mut playing, beginning, &store);
    }
}

fn take_up(other: On<TakeUp>, board: Shown<(Entity, &Playing, &mut Saving)>, mut commands: Commands) {
    let (board, playing, mut saving) = board.into_inner();
    let Some(run) = Run::restore(playing.run().level().clone(), &other.0) else { return };
    saving.0.iter_mut().for_each(|autosave| autosave.flush(playing.run()));
    let remark = playing.run().can_undo().then(|| "The run that you have left is in the pause menu now.".into());
    commands.run_system_cached_with(put_on_board, Placing { board, run, own: Some(other.0.clone()), remark });
    commands.trigger(RunChanged);
}

fn act(act: On<Act>, board: Shown<(&mut Playing, &mut Remark, &Beginning)>, store: Res<Store>, mut commands: Commands) {
    let (mut playing, mut remark, &beginning) = board.into_inner();
    // Another window may have shown the solver's route during this run.
    if matches!(act.0, Action::Escape { .. }) {
        read_saves(&mut playing, beginning, &store);
    }
    remark.0 = None;
    commands.trigger(Happened { action: act.0, event: playing.act(act.0) });
}

fn hear_solver(mut playing: Shown<&mut Playing>, mut pace: ResMut<Pace>) {
    if playing.bypass_change_detection().poll() {
        playing.set_changed();
    }
    pace.wait_while(playing.is_busy());
}
