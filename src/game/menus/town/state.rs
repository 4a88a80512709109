//! What the town's screen holds: its districts, and the building in focus.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use crate::format::pack::ChapterTitle;
use crate::game::menus::tally::Tally;
use crate::game::screen::Screen;
use crate::game::ui::OwnScene;
use crate::game::ui::menu::ClosesOnBack;
use crate::play::{Entry, Playlist};
use crate::save::Origin;

/// One chapter of one list.
pub(super) struct District {
    pub title: ChapterTitle,
    /// The index of the list's tally.
    pub tally: usize,
    /// The indexes of the chapter's entries in the list.
    pub levels: Range<usize>,
    pub has_case: bool,
}

#[derive(Component, Default)]
#[require(Screen, ClosesOnBack, OwnScene)]
pub(super) struct Town {
    pub tallies: Vec<Tally>,
    pub districts: Vec<District>,
    pub district: usize,
    /// The index of the building in focus, within its district.
    pub building: usize,
    /// Whether the mouse moved the focus there. The street then stays still, so that nothing slides from under it.
    pub is_pointed_at: bool,
    /// The files in the player's folder that hold no levels, or too many to list.
    pub unlisted: Vec<PathBuf>,
    /// The playlist that was being played when this screen opened, and the index of the level in it.
    pub opened_on: Option<(Arc<Playlist>, usize)>,
}

impl Town {
    /// Returns a district's playlist origin and title, which identify it even after an import has changed its index.
    pub fn identity(&self, district: usize) -> (&Origin, &ChapterTitle) {
        let District { tally, levels, .. } = &self.districts[district];
        let list = &self.tallies[*tally].list;
        (&list.origin, &list.entries[levels.start].chapter)
    }

    pub fn here(&self) -> &District {
        &self.districts[self.district]
    }

    pub fn tally(&self) -> &Tally {
        &self.tallies[self.here().tally]
    }

    /// The entries of the district in view.
    pub fn entries(&self) -> &[Entry] {
        &self.tally().list.entries[self.here().levels.clone()]
    }

    /// The index in its playlist of the building in focus.
    pub fn index(&self) -> usize {
        self.here().levels.start + self.building
    }

    /// Goes to the next or the previous district, wrapping round, and to its first building.
    pub fn turn(&mut self, forward: bool) {
        self.district = (self.district + if forward { 1 } else { self.districts.len() - 1 }) % self.districts.len();
        self.building = 0;
    }

    /// Goes along the street by up to `buildings`, or from its end into the next district.
    pub fn walk(&mut self, forward: bool, buildings: usize) {
        let last = self.entries().len() - 1;
        match forward {
            true if self.building < last => self.building = (self.building + buildings).min(last),
            false if self.building > 0 => self.building = self.building.saturating_sub(buildings),
            true => self.turn(true),
            false => {
                self.turn(false);
                self.building = self.entries().len() - 1;
            }
        }
    }
}
