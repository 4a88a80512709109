//! Synthesises the game's sounds. Each is a short score, played on one soft, struck tone.

use std::f32::consts::TAU;
use std::io::Cursor;

const RATE: u32 = 44_100;
/// How long a note takes to fade in and to fade out. Without these ramps it would click.
const RAMP_SECONDS: f32 = 0.004;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    Step {
        left_foot: bool,
    },
    Undo,
    Bump,
    Locked,
    Key,
    Door,
    Document,
    Shutter,
    Pick,
    /// A door yields to a pick.
    Picked,
    Switch,
    /// A guard sees the thief.
    Startled,
    /// A guard walks.
    Boots,
    /// A guard reaches his mark, and finds nobody.
    Puzzled,
    /// A guard is shut in.
    Grumble,
    /// A guard catches the thief.
    Whistle,
    ShutIn,
    Escape,
    Stars(u8),
    Par,
    Fanfare,
    Tick,
}

/// A note's start in seconds, its pitch as a MIDI number, how many seconds it rings, and its loudness.
struct Note(f32, f32, f32, f32);

impl Sound {
    fn score(self) -> Vec<Note> {
        let arpeggio = |start: f32, gap: f32, pitches: &[f32], ring: f32, loudness: f32| {
            (0u8..)
                .zip(pitches)
                .map(|(nth, &pitch)| Note(start + gap * f32::from(nth), pitch, ring, loudness))
                .collect()
        };
        match self {
            Self::Step { left_foot } => vec![Note(0.0, if left_foot { 52.0 } else { 55.0 }, 0.05, 0.12)],
            Self::Undo => arpeggio(0.0, 0.03, &[64.0, 60.0], 0.06, 0.08),
            Self::Bump => vec![Note(0.0, 43.0, 0.11, 0.3), Note(0.0, 47.5, 0.05, 0.12)],
            Self::Locked => arpeggio(0.0, 0.075, &[50.0, 49.0], 0.09, 0.26),
            Self::Key => arpeggio(0.0, 0.05, &[84.0, 91.0, 88.0], 0.3, 0.12),
            Self::Door => arpeggio(0.14, 0.07, &[48.0, 55.0, 60.0], 0.16, 0.2),
            Self::Document => arpeggio(0.0, 0.06, &[72.0, 79.0], 0.28, 0.18),
            // The shutter's slats rattle down, and then it lands.
            Self::Shutter => {
                let slats: Vec<_> = arpeggio(0.0, 0.022, &[67.0, 65.0, 63.0, 61.0, 59.0, 57.0], 0.03, 0.1);
                slats.into_iter().chain([Note(0.14, 38.0, 0.22, 0.32)]).collect()
            }
            Self::Pick => arpeggio(0.0, 0.04, &[96.0, 95.0], 0.12, 0.11),
            Self::Picked => {
                let pins: Vec<_> = arpeggio(0.0, 0.05, &[93.0, 90.0, 94.0], 0.03, 0.1);
                pins.into_iter().chain([Note(0.17, 57.0, 0.16, 0.22)]).collect()
            }
            Self::Switch => {
                vec![Note(0.0, 81.0, 0.03, 0.14), Note(0.05, 45.0, 0.25, 0.18), Note(0.13, 52.0, 0.25, 0.16)]
            }
            Self::Startled => arpeggio(0.06, 0.045, &[74.0, 80.0, 86.0], 0.16, 0.14),
            Self::Boots => arpeggio(0.09, 0.035, &[41.0, 46.0], 0.07, 0.17),
            // The second note rises, as a question does.
            Self::Puzzled => arpeggio(0.12, 0.14, &[57.0, 64.0], 0.2, 0.13),
            Self::Grumble => arpeggio(0.25, 0.09, &[47.0, 45.0, 46.0, 42.0], 0.14, 0.2),
            Self::Whistle => arpeggio(0.1, 0.035, &[95.0, 97.0].repeat(5), 0.06, 0.09),
            Self::ShutIn => arpeggio(0.3, 0.16, &[58.0, 54.0, 51.0], 0.4, 0.17),
            Self::Escape => arpeggio(0.0, 0.07, &[55.0, 60.0, 64.0, 67.0], 0.5, 0.15),
            Self::Stars(count) => arpeggio(0.1, 0.25, &[76.0, 79.0, 84.0][..usize::from(count.min(3))], 0.7, 0.17),
            // The chord follows the note of the third star.
            Self::Par => arpeggio(0.75, 0.035, &[60.0, 67.0, 72.0, 76.0, 88.0], 1.2, 0.08),
            // The tune tiptoes up a scale, and ends on a chord.
            Self::Fanfare => {
                let stairs: Vec<_> = arpeggio(0.0, 0.15, &[57.0, 60.0, 62.0, 63.0, 64.0, 67.0], 0.18, 0.16);
                stairs.into_iter().chain(arpeggio(1.0, 0.04, &[57.0, 64.0, 69.0, 73.0, 76.0], 1.3, 0.08)).collect()
            }
            Self::Tick => vec![Note(0.0, 76.0, 0.035, 0.06)],
        }
    }

    fn samples(self) -> Vec<f32> {
        let score = self.score();
        let seconds = score.iter().map(|Note(start, _, ring, _)| start + ring).fold(0.01, f32::max);
        let sample = |index| score.iter().map(|note| note.at(index as f32 / RATE as f32)).sum();
        (0..=(seconds * RATE as f32) as u32).map(sample).collect()
    }

    pub fn wav(self) -> hound::Result<Vec<u8>> {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut bytes = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut bytes, spec)?;
        self.samples().into_iter().try_for_each(|sample| writer.write_sample((sample * f32::from(i16::MAX)) as i16))?;
        writer.finalize()?;
        Ok(bytes.into_inner())
    }
}

impl Note {
    fn at(&self, time: f32) -> f32 {
        let &Self(start, pitch, ring, loudness) = self;
        let age = time - start;
        let ramp = (age.min(ring - age) / RAMP_SECONDS).clamp(0.0, 1.0);
        if ramp == 0.0 {
            return 0.0;
        }
        let (phase, decay) = (TAU * 440.0 * ((pitch - 69.0) / 12.0).exp2() * age, (-5.0 * age / ring).exp());
        // The overtones die first, as on a wooden bar.
        loudness * ramp * decay * (phase.sin() + decay * (0.3 * (2.0 * phase).sin() + 0.12 * (4.0 * phase).sin()))
    }
}

#[cfg(test)]
mod tests {
    use super::Sound::*;

    #[test]
    fn every_sound_is_audible_quiet_and_free_of_clicks_at_its_ends() {
        for sound in [
            Step { left_foot: true },
            Undo,
            Bump,
            Locked,
            Key,
            Door,
            Document,
            Shutter,
            Pick,
            Picked,
            Switch,
            ShutIn,
            Escape,
            Stars(1),
            Stars(3),
            Par,
            Startled,
            Boots,
            Puzzled,
            Grumble,
            Whistle,
            Fanfare,
            Tick,
        ] {
            let wav = sound.wav().unwrap();
            let samples: Vec<i16> = hound::WavReader::new(&wav[..]).unwrap().samples().map(Result::unwrap).collect();
            let peak = samples.iter().map(|sample| sample.abs()).max().unwrap();
            assert!((1000..16_000).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(samples[0].abs() + samples[samples.len() - 1].abs() < 10, "{sound:?} clicks");
        }
    }
}
