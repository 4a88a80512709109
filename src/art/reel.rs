//! Turns pictures of one size into the frames of a GIF. Each frame holds only what has changed since the one before.

use std::borrow::Cow;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use resvg::tiny_skia::{IntRect, Pixmap};
use rustc_hash::FxHashMap;

/// The last index of the palette stands for a pixel that is as it was.
const UNCHANGED: u8 = u8::MAX;

pub(super) struct Reel {
    encoder: Encoder<Vec<u8>>,
    palette: NeuQuant,
    /// The nearest index of the palette for each colour that has been looked up.
    indexes: FxHashMap<[u8; 4], u8>,
    /// The index that a viewer sees at each pixel now.
    shown: Vec<u8>,
}

impl Reel {
    /// Begins a GIF of the size of `first`. Its one palette is chosen for the colours in `first` and in `others`.
    pub fn new(first: &Pixmap, others: &[Pixmap]) -> Result<Self, EncodingError> {
        let mut counts = FxHashMap::<[u8; 4], usize>::default();
        let pixels = others.iter().chain([first]).flat_map(|picture| picture.data().as_chunks().0);
        pixels.filter(|pixel: &&[u8; 4]| pixel[3] == u8::MAX).for_each(|&pixel| *counts.entry(pixel).or_default() += 1);
        // A colour counts by the root of its area, or the floor and the night would crowd out the keys and the thief.
        let samples = counts.into_iter().flat_map(|(colour, count)| std::iter::repeat_n(colour, count.isqrt()));
        let palette = NeuQuant::new(1, UNCHANGED.into(), &Vec::from_iter(samples.flatten()));
        let mut encoder =
            Encoder::new(Vec::new(), first.width() as u16, first.height() as u16, &palette.color_map_rgb())?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, palette, indexes: FxHashMap::default(), shown: vec![UNCHANGED; first.pixels().len()] })
    }

    /// Adds a frame that lasts so many hundredths of a second. Nothing outside `area` has changed in `picture`.
    pub fn add(&mut self, picture: &Pixmap, area: IntRect, hundredths: u16) -> Result<(), EncodingError> {
        let (pixels, width) = (picture.data().as_chunks::<4>().0, picture.width() as usize);
        let places = (area.top()..area.bottom())
            .flat_map(|y| (area.left()..area.right()).map(move |x| y as usize * width + x as usize));
        let index_at = |place: usize| {
            let index =
                *self.indexes.entry(pixels[place]).or_insert_with_key(|colour| self.palette.index_of(colour) as u8);
            if std::mem::replace(&mut self.shown[place], index) == index { UNCHANGED } else { index }
        };
        let buffer = Cow::Owned(places.map(index_at).collect());
        self.encoder.write_frame(&Frame {
            delay: hundredths,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: area.x() as u16,
            top: area.y() as u16,
            width: area.width() as u16,
            height: area.height() as u16,
            buffer,
            ..Frame::default()
        })
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.encoder.into_inner()
    }
}
