//! The pause menu, and the ways on from a level.

use super::{Beginning, Heist};
use crate::design::Document;
use crate::format::{ron_text, write_new_level};
use crate::game::editor::Editor;
use crate::game::platform;
use crate::game::screens::{Answer, Context, Dealing, Dialog, Ending, Help, Levels, Nav, SettingsScreen};
use crate::play::Action;
use crate::save::Origin;

impl Heist {
    pub(super) fn pause(&self, context: &Context) -> Nav {
        let has_files = context.levels_folder.is_some() && self.has_level;
        let all = [
            ("Resume", Answer::Cancel, true),
            ("Restart", Answer::Restart, self.has_level),
            ("Levels", Answer::Levels, true),
            ("How to play", Answer::Help, true),
            ("Settings", Answer::Settings, true),
            ("Save this level as RON", Answer::SaveCopy, has_files),
            ("Open in the editor", Answer::Edit, has_files),
            ("Title screen", Answer::Leave, true),
            ("Quit", Answer::Quit, platform::OWNS_WINDOW),
        ];
        let offered = all.into_iter().filter_map(|(label, answer, is_offered)| is_offered.then_some((label, answer)));
        Nav::push(Dialog::new("Paused", "", offered))
    }

    pub(super) fn answered(&mut self, answer: Answer, context: &mut Context) -> Nav {
        match (answer, context.levels_folder.clone()) {
            (Answer::Escape, _) => self.act(Action::Escape { confirmed: true }, context),
            (Answer::Restart, _) => self.act(Action::Restart, context),
            (Answer::Levels, _) => Nav::home_then(Levels::new(Some(self.list.clone()), Some(self.level()), context)),
            (Answer::Help, _) => Nav::push(Help),
            (Answer::Settings, _) => Nav::push(SettingsScreen::default()),
            (Answer::SaveCopy, Some(folder)) => {
                context.notify(match write_new_level(&folder, &self.level().name, &ron_text(self.level())) {
                    Ok(path) => format!("Saved as {}", path.display()),
                    Err(error) => format!("Cannot save in {}: {error}", folder.display()),
                });
                Nav::Stay
            }
            (Answer::Edit, Some(folder)) => {
                let own_file = self.list.entries[self.index]
                    .file
                    .as_ref()
                    .and_then(|(file, case)| Document::open(file, *case).ok());
                Nav::push(Editor::new(own_file.unwrap_or_else(|| Document::unsaved(&folder, self.level().clone()))))
            }
            (Answer::Leave, _) => Nav::Home(None),
            (Answer::Quit, _) => Nav::Close,
            _ => Nav::Stay,
        }
    }

    /// What confirming on the result screen does, if anything. A single file stays on its level.
    pub(super) fn onward_label(&self) -> Option<&'static str> {
        match self.list.origin {
            _ if self.beginning == Beginning::Trial => Some("back to the editor"),
            Origin::Endless { .. } => Some("next level"),
            Origin::Daily { .. } => Some("finish"),
            _ if self.index + 1 < self.list.entries.len() => Some("next level"),
            _ => (self.list.entries.len() > 1).then_some("finish"),
        }
    }

    pub(super) fn go_onward(&self, context: &mut Context) -> Nav {
        match self.list.origin {
            _ if self.onward_label().is_none() => Nav::Stay,
            _ if self.beginning == Beginning::Trial => Nav::Pop,
            Origin::Endless { seed, difficulty } => Nav::replace(Dealing::endless(seed.wrapping_add(1), difficulty)),
            Origin::Daily { .. } => Nav::Pop,
            _ if self.index + 1 == self.list.entries.len() => Nav::replace(Ending::new(self.list.clone(), context)),
            _ => Nav::replace(Self::new(self.list.clone(), self.index + 1, self.beginning, context)),
        }
    }
}
