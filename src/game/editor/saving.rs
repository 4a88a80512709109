//! Saving and leaving, with a question wherever work could be lost.

use std::sync::Arc;

use super::Editor;
use crate::cli::tell;
use crate::design::{Document, SaveError};
use crate::format::ron_text;
use crate::game::screens::{Answer, Context, Dialog, Nav, SettingsScreen};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Exit {
    Leave,
    Quit,
}

impl Editor {
    pub(super) fn is_unsaved(&self) -> bool {
        let (draft, saved) = (self.draft.level(), self.document.saved());
        !Arc::ptr_eq(draft, saved) && draft != saved
    }

    pub(super) fn menu(&mut self) -> Nav {
        self.exit = None;
        let answers = [
            ("Keep editing", Answer::Cancel),
            ("Save", Answer::Save),
            ("Settings and keys", Answer::Settings),
            ("Leave the editor", Answer::Leave),
            ("Quit", Answer::Quit),
        ];
        Nav::push(Dialog::new("Editor", &self.document.path().display().to_string(), answers))
    }

    pub(super) fn leave(&mut self, exit: Exit) -> Nav {
        self.exit = Some(exit);
        if !self.is_unsaved() {
            return self.go_on();
        }
        let answers = [
            ("Keep editing", Answer::Cancel),
            ("Save and leave", Answer::Save),
            ("Leave without saving", Answer::Discard),
        ];
        let text = format!("Your changes are not in {} yet.", self.document.path().display());
        Nav::push(Dialog::new("Save before you go?", &text, answers))
    }

    /// Leaves, if that was what the player set out to do.
    fn go_on(&mut self) -> Nav {
        match self.exit.take() {
            Some(Exit::Leave) => Nav::Pop,
            Some(Exit::Quit) => Nav::Close,
            None => Nav::Stay,
        }
    }

    pub(super) fn answered(&mut self, answer: Answer, context: &mut Context) -> Nav {
        // The heading shows a plain save. A notice is for where a new file has gone.
        let (level, is_news) = (self.draft.level().clone(), answer == Answer::SaveCopy || !self.document.exists());
        let saved = match (answer, context.levels_folder.clone()) {
            (Answer::Save, _) => self.document.save(&level, false),
            (Answer::Overwrite, _) => self.document.save(&level, true),
            (Answer::SaveCopy, Some(folder)) => self.document.save_copy(&level, &folder),
            (Answer::Reload, _) => return self.reload(context),
            (Answer::Settings, _) => return Nav::push(SettingsScreen::default()),
            (Answer::Leave, _) => return self.leave(Exit::Leave),
            (Answer::Quit, _) => return self.leave(Exit::Quit),
            (Answer::Discard, _) => {
                self.draft.replace((**self.document.saved()).clone());
                return self.go_on();
            }
            _ => {
                self.exit = None;
                return Nav::Stay;
            }
        };
        let (keep, copy) = (("Keep editing", Answer::Cancel), ("Save a copy with your levels", Answer::SaveCopy));
        let copy = context.levels_folder.is_some().then_some(copy);
        match saved {
            Ok(()) => {
                if is_news {
                    context.notify(format!("Saved {}", self.document.path().display()));
                }
                self.go_on()
            }
            Err(SaveError::ChangedOnDisk) => {
                let text =
                    format!("Something else has written to {} since you opened it.", self.document.path().display());
                let others =
                    [("Load that version (undoable)", Answer::Reload), ("Overwrite that version", Answer::Overwrite)];
                Nav::push(Dialog::new("The file has changed", &text, [keep].into_iter().chain(copy).chain(others)))
            }
            Err(SaveError::Failed(why)) => {
                let answers = [keep, ("Try again", Answer::Save)].into_iter().chain(copy);
                Nav::push(Dialog::new("Not saved", &format!("{why}. Your work is still here."), answers))
            }
        }
    }

    /// Keeps unsaved work as a copy, and says where on the terminal.
    pub(super) fn rescue(&mut self, context: &Context) {
        if let Some(folder) = context.levels_folder.as_ref().filter(|_| self.is_unsaved()) {
            match self.document.save_copy(self.draft.level(), folder) {
                Ok(()) => tell(&format_args!("Your unsaved work is in {}", self.document.path().display())),
                Err(_) => {
                    tell(&format_args!("Your unsaved work could not be saved:\n{}", ron_text(self.draft.level())))
                }
            }
        }
    }

    fn reload(&mut self, context: &mut Context) -> Nav {
        self.exit = None;
        match Document::open(self.document.path(), 0) {
            Ok(document) => {
                let has_changed = self.draft.replace((**document.saved()).clone());
                self.document = document;
                self.edited(has_changed);
            }
            Err(error) => context.notify(error.summary()),
        }
        Nav::Stay
    }
}
