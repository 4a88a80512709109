//! Choosing a generated level.

use super::menu::{Menu, Pick, menu_hints, page, turned};
use super::{Context, Dealing, Nav, Screen};
use crate::design::Difficulty;
use crate::game::input::{Command, Input};
use crate::game::ui::widgets::{KeyHint, panel};
use crate::game::ui::{Element, Tone, column, paragraph, row, text};
use crate::play::random_seed;

const PLAY: usize = 0;
const DIFFICULTY: usize = 1;
const SEED: usize = 2;
const SHUFFLE: usize = 3;

pub struct Endless {
    menu: Menu,
    difficulty: Difficulty,
    seed: u64,
    /// The first digit typed replaces a seed that the player did not choose.
    is_typed: bool,
    /// The last thing typed could not be part of a seed.
    is_refused: bool,
}

impl Endless {
    pub fn new() -> Self {
        Self {
            menu: Menu::default(),
            difficulty: Difficulty::Easy,
            seed: random_seed(),
            is_typed: false,
            is_refused: false,
        }
    }

    fn type_digits(&mut self, digits: &str) {
        let so_far = if self.is_typed { self.seed } else { 0 };
        match format!("{so_far}{}", digits.trim()).parse() {
            Ok(seed) => (self.seed, self.is_typed, self.menu.focus) = (seed, true, SEED),
            Err(_) => self.is_refused = true,
        }
    }
}

impl Screen for Endless {
    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        self.is_refused = false;
        match (self.menu.handle(&input, SHUFFLE + 1, context), input) {
            (Some(Pick::Back), _) => return Nav::Pop,
            (Some(Pick::Chosen(SEED)), Input::Choose(_)) => self.is_typed = false,
            (Some(Pick::Chosen(PLAY | SEED)), _) => {
                return Nav::Replace(Dealing::endless(self.seed, self.difficulty).or_dealt(context));
            }
            (Some(Pick::Chosen(DIFFICULTY)), _) => self.difficulty = turned(&Difficulty::ALL, self.difficulty, true),
            (Some(Pick::Adjusted(PLAY | DIFFICULTY, up)), _) => {
                self.difficulty = turned(&Difficulty::ALL, self.difficulty, up)
            }
            (Some(Pick::Adjusted(SEED, up)), _) => self.seed = self.seed.saturating_add_signed(if up { 1 } else { -1 }),
            (Some(Pick::Chosen(SHUFFLE)), _) => (self.seed, self.is_typed) = (random_seed(), false),
            (_, Input::Typed(digits)) => self.type_digits(&digits),
            (_, Input::Command(Command::Erase, _)) => {
                (self.seed, self.is_typed, self.menu.focus) = (self.seed / 10, true, SEED)
            }
            _ => {}
        }
        Nav::Stay
    }

    fn tick(&mut self, context: &mut Context) -> Nav {
        context.dealer.level(self.seed, self.difficulty);
        Nav::Stay
    }

    fn view(&self, context: &Context) -> Element {
        let about = "Every building has a proven par, and walking to the nearest thing will miss it. \
                     A seed gives the same building to everyone.";
        let caret = if self.menu.focus == SEED { "_" } else { " " };
        let items = [
            self.menu.item(PLAY, "Play", [], context),
            self.menu.dial(DIFFICULTY, "Difficulty", self.difficulty.to_string(), context),
            self.menu.item(SEED, "Seed", [text(format!("{}{caret}", self.seed), 18.0, Tone::You).code()], context),
            self.menu.item(SHUFFLE, "Another seed", [], context),
        ];
        let limit =
            if self.is_refused { format!("A seed is a whole number up to {}.", u64::MAX) } else { String::new() };
        let limit = row([text(limit, 14.0, Tone::Loss)]).height(18.0).pad(18.0, 0.0);
        let body = panel([paragraph(about, 16.0, Tone::Muted).pad(18.0, 6.0), column(items), limit]).width(540.0);
        page(context, "Endless", body, menu_hints("confirm").into_iter().chain([KeyHint::new("0–9", "type a seed")]))
    }
}
