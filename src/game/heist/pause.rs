//! The pause menu.

use bevy::prelude::*;

use super::lifecycle::take_up;
use super::onward::{go_onward, leads_on};
use super::screens::{Act, PlayScreen};
use crate::editing::LevelFile;
use crate::format::{counted, file_stem, ron_text, write_new_level};
use crate::game::destinations::Edit;
use crate::game::input::{Command, Commanded, KeyScope, Keymap};
use crate::game::menus::{help, settings, town};
use crate::game::platform::{self, Request};
use crate::game::profile::LevelsFolder;
use crate::game::screen::{Shown, Top, Unwind, unwind};
use crate::game::signal::{Call, calling, calling_with};
use crate::game::ui::Notify;
use crate::game::ui::dialog::dialog;
use crate::game::ui::menu::MenuItem;
use crate::host::IS_BROWSER;
use crate::play::{Action, Attempt, Beginning, LevelSource};
use crate::rules::{History, Score};

/// How many unfinished runs the pause menu shows. If there are more, it adds an item that lists them all.
const MOST_RUNS_SHOWN: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(leave_by_key);
}

/// Opens a dialog that lists the unfinished runs. Each run is given as its label and its history.
fn list_runs(In(runs): In<Vec<(String, History)>>, mut commands: Commands) {
    let items = runs.into_iter().map(|(label, history)| MenuItem::new(label, calling_with(take_up, history)));
    let items = Vec::from_iter(items.chain([MenuItem::closing("Cancel")]));
    commands.spawn(dialog("Unfinished runs", "The newest comes first.", items));
}

fn leave_by_key(
    input: On<Commanded>,
    top: Top<(&KeyScope, Has<PlayScreen>)>,
    board: Shown<(&Beginning, Has<Attempt>)>,
    mut commands: Commands,
) {
    let ((&scope, is_play_screen), (&beginning, has_level)) = (*top, *board);
    let ends_trial = input.command == Command::TestPlay && beginning == Beginning::Trial && scope == KeyScope::Play;
    // Once there is a level, `playing::act_on_key` handles Back on the play screen.
    if ends_trial || input.command == Command::Back && is_play_screen && !has_level {
        commands.call(pause);
    }
}

/// Opens the pause menu. In a test play, or while a level has yet to be generated, it closes the screen instead.
pub fn pause(
    screen: Top<Entity>,
    board: Shown<(&Beginning, &LevelSource, Option<&mut Attempt>)>,
    folder: Option<Res<LevelsFolder>>,
    keymap: Res<Keymap>,
    mut commands: Commands,
) {
    let (&beginning, source, mut attempt) = board.into_inner();
    let others = attempt.as_mut().map(|attempt| attempt.other_runs()).unwrap_or_default();
    let attempt = attempt.as_deref();
    let has_level = attempt.is_some();
    if beginning == Beginning::Trial || !has_level && matches!(source, LevelSource::Generated { .. }) {
        return commands.entity(*screen).despawn();
    }
    // After an escape with no star, Confirm tries again, so the way on is here.
    let has_failed = attempt.is_some_and(|it| it.verdict().is_some_and(|verdict| verdict.stars(it.par()) == Some(0)));
    let can_skip = has_failed && leads_on(source, beginning).is_some();
    let has_files = folder.is_some() && has_level;
    let all = [
        (MenuItem::closing("Resume"), true),
        (MenuItem::new("Restart", Act(Action::Restart)), has_level),
        (MenuItem::new("Skip this level", calling(go_onward)), can_skip),
        (MenuItem::new("Levels", calling(browse)), true),
        (MenuItem::new("Share…", Command::Share), has_level),
        (MenuItem::new("More actions…", calling(list_actions)), has_level),
        (MenuItem::new("How to play", calling_with(help::open, attempt.map(|it| it.run().level().clone()))), true),
        (MenuItem::new("Settings", calling(settings::open)), true),
        (MenuItem::new("Save this level as a file", calling(save_copy)), has_files),
        (MenuItem::new("Remix in the editor (shows par)", calling(edit)), has_files),
        (MenuItem::new("Title screen", Unwind::ToTitle), true),
        (MenuItem::new("Quit", Unwind::Quit), platform::OWNS_WINDOW),
    ];
    let mut items = Vec::from_iter(all.into_iter().filter_map(|(item, is_offered)| is_offered.then_some(item)));
    let others = Vec::from_iter(others.into_iter().map(|(history, run)| {
        let Score { documents, steps } = run.state().score();
        (format!("Other run: {}, {documents} taken", counted(steps, "step")), history)
    }));
    let more = (others.len() > MOST_RUNS_SHOWN)
        .then(|| MenuItem::new(format!("All {} other runs…", others.len()), calling_with(list_runs, others.clone())));
    let newest = others
        .into_iter()
        .take(MOST_RUNS_SHOWN)
        .map(|(label, history)| MenuItem::new(label, calling_with(take_up, history)));
    items.splice(1..1, newest.chain(more));
    let text = format!("{} copies a link to this level.", keymap.name(Command::CopyLink));
    let text = if has_level && !keymap.is_touch { &text } else { "" };
    commands.spawn(dialog("Paused", text, items));
}

/// Opens a dialog with every command that applies just now, for players who do not use its key.
fn list_actions(attempt: Shown<&Attempt>, keymap: Res<Keymap>, mut commands: Commands) {
    let (has_escaped, can_undo) = (attempt.verdict().is_some(), attempt.run().can_undo());
    let all = [
        ("Undo", Command::Undo, !has_escaped && can_undo),
        ("Redo", Command::Redo, !has_escaped && attempt.can_redo()),
        ("Hint", Command::Hint, !has_escaped),
        ("Escape", Command::Confirm, !has_escaped && attempt.is_on_street()),
        ("Go to the next way in", Command::Next, !has_escaped && attempt.is_on_street()),
        ("Your best run", Command::BestTrail, !has_escaped && attempt.best().is_some()),
        ("Undo the escape", Command::Undo, has_escaped),
        ("Show a little of the solver's route", Command::NextLeg, has_escaped),
        ("Watch the solver", Command::Watch, has_escaped),
        ("Watch the sender", Command::WatchSender, has_escaped && attempt.rival().is_some()),
        ("Whole plan, or close up", Command::WholePlan, true),
    ];
    let item = |(words, command, _): (&'static str, _, _)| match keymap.is_touch {
        true => MenuItem::new(words, command),
        false => MenuItem::new(format!("{words} ({})", keymap.name(command)), command),
    };
    let items = all.into_iter().filter(|&(.., applies)| applies).map(item);
    commands.spawn(dialog("More actions", "", Vec::from_iter([MenuItem::closing("Cancel")].into_iter().chain(items))));
}

fn browse(source: Shown<&LevelSource>, mut commands: Commands) {
    commands.call_with(unwind, Unwind::ToTitle);
    commands.call_with(town::open, source.entry().map(|(list, index)| (list.clone(), index)));
}

fn save_copy(attempt: Shown<&Attempt>, folder: Res<LevelsFolder>, mut commands: Commands) {
    let level = attempt.run().level();
    if IS_BROWSER {
        return commands
            .trigger(Request::Download { name: file_stem(&level.name) + ".ron", bytes: ron_text(level).into() });
    }
    commands.notify(match write_new_level(&folder, &level.name, &ron_text(level)) {
        Ok(path) => format!("Saved as {}", path.display()),
        Err(error) => format!("Cannot save in {}: {error}", folder.display()),
    });
}

fn edit(board: Shown<(&LevelSource, &Attempt)>, folder: Res<LevelsFolder>, mut commands: Commands) {
    let (source, attempt) = *board;
    match source.entry().and_then(|(list, index)| list.open_to_edit(index)) {
        Some(Ok(file)) => commands.trigger(Edit(file)),
        Some(Err(error)) => commands.notify(error.summary()),
        None => commands.trigger(Edit(LevelFile::unsaved(&folder, attempt.run().level().clone()))),
    }
}
