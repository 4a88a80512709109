//! The settings screen. Each change takes effect and is saved at once.

use bevy::prelude::*;

use super::{keys, title};
use crate::format::abridged;
use crate::format::link::at_site;
use crate::game::frame::Frame;
use crate::game::input::Keymap;
use crate::game::platform;
use crate::game::profile::Preferences;
use crate::game::screen::{Screen, Shown};
use crate::game::sharing::{Backup, back_up};
use crate::game::signal::{Call, calling, calling_with};
use crate::game::ui::form::{Field, Form};
use crate::game::ui::key_hints::menu_hints;
use crate::game::ui::menu::{ClosesOnBack, Menu, MenuItem, list, turned};
use crate::game::ui::widgets::{page, panel};
use crate::game::ui::{Tone, View, WindowMetrics, paragraph, scrolling, text};
use crate::save::{Repeat, Settings, ShowPar, TextSize};

pub fn plugin(app: &mut App) {
    title::add_entry(app, "Settings", calling(open));
    app.add_systems(Update, view.in_set(Frame::View));
}

#[derive(Component)]
#[require(Screen, ClosesOnBack)]
struct SettingsScreen;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Volume,
    FullScreen,
    TextSize,
    Repeat,
    ReducedMotion,
    HighContrast,
    ShowPar,
    Site,
    Export,
    Import,
    Keys,
}

fn items() -> impl Iterator<Item = (Item, &'static str)> {
    let all = [
        (Item::Volume, "Volume"),
        (Item::FullScreen, "Full screen"),
        (Item::TextSize, "Text size"),
        (Item::Repeat, "Held keys repeat"),
        (Item::ShowPar, "Show par in play"),
        (Item::ReducedMotion, "Reduced motion"),
        (Item::HighContrast, "High contrast"),
        (Item::Site, "Address for links…"),
        (Item::Export, "Export a backup…"),
        (Item::Import, "Import a backup…"),
        (Item::Keys, "Change keys…"),
    ];
    all.into_iter().filter(|&(item, _)| !matches!(item, Item::FullScreen | Item::Site) || platform::OWNS_WINDOW)
}

pub fn open(mut commands: Commands) {
    let items = items().map(|(item, label)| {
        MenuItem::new(label, calling_with(change, (item, None))).turning(|up| calling_with(change, (item, Some(up))))
    });
    commands.spawn((SettingsScreen, Menu::new(items)));
}

fn set_site(In(site): In<String>, mut preferences: ResMut<Preferences>) {
    preferences.settings.site = at_site(&site, "");
}

/// Changes a setting. `turn` is `Some(true)` to turn it up, `Some(false)` to turn it down, or `None` if it was chosen.
fn change(In((item, turn)): In<(Item, Option<bool>)>, mut preferences: ResMut<Preferences>, mut commands: Commands) {
    let settings = &mut preferences.settings;
    let up = turn.unwrap_or(true);
    match item {
        Item::Volume if turn.is_none() => settings.volume = (settings.volume + 1) % (Settings::LOUDEST + 1),
        Item::Volume if up => settings.volume = (settings.volume + 1).min(Settings::LOUDEST),
        Item::Volume => settings.volume = settings.volume.saturating_sub(1),
        Item::FullScreen => settings.full_screen ^= true,
        Item::TextSize => settings.text_size = turned(&TextSize::ALL, settings.text_size, up),
        Item::Repeat => settings.repeat = turned(&Repeat::ALL, settings.repeat, up),
        Item::ReducedMotion => settings.reduced_motion ^= true,
        Item::HighContrast => settings.high_contrast ^= true,
        Item::ShowPar => settings.show_par = turned(&ShowPar::ALL, settings.show_par, up),
        Item::Keys if up => commands.call(keys::open),
        Item::Export if up => commands.call_with(back_up, Backup::Export),
        Item::Import if up => commands.call_with(back_up, Backup::Import),
        Item::Site if up => {
            let field = Field::new("Where the browser game is, from https:// on", &settings.site);
            commands.spawn(
                Form::new("Address for links", [field]).answered(|texts| calling_with(set_site, texts.concat())),
            );
        }
        Item::Site | Item::Export | Item::Import | Item::Keys => {}
    }
}

fn view(
    screen: Shown<(&SettingsScreen, &Menu, &mut View)>,
    preferences: Res<Preferences>,
    keymap: Res<Keymap>,
    metrics: Res<WindowMetrics>,
) {
    let ((_, menu, mut view), settings) = (screen.into_inner(), &preferences.settings);
    let switch = |is_on| String::from(if is_on { "on" } else { "off" });
    let lines = items().enumerate().map(|(index, (item, _))| {
        let value = match item {
            Item::Volume if !platform::HAS_SOUND => {
                return menu.item(index, [text("built without sound", 15.0, Tone::Muted)], &metrics);
            }
            Item::Volume => format!("{}%", 10 * settings.volume),
            Item::FullScreen => switch(settings.full_screen),
            Item::TextSize => format!("{:?}", settings.text_size).to_lowercase(),
            Item::Repeat => format!("{:?}", settings.repeat).to_lowercase(),
            Item::ReducedMotion => switch(settings.reduced_motion),
            Item::HighContrast => switch(settings.high_contrast),
            Item::ShowPar => match settings.show_par {
                ShowPar::Never => "never".into(),
                ShowPar::OnRetries => "on retries".into(),
                ShowPar::Always => "always".into(),
            },
            Item::Site => {
                return menu.item(
                    index,
                    [paragraph(abridged(settings.site(), 26), 15.0, Tone::Muted).shrink()],
                    &metrics,
                );
            }
            Item::Export | Item::Import | Item::Keys => return menu.item(index, [], &metrics),
        };
        menu.dial(index, &value, &metrics)
    });
    let body = panel([scrolling([list("Settings", lines)])]).up_to(540.0);
    view.set_if_neq(View::of(page(&keymap, "Settings", body, menu_hints("change"))));
}
