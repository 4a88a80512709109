//! The view of a whole pack: its levels by chapter, with their curve of difficulty. Each change is saved at once.

mod changes;
mod curve;
mod shelves;
mod state;
mod view;

use bevy::prelude::*;

use self::changes::{arrange, ask_for_words, catch_up, go_back, sort_by_bits};
pub(super) use self::state::{KeptPack, PackView};
use crate::editing::{Arrangement, LevelFile, Spot};
use crate::game::destinations::{Edit, Play};
use crate::game::frame::{Frame, FrameDemand};
use crate::game::input::{Command, Commanded};
use crate::game::screen::{Shown, Top};
use crate::game::sharing::{Shareable, offer};
use crate::game::signal::{Call, calling_with};
use crate::game::ui::dialog::dialog;
use crate::game::ui::menu::MenuItem;
use crate::game::ui::{Notify, WindowMetrics};
use crate::play::{Beginning, LevelSource, Playlist};
use crate::rules::Direction;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KeptPack>().add_observer(answer_key).add_observer(keep_on_closing);
    app.add_observer(changes::let_go).add_observer(changes::keep_solution);
    app.add_systems(Update, (survey.in_set(Frame::Advance), view::view.in_set(Frame::View)));
}

fn survey(mut view: Shown<&mut PackView>, mut kept: ResMut<KeptPack>, mut demand: ResMut<FrameDemand>) {
    demand.wait_while(view.survey(&mut kept));
}

fn keep_on_closing(closed: On<Remove, PackView>, views: Query<&PackView>, mut kept: ResMut<KeptPack>) -> Result {
    kept.draft = Some(views.get(closed.entity)?.draft.clone());
    Ok(())
}

fn answer_key(input: On<Commanded>, mut view: Top<&mut PackView>, metrics: Res<WindowMetrics>, mut commands: Commands) {
    let mut rearrange = |arrangement| commands.call_with(arrange, arrangement);
    let is_on = |way| matches!(way, Direction::Right | Direction::Down);
    match input.command {
        Command::Move(way) if input.modified => rearrange(Arrangement::Nudge { later: is_on(way) }),
        Command::Reorder { later } => rearrange(Arrangement::Nudge { later }),
        Command::Copy => rearrange(Arrangement::Copy),
        Command::Erase | Command::Cut => rearrange(Arrangement::Delete),
        Command::SideJob => rearrange(Arrangement::SwitchPath),
        Command::SortByBits => commands.call(sort_by_bits),
        Command::Undo | Command::Redo => commands.call_with(go_back, input.command == Command::Redo),
        Command::Move(way) => {
            let spot = shelves::beside(view.draft.outline(), view.draft.spot(), way, shelves::columns(&metrics));
            view.draft.look_at(spot);
        }
        Command::Next | Command::Neighbour { .. } => {
            let later = input.command == Command::Neighbour { later: true }
                || input.command == Command::Next && !input.modified;
            let chapter = view.draft.spot().chapter.saturating_add_signed(if later { 1 } else { -1 });
            view.draft.look_at(Spot { chapter, level: None });
        }
        Command::Details => commands.call(ask_for_words),
        Command::Confirm if view.card().is_none() => commands.call(ask_for_words),
        Command::Confirm | Command::Back | Command::PackView => {
            commands.call(catch_up);
            commands.call(edit);
        }
        Command::TestPlay => {
            commands.call(catch_up);
            commands.call(play);
        }
        Command::New => {
            let room = || LevelFile::empty_room(LevelFile::UNTITLED);
            let new = [
                ("Level after this", Arrangement::AddLevel(room())),
                ("Chapter after this", Arrangement::AddChapter(room())),
            ];
            let answers = new.map(|(label, it)| MenuItem::new(label, calling_with(arrange, it)));
            commands.spawn(dialog("New", "", answers.into_iter().chain([MenuItem::closing("Cancel")])));
        }
        command => offer(command, || vec![Shareable::Pack(view.draft.path().into())], None, &mut commands),
    }
}

/// Goes back to the editor, on the level in focus. If the pack can no longer be read, the view just closes.
fn edit(screen: Top<(Entity, &PackView)>, mut commands: Commands) {
    let (screen, view) = *screen;
    commands.entity(screen).despawn();
    match LevelFile::open(view.draft.path(), view.index()) {
        Ok(file) => commands.trigger(Edit(file)),
        Err(error) => commands.notify(error.summary()),
    }
}

fn play(view: Top<&PackView>, mut commands: Commands) {
    match Playlist::open(view.draft.path()) {
        Ok(list) => {
            let index = view.index().min(list.entries.len() - 1);
            commands.trigger(Play(LevelSource::Listed(list.into(), index), Beginning::Trial));
        }
        Err(error) => commands.notify(error.summary()),
    }
}
