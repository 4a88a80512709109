//! The level editor: a cursor, tools, and a report that follows every stroke.

mod carrying;
mod commands;
mod details;
mod drafts;
mod exhibit;
mod files;
mod hinted;
mod mode;
mod outside;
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

use self::drafts::Keeping;
use self::report::Appraisal;
use self::suggestions::Preview;
use self::tools::Pen;
use super::board::{Actor, Framing, spawn_board};
use super::destinations::{Beginning, Edit, KeepSolution, Play};
use super::frame::Frame;
use super::input::{Command, Commanded, KeyScope};
use super::level::{LevelAsset, LevelHandle, LevelSource};
use super::menus::title;
use super::profile::{LevelsFolder, Store};
use super::screen::{MayObject, OwnBoard, Screen, Shown, Top};
use super::ui::dialog::dialog;
use super::ui::menu::MenuItem;
use super::ui::{Canvas, Notify};
use crate::design::{Draft, Histories, LevelFile};
use crate::rules::{Level, Pos};

pub(super) fn plugin(app: &mut App) {
    if app.world().contains_resource::<LevelsFolder>() {
        title::add_entry(app, "Level editor", EditNewLevel);
    }
    app.add_plugins((tools::plugin, selection::plugin, carrying::plugin, details::plugin, scenery::plugin));
    app.add_plugins((report::plugin, suggestions::plugin, staging::plugin, hinted::plugin));
    app.init_resource::<UndoHistories>();
    app.add_plugins((saving::plugin, drafts::plugin, outside::plugin, files::plugin, packs::plugin));
    app.add_plugins((commands::plugin, mode::plugin, view::plugin));
    app.add_observer(edit_new_level).add_observer(open).add_observer(test_play).add_observer(keep_solution);
    app.add_systems(Update, publish.in_set(Frame::Advance));
}

#[derive(Component)]
#[require(Screen, MayObject, KeyScope::Editor, Pen, Appraisal)]
struct Editor {
    file: LevelFile,
    draft: Draft,
    /// Whether something else has changed the level's file since it was last read or written here.
    is_file_ahead: bool,
}

/// The undo history of each level that has been edited and left.
#[derive(Resource, Default, Deref, DerefMut)]
struct UndoHistories(Histories);

impl Editor {
    /// Changes the level as one step of undo.
    fn alter(&mut self, change: impl FnOnce(&mut Level)) {
        let mut level = Level::clone(self.draft.level());
        change(&mut level);
        self.draft.replace(level);
    }
}

#[derive(Event, Clone, PartialEq)]
struct EditNewLevel;

fn edit_new_level(_: On<EditNewLevel>, folder: Res<LevelsFolder>, mut commands: Commands) {
    commands.trigger(Edit(LevelFile::unsaved(&folder, LevelFile::empty_room(LevelFile::UNTITLED))));
}

fn open(
    edit: On<Edit>,
    canvas: Res<Canvas>,
    store: Res<Store>,
    mut histories: ResMut<UndoHistories>,
    mut commands: Commands,
) {
    if canvas.is_touch && (canvas.is_narrow() || canvas.has_rail()) {
        let text = "The editor needs more room than a phone has. Use a tablet or a computer.";
        commands.spawn(dialog("A larger screen, please", text, [MenuItem::closing("Close")]));
        return;
    }
    let level = edit.0.saved().clone();
    let framing = Framing { overview: level.plan.width().max(level.plan.height()) <= 40, ..default() };
    let editor = Editor { file: edit.0.clone(), draft: histories.draft_for(&edit.0), is_file_ahead: false };
    let screen = commands.spawn((editor, Keeping::new(&store))).id();
    spawn_board(&mut commands, screen, LevelSource::Given(level), (Actor::Cursor(Pos::default()), framing));
}

/// Hands the draft, or a suggestion that is on show, to the board's asset: once a frame, however many strokes it had.
fn publish(
    editor: Shown<(&Editor, &OwnBoard)>,
    preview: Option<Shown<&Preview>>,
    handles: Query<&LevelHandle>,
    mut assets: ResMut<Assets<LevelAsset>>,
) -> Result {
    let level = preview.as_ref().map_or(editor.0.draft.level(), |preview| &preview.suggestion.level);
    handles.get(**editor.1)?.fill(level, &mut assets);
    Ok(())
}

fn keep_solution(route: On<KeepSolution>, mut editor: Top<&mut Editor>, mut commands: Commands) {
    editor.alter(|level| level.solution.clone_from(&route.0));
    commands.trigger(Notify("That route is the level's solution now.".into()));
}

fn test_play(input: On<Commanded>, editor: Top<&Editor>, mut commands: Commands) {
    if input.command == Command::TestPlay {
        commands.trigger(Play(LevelSource::Given(editor.draft.level().clone()), Beginning::Trial));
    }
}
