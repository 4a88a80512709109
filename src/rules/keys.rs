//! The letters that match keys to doors, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Letter(u8);

impl Letter {
    pub const A: Self = Self(0);
    pub const COUNT: usize = 26;

    /// Reads the letter of a key or a door, in either case. Returns `None` for any other symbol.
    pub fn new(symbol: char) -> Option<Self> {
        symbol.is_ascii_alphabetic().then(|| Self(symbol.to_ascii_lowercase() as u8 - b'a'))
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn key(self) -> char {
        (b'a' + self.0).into()
    }

    pub fn door(self) -> char {
        (b'A' + self.0).into()
    }
}

/// A set of letters. It prints as its keys in alphabetical order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Keys(pub(super) u32);

impl Keys {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << Letter::COUNT) - 1);

    pub fn has(self, letter: Letter) -> bool {
        self.0 >> letter.0 & 1 == 1
    }

    #[must_use]
    pub fn with(self, letter: Letter) -> Self {
        Self(self.0 | 1 << letter.0)
    }

    #[must_use]
    pub fn without(self, letter: Letter) -> Self {
        Self(self.0 & !(1 << letter.0))
    }

    /// Whether every letter of `others` is among these.
    pub fn includes(self, others: Self) -> bool {
        others.0 & !self.0 == 0
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn iter(self) -> impl Iterator<Item = Letter> + Clone {
        Letter::all().filter(move |&letter| self.has(letter))
    }
}

impl BitOr for Keys {
    type Output = Self;

    fn bitor(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }
}

impl BitOrAssign for Keys {
    fn bitor_assign(&mut self, others: Self) {
        self.0 |= others.0;
    }
}

impl BitAnd for Keys {
    type Output = Self;

    fn bitand(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }
}

impl Sub for Keys {
    type Output = Self;

    fn sub(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }
}

impl FromIterator<Letter> for Keys {
    fn from_iter<I: IntoIterator<Item = Letter>>(letters: I) -> Self {
        letters.into_iter().fold(Self::NONE, Self::with)
    }
}

impl fmt::Display for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|letter| write!(f, "{}", letter.key()))
    }
}
