//! The level editor: a cursor, tools, and a report that follows every stroke.

mod details;
mod report;
mod saving;
mod tools;
mod view;

use bevy::prelude::*;

use self::report::Appraisal;
use self::tools::Pen;
use super::board::{Actor, Framing, spawn_board};
use super::destinations::{Beginning, Edit, Play};
use super::frame::Frame;
use super::input::{Command, Commanded, KeyScope};
use super::level::{LevelAsset, LevelHandle, LevelSource};
use super::menus::title;
use super::profile::LevelsFolder;
use super::screen::{MayObject, OwnBoard, Screen, Top};
use crate::design::{Draft, LevelFile};
use crate::rules::Pos;

pub(super) fn plugin(app: &mut App) {
    if app.world().contains_resource::<LevelsFolder>() {
        title::add_entry(app, "Level editor", EditNewLevel);
    }
    app.add_plugins((tools::plugin, report::plugin, details::plugin, saving::plugin, view::plugin));
    app.add_observer(edit_new_level).add_observer(open).add_observer(test_play);
    app.add_systems(Update, publish.in_set(Frame::Advance));
}

#[derive(Component)]
#[require(Screen, MayObject, KeyScope::Editor, Pen, Appraisal)]
struct Editor {
    file: LevelFile,
    draft: Draft,
}

#[derive(Event, Clone, PartialEq)]
struct EditNewLevel;

fn edit_new_level(_: On<EditNewLevel>, folder: Res<LevelsFolder>, mut commands: Commands) {
    commands.trigger(Edit(LevelFile::unsaved(&folder, LevelFile::empty_room("New level"))));
}

fn open(edit: On<Edit>, mut commands: Commands) {
    let level = edit.0.saved().clone();
    let framing = Framing { overview: level.plan.width().max(level.plan.height()) <= 40, ..default() };
    let screen = commands.spawn(Editor { file: edit.0.clone(), draft: Draft::new(level.clone()) }).id();
    spawn_board(&mut commands, screen, LevelSource::Given(level), (Actor::Cursor(Pos::default()), framing));
}

/// Hands the draft to the board's asset: once a frame, however many strokes the frame had.
fn publish(
    editors: Query<(&Editor, &OwnBoard), Changed<Editor>>,
    handles: Query<&LevelHandle>,
    mut assets: ResMut<Assets<LevelAsset>>,
) -> Result {
    for (editor, board) in editors {
        handles.get(**board)?.fill(editor.draft.level(), &mut assets);
    }
    Ok(())
}

fn test_play(input: On<Commanded>, editor: Top<&Editor>, mut commands: Commands) {
    if input.command == Command::TestPlay {
        commands.trigger(Play(LevelSource::Given(editor.draft.level().clone()), Beginning::Trial));
    }
}
