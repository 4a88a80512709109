//! Makes a GIF of the player's escape. A small dialog waits for it, and closing that dialog cancels the work.

use std::sync::Arc;

use bevy::prelude::*;

use super::give::{GiveFile, give_file};
use crate::art::film::Film;
use crate::format::{counted, sentence};
use crate::game::frame::{Frame, FrameDemand};
use crate::game::screen::Top;
use crate::game::signal::Call;
use crate::game::ui::Notify;
use crate::game::ui::dialog::dialog;
use crate::game::ui::menu::MenuItem;
use crate::play::{FAULT, Job};
use crate::rules::{Direction, Level, State};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, wait.in_set(Frame::Advance));
}

#[derive(Component)]
struct Filming {
    name: String,
    job: Job<Result<Vec<u8>, String>>,
}

pub fn film(In((level, moves)): In<(Arc<Level>, Vec<Direction>)>, mut commands: Commands) {
    let documents = State::after_escape(&level, &moves).map_or(0, |end| end.score().documents);
    let (name, caption) = (level.name.clone(), format!("{} taken · Latchkey", counted(documents, "document")));
    let job = Job::film(Film { level, moves, caption, width: None });
    commands.spawn((Filming { name, job }, dialog("Making the GIF…", "", [MenuItem::closing("Cancel")])));
}

fn wait(screen: Top<(Entity, &mut Filming)>, mut demand: ResMut<FrameDemand>, mut commands: Commands) {
    let (screen, mut filming) = screen.into_inner();
    filming.job.poll();
    demand.wait_while(true);
    if !filming.job.is_finished() {
        return;
    }
    commands.entity(screen).despawn();
    match filming.job.answer() {
        Some(Ok(gif)) => commands.call_with(give_file, GiveFile::new(&filming.name, "gif", gif.clone())),
        Some(Err(why)) => commands.notify(sentence(why)),
        None => commands.notify(FAULT),
    }
}
