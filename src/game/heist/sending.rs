//! What can be shared of the level in view.

use bevy::prelude::*;

use super::run::Playing;
use crate::format::link::{Link, Route};
use crate::game::frame::Today;
use crate::game::input::{Command, Commanded};
use crate::game::level::LevelSource;
use crate::game::profile::Store;
use crate::game::screen::Shown;
use crate::game::sharing::{Parcel, offer};
use crate::play::daily::{Diary, boast};
use crate::play::{Address, Session};
use crate::rules::Direction;
use crate::save::{LevelId, Origin};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(read_key);
}

/// In play, on the result and under a menu alike.
fn read_key(
    input: On<Commanded>,
    board: Shown<(&Playing, &LevelSource)>,
    (store, today): (Res<Store>, Res<Today>),
    mut commands: Commands,
) {
    let (playing, source) = *board;
    let letters = || Parcel::Route(Direction::spell(playing.run().moves()));
    if input.command == Command::CopyRoute && playing.verdict().is_some() {
        return commands.trigger(letters());
    }
    let parcels = || {
        let (run, address) = (playing.run(), Address::of(source.origin()));
        let result = match (&address, playing.verdict(), playing.par().solution()) {
            (Some(day @ Address::Daily(date)), Some(verdict), Some(par)) => {
                let streak = Diary::read(&store).streak_with(*date, today.date);
                Some(Parcel::Result(boast(*date, verdict.score, par.score, run.is_hinted(), streak), day.clone()))
            }
            _ => None,
        };
        let link = Link::to_level(run.level());
        let challenge =
            route(playing, &store).map(|it| Parcel::Level(Address::Level(Link { route: Some(it), ..link.clone() })));
        let mut links = [Some(Parcel::Level(address.unwrap_or(Address::Level(link)))), challenge];
        if playing.verdict().is_some() {
            links.reverse();
        }
        let pack = source.entry().filter(|(list, _)| matches!(list.origin, Origin::Path(_)) && list.entries.len() > 1);
        let pack = pack.map(|(list, _)| Parcel::Pack(list.root.clone()));
        [result].into_iter().chain(links).chain([pack, playing.verdict().map(|_| letters())]).flatten().collect()
    };
    offer(input.command, parcels, &mut commands);
}

/// The run that has just ended, or else the player's best.
fn route(session: &Session, store: &Store) -> Option<Route> {
    let run = session.run();
    match session.verdict() {
        Some(_) => Some(Route { moves: run.moves().collect(), hinted: run.is_hinted() }),
        None => store.record(LevelId::of(run.level())).map(|it| Route { moves: it.moves, hinted: it.hinted }),
    }
}
