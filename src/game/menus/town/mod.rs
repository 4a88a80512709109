//! The level select, which is a town at night. Each chapter is a district, and each level a building in its street.

mod card;
mod choice;
mod districts;
mod plots;
mod state;
mod street;
mod view;

use std::sync::Arc;

use bevy::prelude::*;

use self::choice::{Choice, choose};
use self::districts::gather;
use self::plots::{Plots, Slide};
use self::state::Town;
use super::title;
use crate::game::frame::Frame;
use crate::game::input::{Command, Commanded, Swiped, Wheel};
use crate::game::level::Campaign;
use crate::game::profile::{LevelsFolder, Pars, Store};
use crate::game::screen::Top;
use crate::game::sharing::{ProgressImported, choose_file};
use crate::game::signal::{Call, calling};
use crate::game::ui::WindowMetrics;
use crate::play::Playlist;
use crate::rules::Direction;

pub fn plugin(app: &mut App) {
    title::add_entry(app, "Levels", calling(open_where_last_played));
    app.register_required_components::<Town, Slide>();
    app.add_observer(steer_by_key).add_observer(steer_by_swipe).add_observer(refresh);
    app.add_observer(|wheel: On<Wheel>, mut commands: Commands| {
        commands.call_with(choose, Choice::Walk { forward: !wheel.up, buildings: 1 });
    });
    app.add_systems(Update, (plots::slide, view::view).chain().in_set(Frame::View));
}

fn open_where_last_played(mut commands: Commands) {
    commands.call_with(open, None);
}

/// Opens the town on this entry of a list, or else on the level that was played last.
pub fn open(
    In(entry): In<Option<(Arc<Playlist>, usize)>>,
    campaign: Res<Campaign>,
    folder: Option<Res<LevelsFolder>>,
    store: Res<Store>,
    mut pars: ResMut<Pars>,
    mut commands: Commands,
) {
    commands.spawn(gather(entry, &campaign, folder.as_deref(), &store, &mut pars));
}

/// Rebuilds the town after an import, which may bring both records and levels. The focus stays in its district.
fn refresh(
    _: On<ProgressImported>,
    mut town: Single<&mut Town>,
    campaign: Res<Campaign>,
    folder: Option<Res<LevelsFolder>>,
    store: Res<Store>,
    mut pars: ResMut<Pars>,
) {
    let mut fresh = gather(town.opened_on.clone(), &campaign, folder.as_deref(), &store, &mut pars);
    if let Some(district) = (0..fresh.districts.len()).find(|&it| fresh.identity(it) == town.identity(town.district)) {
        fresh.district = district;
        fresh.building = town.building.min(fresh.entries().len() - 1);
    }
    **town = fresh;
}

fn steer_by_key(input: On<Commanded>, _: Top<&Town>, mut commands: Commands) {
    let choice = match input.command {
        Command::Move(way @ (Direction::Left | Direction::Right)) => {
            Choice::Walk { forward: way == Direction::Right, buildings: if input.modified { 10 } else { 1 } }
        }
        Command::Move(way) => Choice::NextDistrict { forward: way == Direction::Down },
        Command::Next => Choice::NextDistrict { forward: !input.modified },
        Command::Confirm => Choice::Play,
        Command::Edit => Choice::Edit,
        Command::CaseFile => Choice::CaseFile,
        Command::Open => return commands.call(choose_file),
        _ => return,
    };
    commands.call_with(choose, choice);
}

fn steer_by_swipe(swipe: On<Swiped>, town: Top<&Town>, metrics: Res<WindowMetrics>, mut commands: Commands) {
    let choice = match swipe.0 {
        way @ (Direction::Left | Direction::Right) => {
            Choice::Walk { forward: way == Direction::Left, buildings: Plots::of(&town, &metrics).in_view }
        }
        way => Choice::NextDistrict { forward: way == Direction::Up },
    };
    commands.call_with(choose, choice);
}
