//! The id under which a level's records, runs and other saved data are filed.

use std::fmt;

use sha2::{Digest, Sha256};

use crate::rules::Level;

/// The first half of the SHA-256 of a level's starting keys and rows, each ended by a newline.
/// This definition must never change, because saved files are named by the id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LevelId(u128);

impl LevelId {
    pub fn of(level: &Level) -> Self {
        let mut hash = Sha256::new_with_prefix(format!("{}\n", level.keys));
        for row in level.plan.rows() {
            hash.update(row);
            hash.update(b"\n");
        }
        Self(hash.finalize()[..16].iter().fold(0, |id, &byte| id << 8 | u128::from(byte)))
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        u128::from_str_radix(text, 16).ok().map(Self)
    }
}

impl fmt::Display for LevelId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}
