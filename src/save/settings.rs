//! The player's settings, and how two games' changes to them are merged.

use std::io;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Saves;
use super::files::Merge;
use super::version::{self, Saved, contents};
use crate::controls::{Clash, KeyChoices, key_label, merged_choices};

pub(super) const FILE: &str = "settings.ron";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The volume, from 0 to [`Settings::LOUDEST`].
    pub volume: u8,
    pub full_screen: bool,
    pub text_size: TextSize,
    pub repeat: Repeat,
    pub reduced_motion: bool,
    pub high_contrast: bool,
    pub show_par: ShowPar,
    /// The web address of the browser game, which shared links begin with.
    pub site: String,
    pub keys: KeyChoices,
}

impl Settings {
    pub const LOUDEST: u8 = 10;

    /// Reads the player's settings for the command line. Unlike [`Saves::settings`], it never sets a file aside.
    pub fn of_player() -> Self {
        let text = super::usual_storage().read(FILE).ok().flatten().unwrap_or_default();
        version::read(&encoding_rs::UTF_8.decode(&text).0).unwrap_or_default()
    }

    /// The address that links begin with: the player's setting, or else the one built in, or else an empty string.
    pub fn site(&self) -> &str {
        if self.site.is_empty() { option_env!("LATCHKEY_SITE").unwrap_or_default() } else { &self.site }
    }
}

impl Saved for Settings {
    /// Version 1 had no `show_par` and no `site`.
    const VERSION: u32 = 2;

    fn migrate(version: u32, text: &str) -> Option<Self> {
        contents(text).filter(|_| version == 1)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 6,
            full_screen: false,
            text_size: TextSize::Normal,
            repeat: Repeat::Normal,
            reduced_motion: false,
            high_contrast: false,
            show_par: ShowPar::OnRetries,
            site: String::new(),
            keys: KeyChoices::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TextSize {
    Normal,
    Large,
    Largest,
}

impl TextSize {
    pub const ALL: [Self; 3] = [Self::Normal, Self::Large, Self::Largest];

    pub fn factor(self) -> f32 {
        match self {
            Self::Normal => 1.0,
            Self::Large => 1.12,
            Self::Largest => 1.25,
        }
    }
}

/// When par, most documents and the player's best are on screen during play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ShowPar {
    Never,
    /// They are shown once the player has escaped from the level.
    OnRetries,
    Always,
}

impl ShowPar {
    pub const ALL: [Self; 3] = [Self::Never, Self::OnRetries, Self::Always];
}

/// How a held key repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Repeat {
    Off,
    Slow,
    Normal,
    Fast,
}

impl Repeat {
    pub const ALL: [Self; 4] = [Self::Off, Self::Slow, Self::Normal, Self::Fast];

    /// Returns the delay before the first repeat and the interval between later ones, or `None` if repeat is off.
    pub fn timing(self) -> Option<(Duration, Duration)> {
        let (first, rest) = match self {
            Self::Off => return None,
            Self::Slow => (350, 160),
            Self::Normal => (220, 90),
            Self::Fast => (170, 50),
        };
        Some((Duration::from_millis(first), Duration::from_millis(rest)))
    }
}

pub(super) fn checked(settings: Settings) -> Option<Settings> {
    (settings.volume <= Settings::LOUDEST).then_some(settings)
}

/// The result of merging two sets of settings, with the choices that were overruled.
pub(super) struct MergedSettings {
    pub settings: Settings,
    /// The names of the settings that both sides have changed, each to something else.
    pub overruled: Vec<&'static str>,
    pub clashes: Vec<Clash>,
}

/// Applies to `theirs` the changes that led from `base` to `ours`. Where both changed a setting, `ours` wins.
pub(super) fn merged(base: &Settings, ours: &Settings, mut theirs: Settings) -> MergedSettings {
    let mut overruled = Vec::new();
    macro_rules! carry_over {
        ($($field:ident $name:literal),*) => {
            // This pattern fails to compile if a field is missing from the list below.
            let Settings { $($field,)* keys: _ } = ours;
            $(if *$field != base.$field {
                if theirs.$field != base.$field && theirs.$field != *$field {
                    overruled.push($name);
                }
                theirs.$field.clone_from($field);
            })*
        };
    }
    carry_over!(
        volume "volume", full_screen "full screen", text_size "text size", repeat "key repeat",
        reduced_motion "reduced motion", high_contrast "high contrast", show_par "when par is shown",
        site "address for links"
    );
    let (keys, clashes) = merged_choices(&base.keys, &ours.keys, &theirs.keys);
    MergedSettings { settings: Settings { keys, ..theirs }, overruled, clashes }
}

impl Merge for Settings {
    fn read(saves: &Saves, name: &str) -> (Self, bool) {
        let (settings, may_write) = saves.read_before_write(name, &checked);
        (settings.unwrap_or_default(), may_write)
    }

    fn write(&self, _: &Self, saves: &Saves, name: &str) -> io::Result<()> {
        saves.write_file(name, self)
    }

    fn merged(base: &Self, ours: &Self, theirs: Self, saves: &Saves) -> Self {
        let MergedSettings { settings, clashes, .. } = merged(base, ours, theirs);
        for Clash { key, winner, loser } in clashes {
            let key = key_label(&key);
            saves.notify(format!("Another window had put “{loser}” on {key}. That key is for “{winner}” now."));
        }
        settings
    }
}

impl Saves {
    pub fn settings(&self) -> Settings {
        self.load(FILE, checked).unwrap_or_default()
    }

    /// Saves only what differs from `old`, so that another game's changes in the meantime are kept.
    pub fn keep_settings(&self, old: &Settings, new: &Settings) {
        self.update(FILE, |saved: &mut Settings| *saved = Merge::merged(old, new, saved.clone(), self));
    }
}
