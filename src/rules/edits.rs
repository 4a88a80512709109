//! The entries of a run's undo and redo stacks.

use serde::{Deserialize, Serialize};

/// A change to a run's path. Applying one yields the edit that reverses it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Edit {
    /// Takes back this many moves.
    Back(usize),
    /// Makes these moves.
    Walk(String),
    /// Switches to another attempt, given as its moves and whether it was hinted.
    /// This is a restart or the undoing of one, so either that attempt or the current one has no moves.
    Attempt(String, bool),
}

/// A stack of edits that stores repeats as a count, because nearly every entry takes back one move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Edits(Vec<(Edit, u32)>);

impl Edits {
    pub fn last(&self) -> Option<&Edit> {
        self.0.last().map(|(edit, _)| edit)
    }

    pub fn push(&mut self, edit: Edit) {
        match self.0.last_mut() {
            // Only `Back` is counted. Each repeat shortens the path, so a huge count in a damaged save fails quickly.
            Some((last @ Edit::Back(_), count)) if *last == edit => *count += 1,
            _ => self.0.push((edit, 1)),
        }
    }

    /// Marks every attempt in this stack as hinted.
    pub fn mark_hinted(&mut self) {
        for (edit, _) in &mut self.0 {
            if let Edit::Attempt(_, hinted) = edit {
                *hinted = true;
            }
        }
    }

    pub fn pop(&mut self) -> Option<Edit> {
        match self.0.last_mut()? {
            (edit @ Edit::Back(1..), count @ 2..) => {
                *count -= 1;
                Some(edit.clone())
            }
            _ => self.0.pop().map(|(edit, _)| edit),
        }
    }
}
