//! Keeps the run, the record and the place to continue from, for all but a test play.

use std::sync::Arc;

use bevy::prelude::*;

use super::run::{Happened, Playing};
use crate::game::destinations::Beginning;
use crate::game::frame::{Clock, Frame, Pace};
use crate::game::level::{LevelSource, Maker};
use crate::game::profile::{Pars, Store};
use crate::game::screen::{Active, Shown};
use crate::play::{Autosave, Event, LevelMaker, OnEscape, Session};
use crate::rules::{Level, Score};
use crate::save::{Bookmark, LevelId, Origin};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(follow).add_observer(touch).add_observer(flush).add_observer(mark_level);
    app.add_systems(Update, write_when_due.in_set(Frame::Advance));
}

/// Hears of each escape once it is saved, so that whoever it tells can count on the record.
#[derive(Resource)]
pub struct EscapeListener(pub OnEscape);

/// On a board. Empty in a test play.
#[derive(Component, Default)]
pub struct Saving(pub Option<Autosave>);

/// The run in view is to be saved soon.
#[derive(Event)]
pub struct RunChanged;

/// The player has seen the solver's route for the level in view, or a part of it.
#[derive(Event)]
pub struct AnswerSeen;

/// An escape has been compared with the record.
#[derive(Event, Clone, Copy)]
pub struct Recorded {
    pub is_best: bool,
    /// The record before this run.
    pub earlier: Option<Score>,
    pub has_missed: bool,
}

fn follow(happened: On<Happened>, mut commands: Commands) {
    match happened.event {
        Event::Changed(_) | Event::Hinted | Event::EscapeUndone => commands.trigger(RunChanged),
        Event::Escaped => commands.run_system_cached(record),
        Event::Bumped(..) | Event::NoWay(_) | Event::AreYouSure | Event::Refused(_) => {}
    }
}

fn touch(_: On<RunChanged>, mut saving: Shown<&mut Saving>, clock: Res<Clock>) {
    saving.0.iter_mut().for_each(|autosave| autosave.touch(clock.now));
}

fn write_when_due(boards: Query<(&Playing, &mut Saving)>, clock: Res<Clock>, mut pace: ResMut<Pace>) {
    for (playing, mut saving) in boards {
        if let Some(autosave) = &mut saving.0 {
            autosave.tick(clock.now, playing.run());
            pace.wait_while(autosave.is_busy());
        }
    }
}

/// The next screen may read what this one has yet to write.
fn flush(_: On<Remove, Active>, boards: Query<(&Playing, &mut Saving)>, mut pars: ResMut<Pars>) {
    for (playing, mut saving) in boards {
        saving.0.iter_mut().for_each(|autosave| autosave.flush(playing.run()));
        pars.note(LevelId::of(playing.run().level()), playing.par());
    }
}

fn mark_level(_: On<AnswerSeen>, mut board: Shown<(&mut Playing, &Beginning)>, store: Res<Store>) {
    if *board.1 == Beginning::Trial {
        store.note_route_shown(board.0.run().level());
    } else if !board.0.run().knows_answer() {
        board.0.mark_answer_known();
        store.keep_watched(board.0.run().level());
    }
}

/// A run that has missed a document is kept too: the player could not know, and will want to go back into it.
fn record(mut board: Shown<(&Playing, &mut Saving)>, store: Res<Store>, mut commands: Commands) {
    let (playing, is_kept) = (board.0, board.1.0.is_some());
    let (run, has_missed) = (playing.run(), has_missed(playing));
    let earlier = store.record(LevelId::of(run.level())).map(|record| record.score);
    let is_best = is_kept && store.offer_record(run);
    if let Some(autosave) = &mut board.1.0 {
        if has_missed || !playing.par().knows_most_documents() {
            autosave.flush(run)
        } else {
            autosave.forget()
        }
        commands.run_system_cached(move_bookmark_on);
    }
    commands.trigger(Recorded { is_best, earlier, has_missed });
}

fn has_missed(session: &Session) -> bool {
    session.run().state().score().documents < session.par().most_documents()
}

fn move_bookmark_on(
    board: Shown<(&Playing, &LevelSource)>,
    store: Res<Store>,
    mut maker: ResMut<Maker>,
    listener: Option<Res<EscapeListener>>,
) {
    let (playing, source) = *board;
    let next = match source.entry() {
        Some((list, index)) if source.origin().recipe().is_none() => {
            list.next_unfinished(index, &store).map(|next| LevelSource::Listed(list.clone(), next))
        }
        _ => source.next(),
    };
    let next = next.filter(|_| !has_missed(playing)).and_then(|next| bookmark_if_ready(&next, &mut maker));
    next.or_else(|| bookmark(source, playing.run().level())).inspect(|bookmark| store.keep_bookmark(bookmark));
    if let Some(listener) = listener {
        listener.0(playing);
    }
}

/// A daily heist has its calendar, and leaves Continue as it is.
pub fn bookmark(source: &LevelSource, level: &Arc<Level>) -> Option<Bookmark> {
    let origin = Some(source.origin().clone()).filter(|origin| !matches!(origin, Origin::Daily { .. }))?;
    Some(Bookmark { origin, level: level.clone() })
}

fn bookmark_if_ready(source: &LevelSource, maker: &mut LevelMaker) -> Option<Bookmark> {
    Some(Bookmark { origin: source.origin().clone(), level: source.level(maker).ok()?? })
}
