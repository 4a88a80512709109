//! What all screens share.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bevy::math::Vec2;

use crate::art::Contrast;
use crate::cli::OnEscape;
use crate::game::board::Placement;
use crate::game::cue::Cue;
use crate::game::input::Keymap;
use crate::play::{Dealer, ParBook, Playlist, Waker};
use crate::save::{Saves, Settings, Storage};

/// How soon another frame is needed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pace {
    #[default]
    Idle,
    /// For an answer from the background.
    Waiting,
    Moving,
}

pub struct Context {
    pub now: Duration,
    /// The window's size in the interface's units.
    pub canvas: Vec2,
    pub board: Placement,
    pub saves: Saves,
    pub settings: Settings,
    pub keymap: Keymap,
    pub campaign: Arc<Playlist>,
    pub pars: ParBook,
    pub dealer: Dealer,
    /// `None` where there are no files, and so no editor.
    pub levels_folder: Option<PathBuf>,
    pub waker: Waker,
    pub on_escape: OnEscape,
    pub cues: Vec<Cue>,
    /// Each with the time until which it shows.
    pub(super) notices: Vec<(String, Duration)>,
    pub(super) pace: Pace,
}

impl Context {
    pub fn new(storage: Arc<dyn Storage>, levels_folder: Option<PathBuf>, waker: Waker, on_escape: OnEscape) -> Self {
        let saves = Saves::new(storage);
        let settings = saves.settings();
        Self {
            now: Duration::ZERO,
            canvas: Vec2::new(1280.0, 720.0),
            board: Placement::default(),
            keymap: Keymap::new(&settings.keys),
            saves,
            settings,
            campaign: Arc::new(Playlist::campaign()),
            pars: ParBook::default(),
            dealer: Dealer::default(),
            levels_folder,
            waker,
            on_escape,
            cues: Vec::new(),
            notices: Vec::new(),
            pace: Pace::Idle,
        }
    }

    /// Shows a message over whatever screen is up, for as long as it takes to read.
    pub fn notify(&mut self, message: String) {
        let until = self.now + Duration::from_millis(2_000 + 70 * message.len().min(200) as u64);
        self.notices.retain(|(old, _)| *old != message);
        self.notices.push((message, until));
        self.notices.drain(..self.notices.len().saturating_sub(3));
    }

    pub fn keep_pace(&mut self, pace: Pace) {
        self.pace = self.pace.max(pace);
    }

    pub fn wait_while(&mut self, is_busy: bool) {
        self.keep_pace(if is_busy { Pace::Waiting } else { Pace::Idle });
    }

    pub fn keep_settings(&mut self) {
        self.settings.keys = self.keymap.changes();
        self.saves.keep_settings(&self.settings);
    }

    pub fn contrast(&self) -> Contrast {
        if self.settings.high_contrast { Contrast::High } else { Contrast::Normal }
    }

    /// Whether the window calls for the tighter layout.
    pub fn is_compact(&self) -> bool {
        self.canvas.x < 1000.0 || self.canvas.y < 660.0
    }

    /// Collects what the background has finished.
    pub(super) fn poll(&mut self) {
        self.pars.poll();
        self.dealer.poll();
        self.saves.take_notices().into_iter().for_each(|notice| self.notify(notice));
        self.notices.retain(|(_, until)| *until > self.now);
        self.wait_while(self.pars.is_busy() || self.dealer.is_busy() || !self.notices.is_empty());
    }
}
