//! The entries of a run's history.

use serde::{Deserialize, Serialize};

/// A change to a run's path. Applying one yields the edit that reverses it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Edit {
    /// Takes back this many moves.
    Back(usize),
    /// Makes these moves.
    Walk(String),
    /// Changes to another attempt: its moves, and whether it was hinted. One of the two has no moves.
    Attempt(String, bool),
}

/// A stack that counts repeats, since nearly every entry is the undoing of one move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Edits(Vec<(Edit, u32)>);

impl Edits {
    pub fn last(&self) -> Option<&Edit> {
        self.0.last().map(|(edit, _)| edit)
    }

    pub fn push(&mut self, edit: Edit) {
        match self.0.last_mut() {
            // Only these use up the path, which bounds the work of checking a count in a saved file.
            Some((last @ Edit::Back(_), count)) if *last == edit => *count += 1,
            _ => self.0.push((edit, 1)),
        }
    }

    /// Marks every attempt that is kept here.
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
