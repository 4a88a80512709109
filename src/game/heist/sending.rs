//! Works out what can be shared from the level in view: links, the player's route, and a daily heist's result.

use bevy::prelude::*;

use crate::format::link::{Link, Route};
use crate::game::frame::Today;
use crate::game::input::{Command, Commanded};
use crate::game::profile::Store;
use crate::game::screen::Shown;
use crate::game::sharing::{Shareable, film, offer, share};
use crate::game::signal::{Call, calling_with};
use crate::game::ui::menu::MenuItem;
use crate::play::daily::Diary;
use crate::play::{Address, Attempt, LevelSource, Session};
use crate::rules::Direction;
use crate::save::{LevelId, Origin};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(share_by_key);
}

/// Handles the sharing commands whenever an attempt is in view: in play, on the result screen or under a menu.
fn share_by_key(
    input: On<Commanded>,
    board: Shown<(&Attempt, &LevelSource)>,
    (store, today): (Res<Store>, Res<Today>),
    mut commands: Commands,
) {
    let (attempt, source) = *board;
    let letters = || Shareable::Route(Direction::spell(attempt.run().moves()));
    if input.command == Command::CopyRoute && attempt.verdict().is_some() {
        return commands.call_with(share, letters());
    }
    let shareables = || {
        let (run, address) = (attempt.run(), Address::of(source.origin()));
        let result = match (&address, attempt.verdict(), attempt.par().solution()) {
            (Some(day @ Address::Daily(date)), Some(_), Some(par)) => {
                let line = Diary::read(&store).result_to_share(*date, par.score, today.date);
                line.map(|line| Shareable::Result(line, day.clone()))
            }
            _ => None,
        };
        let link = Link::to_level(run.level());
        let challenge =
            route(attempt, &store).map(|it| Shareable::Level(Address::Level(Link { route: Some(it), ..link.clone() })));
        let mut links = [Some(Shareable::Level(address.unwrap_or(Address::Level(link)))), challenge];
        if attempt.verdict().is_some() {
            links.reverse();
        }
        let pack = source.entry().filter(|(list, _)| matches!(list.origin, Origin::Path(_)) && list.entries.len() > 1);
        let pack = pack.map(|(list, _)| Shareable::Pack(list.root.clone()));
        [result].into_iter().chain(links).chain([pack, attempt.verdict().map(|_| letters())]).flatten().collect()
    };
    let escape = attempt.verdict().filter(|_| input.command == Command::Share);
    let escape = escape.map(|_| (attempt.run().level().clone(), attempt.run().moves().collect()));
    let gif = escape.map(|escape| MenuItem::new("Save a GIF of your escape", calling_with(film, escape)));
    offer(input.command, shareables, gif, &mut commands);
}

/// Returns the route of the run that has just ended, or else that of the player's record.
fn route(session: &Session, store: &Store) -> Option<Route> {
    let run = session.run();
    match session.verdict() {
        Some(_) => Some(Route { moves: run.moves().collect(), hinted: run.is_hinted() }),
        None => store.record(LevelId::of(run.level())).map(|it| Route { moves: it.moves, hinted: it.hinted }),
    }
}
