//! The moment it takes to make a level.

use web_time::SystemTime;

use super::menu::page;
use super::{Context, Nav, Screen};
use crate::design::Difficulty;
use crate::game::heist::{Beginning, Heist};
use crate::game::input::{Command, Input};
use crate::game::ui::{Element, Tone, text};
use crate::play::{Playlist, daily};
use crate::save::Origin;

/// Gives way to the level as soon as that is made.
pub struct Dealing {
    origin: Origin,
    seed: u64,
    difficulty: Difficulty,
}

impl Dealing {
    pub fn endless(seed: u64, difficulty: Difficulty) -> Self {
        Self { origin: Origin::Endless { seed, difficulty }, seed, difficulty }
    }

    pub fn daily() -> Self {
        let (date, seed, difficulty) = daily(SystemTime::now());
        Self { origin: Origin::Daily { date }, seed, difficulty }
    }

    fn dealt(&self, context: &mut Context) -> Option<Box<dyn Screen>> {
        let list = Playlist::single(self.origin.clone(), context.dealer.level(self.seed, self.difficulty)?);
        Some(Box::new(Heist::new(list.into(), 0, Beginning::Resumed, context)))
    }

    /// The level itself if it was made ahead, so that no press falls on this screen.
    pub fn or_dealt(self, context: &mut Context) -> Box<dyn Screen> {
        self.dealt(context).unwrap_or_else(|| Box::new(self))
    }
}

impl Screen for Dealing {
    fn handle(&mut self, input: Input, _: &mut Context) -> Nav {
        if matches!(input, Input::Command(Command::Back, _)) { Nav::Pop } else { Nav::Stay }
    }

    fn tick(&mut self, context: &mut Context) -> Nav {
        self.dealt(context).map_or(Nav::Stay, Nav::Replace)
    }

    fn view(&self, context: &Context) -> Element {
        page(context, "A new building", text("Drawing up the plans…", 20.0, Tone::Muted), [])
    }
}
