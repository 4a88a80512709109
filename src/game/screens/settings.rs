//! The settings. Each change shows and is saved at once.

use super::keys::KeysScreen;
use super::menu::{Menu, Pick, menu_hints, page, turned};
use super::{Context, Nav, Screen};
use crate::game::input::Input;
use crate::game::ui::widgets::panel;
use crate::game::ui::{Element, Tone, column, text};
use crate::game::{HAS_SOUND, platform};
use crate::save::{Repeat, Settings, TextSize};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Volume,
    FullScreen,
    TextSize,
    Repeat,
    ReducedMotion,
    HighContrast,
    Keys,
}

#[derive(Default)]
pub struct SettingsScreen {
    menu: Menu,
}

fn items() -> Vec<Item> {
    use Item::*;
    let all = [Volume, FullScreen, TextSize, Repeat, ReducedMotion, HighContrast, Keys];
    all.into_iter().filter(|&item| item != FullScreen || platform::OWNS_WINDOW).collect()
}

impl Screen for SettingsScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        let (item, up, is_chosen) = match self.menu.handle(&input, items().len(), context) {
            Some(Pick::Chosen(index)) => (items()[index], true, true),
            Some(Pick::Adjusted(index, up)) => (items()[index], up, false),
            Some(Pick::Back) => return Nav::Pop,
            None => return Nav::Stay,
        };
        let settings = &mut context.settings;
        match item {
            Item::Volume if is_chosen => settings.volume = (settings.volume + 1) % (Settings::LOUDEST + 1),
            Item::Volume if up => settings.volume = (settings.volume + 1).min(Settings::LOUDEST),
            Item::Volume => settings.volume = settings.volume.saturating_sub(1),
            Item::FullScreen => settings.full_screen ^= true,
            Item::TextSize => settings.text_size = turned(&TextSize::ALL, settings.text_size, up),
            Item::Repeat => settings.repeat = turned(&Repeat::ALL, settings.repeat, up),
            Item::ReducedMotion => settings.reduced_motion ^= true,
            Item::HighContrast => settings.high_contrast ^= true,
            Item::Keys => return if up { Nav::push(KeysScreen::default()) } else { Nav::Stay },
        }
        context.keep_settings();
        Nav::Stay
    }

    fn view(&self, context: &Context) -> Element {
        let (settings, menu) = (&context.settings, &self.menu);
        let switch = |is_on| if is_on { "on" } else { "off" };
        let lines = items().into_iter().enumerate().map(|(index, item)| match item {
            Item::Volume if !HAS_SOUND => {
                menu.item(index, "Volume", [text("built without sound", 15.0, Tone::Muted)], context)
            }
            Item::Volume => menu.dial(index, "Volume", format!("{}%", 10 * settings.volume), context),
            Item::FullScreen => menu.dial(index, "Full screen", switch(settings.full_screen), context),
            Item::TextSize => {
                menu.dial(index, "Text size", format!("{:?}", settings.text_size).to_lowercase(), context)
            }
            Item::Repeat => {
                menu.dial(index, "Held keys repeat", format!("{:?}", settings.repeat).to_lowercase(), context)
            }
            Item::ReducedMotion => menu.dial(index, "Reduced motion", switch(settings.reduced_motion), context),
            Item::HighContrast => menu.dial(index, "High contrast", switch(settings.high_contrast), context),
            Item::Keys => menu.item(index, "Change keys…", [], context),
        });
        page(context, "Settings", panel([column(lines)]).width(540.0), menu_hints("change"))
    }
}
