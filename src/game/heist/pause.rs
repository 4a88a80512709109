//! The pause menu.

use super::Heist;
use crate::design::Document;
use crate::format::{ron_text, write_new_level};
use crate::game::editor::Editor;
use crate::game::platform;
use crate::game::screens::{Answer, Context, Dialog, Help, Levels, Nav, SettingsScreen};
use crate::play::Action;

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
            ("Open in the editor (shows par)", Answer::Edit, has_files),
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
            (Answer::Levels, _) => {
                Nav::home_then(Levels::new(Some(self.list.clone()), Some((&self.list.origin, self.level())), context))
            }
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
                // The editor shows par and its route. That is no spoiler in a file of one's own.
                if self.list.entries[self.index].file.is_none() && self.debrief.is_none() {
                    self.session.mark_hinted();
                    self.touch(context);
                }
                let document = match &self.list.entries[self.index].file {
                    Some((file, case)) => Document::open(file, *case),
                    None => Ok(Document::unsaved(&folder, self.level().clone())),
                };
                document
                    .map_err(|error| context.notify(error.summary()))
                    .map_or(Nav::Stay, |it| Nav::push(Editor::new(it)))
            }
            (Answer::Leave, _) => Nav::Home(None),
            (Answer::Quit, _) => Nav::Close,
            _ => Nav::Stay,
        }
    }
}
