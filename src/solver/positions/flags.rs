//! Packs a position into words: the place, the picks in hand, the gates, and then a flag for each thing that can
//! change and a field for each guard. Most levels need one word.

/// The number of a bit in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flag(u32);

impl Flag {
    pub fn is_in(self, position: &[u64]) -> bool {
        position[self.0 as usize / 64] >> (self.0 % 64) & 1 == 1
    }

    pub fn flip(self, position: &mut [u64]) {
        position[self.0 as usize / 64] ^= 1 << (self.0 % 64);
    }

    /// Sets the flag, and returns whether it was clear before.
    pub fn raise(self, position: &mut [u64]) -> bool {
        let was_clear = !self.is_in(position);
        position[self.0 as usize / 64] |= 1 << (self.0 % 64);
        was_clear
    }
}

/// A number that is kept in some bits of one word of a position.
#[derive(Clone, Copy)]
pub struct Field {
    word: usize,
    shift: u32,
    mask: u64,
}

impl Field {
    pub fn get(self, position: &[u64]) -> u32 {
        (position[self.word] >> self.shift & self.mask) as u32
    }

    pub fn set(self, position: &mut [u64], number: u32) {
        position[self.word] = position[self.word] & !(self.mask << self.shift) | u64::from(number) << self.shift;
    }
}

pub struct Packing {
    stop_bits: u32,
    pick_bits: u32,
    bits: u32,
}

impl Packing {
    pub fn new(stops: usize, most_picks: u32) -> Self {
        let (stop_bits, pick_bits) = (usize::BITS - stops.leading_zeros(), u32::BITS - most_picks.leading_zeros());
        Self { stop_bits, pick_bits, bits: stop_bits + pick_bits }
    }

    pub fn new_flag(&mut self) -> Flag {
        self.bits += 1;
        Flag(self.bits - 1)
    }

    /// Makes room for a number of so many bits, which must be at most 32.
    pub fn new_field(&mut self, bits: u32) -> Field {
        if self.bits % 64 + bits > 64 {
            self.bits = self.bits.next_multiple_of(64);
        }
        let field = Field { word: self.bits as usize / 64, shift: self.bits % 64, mask: (1 << bits) - 1 };
        self.bits += bits;
        field
    }

    /// Whether two positions differ in anything but where the thief stands.
    pub fn differ_beyond_stop(&self, a: &[u64], b: &[u64]) -> bool {
        a[0] >> self.stop_bits != b[0] >> self.stop_bits || a[1..].iter().zip(&b[1..]).any(|(a, b)| a != b)
    }

    /// Returns a position on the first stop, with no picks and no flag raised.
    pub fn blank(&self) -> Vec<u64> {
        vec![0; self.bits.div_ceil(64) as usize]
    }

    pub fn stop(&self, position: &[u64]) -> usize {
        (position[0] & ((1 << self.stop_bits) - 1)) as usize
    }

    pub fn set_stop(&self, position: &mut [u64], stop: usize) {
        position[0] = position[0] >> self.stop_bits << self.stop_bits | stop as u64;
    }

    pub fn has_pick(&self, position: &[u64]) -> bool {
        position[0] >> self.stop_bits & ((1 << self.pick_bits) - 1) != 0
    }

    pub fn add_picks(&self, position: &mut [u64], picks: i64) {
        position[0] = position[0].wrapping_add_signed(picks << self.stop_bits);
    }
}

/// How many of the flags in `mask` are raised.
pub fn count(position: &[u64], mask: &[u64]) -> u32 {
    position.iter().zip(mask).map(|(word, mask)| (word & mask).count_ones()).sum()
}
