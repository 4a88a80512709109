//! The run on a board: it begins when the level arrives, takes actions, and says what happened.

use bevy::prelude::*;

use super::designing::Reloaded;
use super::guides::ShowsBest;
use super::saving::{ForgetRun, RunChanged, Saving};
use crate::game::board::BoardBuilt;
use crate::game::destinations::Beginning;
use crate::game::frame::{Frame, Pace};
use crate::game::level::LevelSource;
use crate::game::profile::Store;
use crate::game::screen::Shown;
use crate::game::ui::Tone;
use crate::play::{self, Action, Job, Session};
use crate::rules::Run;
use crate::save::{Dailies, LevelId, Origin, Record};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(begin).add_observer(act).add_systems(Update, hear_solver.in_set(Frame::Advance));
}

/// On a board. Inserted anew whenever its level changes.
#[derive(Component, Deref, DerefMut)]
#[require(Remark, Rival, Saving, ShowsBest)]
pub struct Playing(Session);

/// On a board: the run that came with a link to its level.
#[derive(Component, Default)]
pub struct Rival(pub Option<Record>);

/// Stands in for the tip until the next action.
#[derive(Component, Default)]
pub struct Remark(pub Option<(String, Tone)>);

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
    boards: Query<(&Beginning, &LevelSource, Option<(&Playing, &Saving)>)>,
    store: Res<Store>,
    mut commands: Commands,
) {
    let (board, level) = (built.entity, &built.level);
    let Ok((&beginning, source, earlier)) = boards.get(board) else { return };
    let mut remark = None;
    let run = match earlier {
        None if beginning == Beginning::Resumed => store.run(level).unwrap_or_else(|| Run::new(level.clone())),
        None => Run::new(level.clone()),
        Some((playing, saving)) => {
            // The run moves to the edited level, if it was this board that read or wrote it.
            if saving.has_begun() || beginning == Beginning::Resumed {
                commands.trigger(ForgetRun);
            }
            let run = playing.run().replayed_on(level.clone());
            let (kept, made) = (run.path().len(), playing.run().path().len());
            let lost = if kept == made { String::new() } else { format!(" {kept} of your {made} moves still stand.") };
            let news = format!("Reloaded.{lost}");
            remark = Some((news.clone(), Tone::Solver));
            commands.entity(board).insert(Reloaded(news, Job::survey(level.clone())));
            run
        }
    };
    let is_to_be_saved = earlier.is_some() && run.can_undo();
    let mut session = Session::new(run);
    store.record(LevelId::of(level)).into_iter().for_each(|record| session.recall(record.moves));
    if beginning != Beginning::Trial && store.has_watched(LevelId::of(level)) {
        session.mark_answer_known();
    }
    let rival = store.rival(LevelId::of(level)).filter(|_| beginning != Beginning::Trial);
    rival.iter().for_each(|rival| session.hear_of(rival.moves.clone()));
    if let Origin::Daily { date } = source.origin() {
        let mut dailies = Dailies::default();
        dailies.add(date, LevelId::of(level));
        store.keep_dailies(dailies);
    }
    commands.entity(board).insert((Playing(session), Remark(remark), Rival(rival)));
    if is_to_be_saved {
        commands.trigger(RunChanged);
    }
}

fn act(act: On<Act>, mut board: Shown<(&mut Playing, &mut Remark)>, mut commands: Commands) {
    board.1.0 = None;
    commands.trigger(Happened { action: act.0, event: board.0.act(act.0) });
}

fn hear_solver(mut playing: Shown<&mut Playing>, mut pace: ResMut<Pace>) {
    if playing.bypass_change_detection().poll() {
        playing.set_changed();
    }
    pace.wait_while(playing.is_busy());
}
