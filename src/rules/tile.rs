//! The kinds of tile in a floor plan, with their symbols in a file and their names in messages.

use super::Letter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    Floor,
    Wall,
    Document,
    Key(Letter),
    Door(Letter),
    /// A shutter is floor until the thief leaves it, and a wall from then on.
    Shutter,
    Pick,
    /// A switch flips all gates each time the thief steps onto it.
    Switch,
    /// A gate opens or shuts whenever the gates flip. `open` is its state at the start of the level.
    Gate {
        open: bool,
    },
    /// A prize is a document that flips all gates when it is taken.
    Prize,
    /// The floor on which a guard starts. Where he is later is a part of the state.
    Guard,
}

impl Tile {
    pub const GADGETS: [Self; 6] =
        [Self::Shutter, Self::Pick, Self::Switch, Self::Gate { open: false }, Self::Gate { open: true }, Self::Prize];

    /// Whether `byte` is the symbol of a tile other than a gadget or a guard.
    /// It has no branches, so that the compiler can check many bytes of a row at once.
    pub fn is_classic_symbol(byte: u8) -> bool {
        (byte == b'.') | (byte == b'*') | (byte == b'$') | ((byte | 0x20).wrapping_sub(b'a') < 26)
    }

    pub fn is_symbol(byte: u8) -> bool {
        Self::from_symbol(byte.into()).is_some()
    }

    pub fn from_symbol(symbol: char) -> Option<Self> {
        match symbol {
            '.' => Some(Self::Floor),
            '*' => Some(Self::Wall),
            '$' => Some(Self::Document),
            '!' => Some(Self::Shutter),
            '/' => Some(Self::Pick),
            '%' => Some(Self::Switch),
            '=' => Some(Self::Gate { open: false }),
            '-' => Some(Self::Gate { open: true }),
            '&' => Some(Self::Prize),
            '?' => Some(Self::Guard),
            'a'..='z' => Letter::new(symbol).map(Self::Key),
            _ => Letter::new(symbol).map(Self::Door),
        }
    }

    pub fn symbol(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Wall => '*',
            Self::Document => '$',
            Self::Key(letter) => letter.key(),
            Self::Door(letter) => letter.door(),
            Self::Shutter => '!',
            Self::Pick => '/',
            Self::Switch => '%',
            Self::Gate { open: false } => '=',
            Self::Gate { open: true } => '-',
            Self::Prize => '&',
            Self::Guard => '?',
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Wall => "wall",
            Self::Document => "document",
            Self::Key(_) => "key",
            Self::Door(_) => "door",
            Self::Shutter => "shutter",
            Self::Pick => "lockpick",
            Self::Switch => "switch",
            Self::Gate { .. } => "gate",
            Self::Prize => "prize",
            Self::Guard => "guard",
        }
    }

    /// The tile's name, followed by its letter if it has one: "key a", "switch".
    pub fn full_name(self) -> String {
        match self {
            Self::Key(_) | Self::Door(_) => format!("{} {}", self.name(), self.symbol()),
            _ => self.name().into(),
        }
    }

    /// The tile's name for use inside a sentence: "key a", "the switch".
    pub fn described(self) -> String {
        if matches!(self, Self::Key(_) | Self::Door(_)) { self.full_name() } else { format!("the {}", self.name()) }
    }

    pub fn is_gadget(self) -> bool {
        Self::GADGETS.contains(&self)
    }

    /// Whether the tile is neither a gadget nor a guard, so that a contest file can hold it.
    pub fn is_classic(self) -> bool {
        !self.is_gadget() && self != Self::Guard
    }

    pub fn is_document(self) -> bool {
        matches!(self, Self::Document | Self::Prize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_check_and_the_reader_know_the_same_55_classic_symbols() {
        let tiles = (0..=u8::MAX).filter_map(|byte| {
            let tile = Tile::from_symbol(byte.into());
            assert_eq!(tile.is_some_and(Tile::is_classic), Tile::is_classic_symbol(byte));
            tile.inspect(|tile| assert_eq!(tile.symbol(), char::from(byte)))
        });
        assert_eq!(tiles.count(), 55 + Tile::GADGETS.len() + 1);
    }
}
