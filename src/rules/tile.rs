//! What a square of a plan can be, and how it is written.

use super::Letter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    Floor,
    Wall,
    Document,
    Key(Letter),
    Door(Letter),
}

impl Tile {
    /// Whether a byte is some tile's symbol. Free of branches, so that whole rows are checked at once.
    pub fn is_symbol(byte: u8) -> bool {
        (byte == b'.') | (byte == b'*') | (byte == b'$') | ((byte | 0x20).wrapping_sub(b'a') < 26)
    }

    pub fn from_symbol(symbol: char) -> Option<Self> {
        match symbol {
            '.' => Some(Self::Floor),
            '*' => Some(Self::Wall),
            '$' => Some(Self::Document),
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
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_check_and_the_reader_know_the_same_55_symbols() {
        let tiles = (0..=u8::MAX).filter_map(|byte| {
            let tile = Tile::from_symbol(byte.into());
            assert_eq!(tile.is_some(), Tile::is_symbol(byte));
            tile.inspect(|tile| assert_eq!(tile.symbol(), char::from(byte)))
        });
        assert_eq!(tiles.count(), 55);
    }
}
