//! The level editor: a cursor, drawing tools, and a report on the level that is updated after every change.

mod carrying;
mod commands;
mod details;
mod drafts;
mod files;
mod hinted;
mod level_form;
mod menu;
mod mode;
mod outside;
mod pack_view;
mod packs;
mod report;
mod saving;
mod scenery;
mod selection;
mod staging;
mod suggestions;
mod tools;
mod view;

use bevy::prelude::*;

use self::drafts::DraftAutosave;
use self::report::DraftAnalysis;
use self::suggestions::Preview;
use super::board::{Actor, Framing, spawn_board};
use super::destinations::{Edit, KeepSolution, Play};
use super::frame::Frame;
use super::input::{Command, Commanded, KeyScope};
use super::level::{LevelAsset, LevelHandle};
use super::menus::title;
use super::profile::{LevelsFolder, Store};
use super::screen::{MayObject, OwnBoard, Screen, Shown, Top};
use super::ui::dialog::dialog;
use super::ui::menu::MenuItem;
use super::ui::{Notify, WindowMetrics};
use crate::editing::{Histories, LevelFile, OpenLevel, Pen};
use crate::game::signal::calling;
use crate::play::{Beginning, LevelSource};
use crate::rules::Pos;

pub(super) fn plugin(app: &mut App) {
    if app.world().contains_resource::<LevelsFolder>() {
        title::add_entry_of_main_game(app, "Level editor", calling(edit_new_level));
    }
    app.add_plugins((tools::plugin, selection::plugin, carrying::plugin, details::plugin, scenery::plugin));
    app.add_plugins((report::plugin, suggestions::plugin, staging::plugin, hinted::plugin));
    app.init_resource::<UndoHistories>();
    app.add_plugins((saving::plugin, drafts::plugin, outside::plugin, files::plugin, packs::plugin));
    app.add_plugins((commands::plugin, mode::plugin, pack_view::plugin, view::plugin));
    app.add_observer(open).add_observer(test_play).add_observer(keep_solution);
    app.add_systems(Update, publish.in_set(Frame::Advance));
}

#[derive(Component, Deref, DerefMut)]
#[require(Screen, MayObject, KeyScope::Editor, Pen, DraftAnalysis)]
struct Editor(OpenLevel);

/// The undo history of each level that has been edited and left.
#[derive(Resource, Default, Deref, DerefMut)]
struct UndoHistories(Histories);

fn edit_new_level(folder: Res<LevelsFolder>, mut commands: Commands) {
    commands.trigger(Edit(LevelFile::unsaved(&folder, LevelFile::empty_room(LevelFile::UNTITLED))));
}

fn open(
    edit: On<Edit>,
    metrics: Res<WindowMetrics>,
    store: Res<Store>,
    mut histories: ResMut<UndoHistories>,
    mut commands: Commands,
) {
    if metrics.is_touch && (metrics.is_narrow() || metrics.has_rail()) {
        let text = "The editor needs more room than a phone has. Use a tablet or a computer.";
        commands.spawn(dialog("A larger screen, please", text, [MenuItem::closing("Close")]));
        return;
    }
    let level = edit.0.saved().clone();
    let framing = Framing { overview: level.plan.width().max(level.plan.height()) <= 40, ..default() };
    let editor = Editor(OpenLevel { file: edit.0.clone(), draft: histories.draft_for(&edit.0), is_file_ahead: false });
    let screen = commands.spawn((editor, DraftAutosave::new(&store))).id();
    spawn_board(&mut commands, screen, LevelSource::Given(level), (Actor::Cursor(Pos::default()), framing));
}

/// Copies the draft, or the suggestion being previewed, to the board's level asset. However many edits a frame had,
/// this happens only once.
fn publish(
    screen: Shown<(&Editor, &OwnBoard)>,
    preview: Option<Shown<&Preview>>,
    handles: Query<&LevelHandle>,
    mut assets: ResMut<Assets<LevelAsset>>,
) -> Result {
    let (editor, board) = *screen;
    let level = preview.as_ref().map_or(editor.draft.level(), |preview| &preview.suggestion.level);
    handles.get(board.entity())?.fill(level, &mut assets);
    Ok(())
}

fn keep_solution(kept: On<KeepSolution>, mut editor: Top<&mut Editor>, mut commands: Commands) {
    editor.alter(|level| level.solution.clone_from(&kept.route));
    commands.notify("That route is the level's solution now.");
}

fn test_play(input: On<Commanded>, editor: Top<&Editor>, mut commands: Commands) {
    if input.command == Command::TestPlay {
        commands.trigger(Play(LevelSource::Given(editor.draft.level().clone()), Beginning::Trial));
    }
}
