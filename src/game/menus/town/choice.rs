//! What the player can do in the town, whether by key, mouse or touch.

use bevy::prelude::*;

use super::state::Town;
use crate::game::cue::Cue;
use crate::game::destinations::{Edit, Play};
use crate::game::input::Keymap;
use crate::game::menus::case_file;
use crate::game::screen::Top;
use crate::game::signal::{Call, Signal, calling_with};
use crate::game::ui::Notify;
use crate::play::LevelSource;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Choice {
    Walk {
        forward: bool,
        buildings: usize,
    },
    NextDistrict {
        forward: bool,
    },
    District(usize),
    /// The mouse is over the building with this index in the district.
    PointAt(usize),
    /// Plays that building. A finger cannot point first, so its first tap only brings up the brief.
    Press(usize),
    Play,
    Edit,
    CaseFile,
}

impl From<Choice> for Signal {
    fn from(choice: Choice) -> Self {
        calling_with(choose, choice)
    }
}

pub(super) fn choose(
    In(choice): In<Choice>,
    screen: Top<(Entity, &mut Town)>,
    keymap: Res<Keymap>,
    mut cues: MessageWriter<Cue>,
    mut commands: Commands,
) {
    let (entity, mut town) = screen.into_inner();
    let (before, list) = ((town.district, town.building), town.tally().list.clone());
    town.is_pointed_at = matches!(choice, Choice::PointAt(_) | Choice::Press(_));
    match choice {
        Choice::Walk { forward, buildings } => town.walk(forward, buildings),
        Choice::NextDistrict { forward } => town.turn(forward),
        Choice::District(district) => (town.district, town.building) = (district, 0),
        // The button may be of a district that an earlier press of this frame has left.
        Choice::PointAt(building) | Choice::Press(building) if building >= town.entries().len() => {}
        Choice::PointAt(building) => town.building = building,
        Choice::Press(building) => {
            if std::mem::replace(&mut town.building, building) == building || !keymap.is_touch {
                commands.call_with(choose, Choice::Play);
            }
        }
        Choice::Play => {
            commands.entity(entity).despawn();
            commands.trigger(Play::resumed(LevelSource::Listed(list, town.index())));
        }
        Choice::Edit => match list.open_to_edit(town.index()) {
            Some(Ok(file)) => {
                commands.entity(entity).despawn();
                commands.trigger(Edit(file));
            }
            Some(Err(error)) => commands.notify(error.summary()),
            None => {}
        },
        Choice::CaseFile if town.here().has_case => commands.call_with(case_file::open, (list, town.index())),
        Choice::CaseFile => {}
    }
    if (town.district, town.building) != before {
        cues.write(Cue::Tick);
    }
}
