//! Tests that drive the whole game without a window, from key presses and clicks to what is on the screen.

mod backups;
mod campaign;
mod coach;
mod daily;
mod editing;
mod feel;
mod gadgets;
mod guards;
mod hard_use;
mod hinted;
mod keeping;
mod keyboards;
mod layout;
mod lessons;
mod menus;
mod mouse;
mod player;
mod playing;
mod sharing;
mod story;
mod structure;
mod touch;
mod town;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::Headless;
use super::cue::Cue;
use crate::play::{Playlist, Start};
use crate::rules::testing::{level, moves};
use crate::rules::{Direction, Level, Run};
use crate::save::{Folder, Saves};

/// A plan whose par is 12 steps, by the lower entrance.
const TWO_WINGS: &str = "******* .$.A$** ***.*** .a...** *******";
const PAR_ROUTE: &str = "DDDDRRRRUURLLLLL";

fn campaign_level(name: &str) -> Arc<Level> {
    Playlist::campaign().entries.into_iter().map(|entry| entry.level.unwrap()).find(|it| it.name == name).unwrap()
}

fn playing(rows: &str, route: &str) -> Headless {
    let mut game = Headless::playing([level(rows, "")]);
    game.walk(&moves(route));
    game
}

fn opening(path: &Path, home: Option<&Path>) -> Headless {
    Headless::new(Start::Play(Playlist::open(path).unwrap(), 0), home)
}

fn at_home(home: &Path) -> Headless {
    Headless::new(Start::Title, Some(home))
}

fn saves_in(home: &Path) -> Saves {
    Saves::new(Arc::new(Folder(home.into())))
}

/// Gives a level the record that this route makes.
fn keep_record(saves: &Saves, level: &Arc<Level>, route: Vec<Direction>) {
    let mut run = Run::new(level.clone());
    run.walk(route);
    assert!(saves.offer_record(&run));
}

impl Headless {
    #[track_caller]
    fn expect(&mut self, words: &str) {
        let text = self.text();
        assert!(text.contains(words), "{words:?} is not in {text:?}");
    }

    #[track_caller]
    fn expect_no(&mut self, words: &str) {
        let text = self.text();
        assert!(!text.contains(words), "{words:?} is in {text:?}");
    }

    /// Runs frames until these words show, for results from another thread. The limit only turns a hang into a failure.
    #[track_caller]
    fn wait_for(&mut self, words: &str) {
        for _ in 0..20_000 {
            if self.text().contains(words) {
                return;
            }
            std::thread::sleep(Duration::from_millis(3));
            self.frame(Duration::from_millis(3));
        }
        self.expect(words);
    }

    /// Walks the solver's route for the level on the board by key presses, and then escapes.
    fn play_par(&mut self) {
        let level = self.level();
        self.walk(&crate::solver::par_within(&level, 500 * crate::effort::WORK_PER_MS).moves);
        self.tap("Enter");
        self.frame(Duration::from_secs(1));
        self.settle();
    }
}
