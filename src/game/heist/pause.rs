//! The pause menu.

use bevy::prelude::*;

use super::PlayScreen;
use super::run::{Act, Playing, TakeUp};
use super::saving::Saving;
use crate::design::LevelFile;
use crate::format::{counted, file_stem, ron_text, write_new_level};
use crate::game::destinations::{Beginning, Browse, Edit};
use crate::game::input::{Command, Commanded, KeyScope, Keymap};
use crate::game::level::LevelSource;
use crate::game::menus::help::OpenHelp;
use crate::game::menus::settings::OpenSettings;
use crate::game::platform::{self, Request};
use crate::game::profile::{LevelsFolder, Store};
use crate::game::screen::{Shown, Top, Unwind};
use crate::game::ui::Notify;
use crate::game::ui::dialog::dialog;
use crate::game::ui::menu::MenuItem;
use crate::host::IS_BROWSER;
use crate::play::Action;
use crate::rules::{History, Score};

/// With more unfinished runs than this, the pause menu leads to a list of them.
const MOST_RUNS_SHOWN: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(read_key).add_observer(pause).add_observer(browse).add_observer(save_copy).add_observer(edit);
    app.add_observer(list_runs);
}

/// From a test play, or before there is a level, it goes straight back.
#[derive(Event)]
pub struct Pause;

#[derive(Event, Clone, PartialEq)]
struct ToLevels;

#[derive(Event, Clone, PartialEq)]
struct SaveCopy;

#[derive(Event, Clone, PartialEq)]
struct ToEditor;

/// Each run comes with its label.
#[derive(Event, Clone, PartialEq)]
struct ListRuns(Vec<(String, History)>);

fn list_runs(runs: On<ListRuns>, mut commands: Commands) {
    let items = runs.0.iter().map(|(label, history)| MenuItem::new(label.clone(), TakeUp(history.clone())));
    let items = Vec::from_iter(items.chain([MenuItem::closing("Cancel")]));
    commands.spawn(dialog("Unfinished runs", "The newest comes first.", items));
}

fn read_key(
    input: On<Commanded>,
    top: Top<(&KeyScope, Has<PlayScreen>)>,
    board: Shown<(&Beginning, Has<Playing>)>,
    mut commands: Commands,
) {
    let ends_trial = input.command == Command::TestPlay && *board.0 == Beginning::Trial && *top.0 == KeyScope::Play;
    // With a level, the play screen reads that key itself.
    if ends_trial || input.command == Command::Back && top.1 && !board.1 {
        commands.trigger(Pause);
    }
}

fn pause(
    _: On<Pause>,
    screen: Top<Entity>,
    board: Shown<(&Beginning, &LevelSource, Option<&Playing>, Option<&mut Saving>)>,
    store: Res<Store>,
    folder: Option<Res<LevelsFolder>>,
    keymap: Res<Keymap>,
    mut commands: Commands,
) {
    let (&beginning, source, playing, mut saving) = board.into_inner();
    let has_level = playing.is_some();
    if beginning == Beginning::Trial || !has_level && matches!(source, LevelSource::Generated { .. }) {
        return commands.entity(*screen).despawn();
    }
    let has_files = folder.is_some() && has_level;
    let all = [
        (MenuItem::closing("Resume"), true),
        (MenuItem::new("Restart", Act(Action::Restart)), has_level),
        (MenuItem::new("Levels", ToLevels), true),
        (MenuItem::new("Share…", Command::Share), has_level),
        (
            MenuItem::new("Your best run", Command::BestTrail),
            keymap.is_touch && playing.is_some_and(|it| it.best().is_some()),
        ),
        (MenuItem::new("How to play", OpenHelp(playing.map(|it| it.run().level().clone()))), true),
        (MenuItem::new("Settings", OpenSettings), true),
        (MenuItem::new("Save this level as RON", SaveCopy), has_files),
        (MenuItem::new("Remix in the editor (shows par)", ToEditor), has_files),
        (MenuItem::new("Title screen", Unwind::ToTitle), true),
        (MenuItem::new("Quit", Unwind::Quit), platform::OWNS_WINDOW),
    ];
    let mut items = Vec::from_iter(all.into_iter().filter_map(|(item, is_offered)| is_offered.then_some(item)));
    let autosave = saving.as_mut().and_then(|saving| saving.0.as_mut());
    // Or a write that is under way would make this very run look like another.
    let own = autosave.zip(playing).and_then(|(autosave, playing)| {
        autosave.flush(playing.run());
        autosave.own()
    });
    let others = playing.into_iter().flat_map(|it| store.other_runs(it.run().level(), own));
    let others = Vec::from_iter(others.map(|(history, run)| {
        let Score { documents, steps } = run.state().score();
        (format!("Other run: {}, {documents} taken", counted(steps, "step")), history)
    }));
    let more = (others.len() > MOST_RUNS_SHOWN)
        .then(|| MenuItem::new(format!("All {} other runs…", others.len()), ListRuns(others.clone())));
    let newest = others.into_iter().take(MOST_RUNS_SHOWN).map(|(label, history)| MenuItem::new(label, TakeUp(history)));
    items.splice(1..1, newest.chain(more));
    let text = format!("{} copies a link to this level.", keymap.name(Command::CopyLink));
    let text = if has_level && !keymap.is_touch { &text } else { "" };
    commands.spawn(dialog("Paused", text, items));
}

fn browse(_: On<ToLevels>, source: Shown<&LevelSource>, mut commands: Commands) {
    commands.trigger(Unwind::ToTitle);
    commands.trigger(Browse(source.entry().map(|(list, index)| (list.clone(), index))));
}

fn save_copy(_: On<SaveCopy>, playing: Shown<&Playing>, folder: Res<LevelsFolder>, mut commands: Commands) {
    let level = playing.run().level();
    if IS_BROWSER {
        return commands.trigger(Request::Download { name: file_stem(&level.name) + ".ron", text: ron_text(level) });
    }
    commands.trigger(Notify(match write_new_level(&folder, &level.name, &ron_text(level)) {
        Ok(path) => format!("Saved as {}", path.display()),
        Err(error) => format!("Cannot save in {}: {error}", folder.display()),
    }));
}

fn edit(_: On<ToEditor>, board: Shown<(&LevelSource, &Playing)>, folder: Res<LevelsFolder>, mut commands: Commands) {
    let (source, playing) = *board;
    match source.entry().and_then(|(list, index)| list.open_to_edit(index)) {
        Some(Ok(file)) => commands.trigger(Edit(file)),
        Some(Err(error)) => commands.trigger(Notify(error.summary())),
        None => commands.trigger(Edit(LevelFile::unsaved(&folder, playing.run().level().clone()))),
    }
}
