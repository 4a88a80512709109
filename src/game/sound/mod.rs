//! Plays the sounds for each [`Cue`].

mod synth;

use std::collections::{HashMap, VecDeque};

use bevy::audio::Volume;
use bevy::prelude::*;

use self::synth::Sound;
use super::cue::Cue;
use super::frame::Frame;
use super::profile::Preferences;
use crate::rules::{Blocked, GuardMove, Pickup, Reaction, Stride};
use crate::save::Settings;

/// How many sounds may play at once; the oldest is stopped. With no audio device sounds never end, and would pile up.
const VOICES: usize = 12;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, play.in_set(Frame::Board));
}

fn footfall(stride: &Stride) -> &'static [Sound] {
    match stride.pickup {
        Some(Pickup::Document) => &[Sound::Document],
        Some(Pickup::Key(_)) => &[Sound::Key, Sound::Door],
        Some(Pickup::SpareKey(_)) => &[Sound::Key],
        Some(Pickup::Pick) => &[Sound::Pick],
        None if stride.spends_pick => &[Sound::Picked],
        None if (stride.from.x + stride.from.y) % 2 == 0 => &[Sound::Step { left_foot: true }],
        None => &[Sound::Step { left_foot: false }],
    }
}

fn of_guard(done: GuardMove) -> Option<Sound> {
    match done.reaction {
        Reaction::Startled => Some(Sound::Startled),
        Reaction::Arrives => Some(Sound::Puzzled),
        Reaction::Follows | Reaction::None => done.walked.map(|_| Sound::Boots),
    }
}

fn sounds(cue: &Cue) -> Vec<Sound> {
    match cue {
        Cue::Walked(strides) => {
            let loudest =
                strides.iter().rfind(|stride| stride.pickup.is_some() || stride.spends_pick).or(strides.last());
            let shutter = strides.iter().any(|stride| stride.closes_shutter).then_some(Sound::Shutter);
            let switch = strides.iter().any(|stride| stride.flips_gates).then_some(Sound::Switch);
            let guards = strides.last().into_iter().flat_map(|last| last.guards).filter_map(of_guard);
            loudest
                .map(footfall)
                .unwrap_or_default()
                .iter()
                .copied()
                .chain(shutter)
                .chain(switch)
                .chain(guards)
                .collect()
        }
        Cue::TookBack(_) => vec![Sound::Undo],
        Cue::Bumped(_, Blocked::Door(_) | Blocked::Gate) => vec![Sound::Locked],
        Cue::Bumped(_, Blocked::Guard(_)) => vec![Sound::Whistle],
        Cue::GuardShutIn => vec![Sound::Grumble],
        Cue::Bumped(..) => vec![Sound::Bump],
        Cue::ShutIn => vec![Sound::ShutIn],
        Cue::Escaped => vec![Sound::Escape],
        Cue::Stars(count) => vec![Sound::Stars(*count)],
        Cue::MadePar => vec![Sound::Par],
        Cue::Skipped => Vec::new(),
        Cue::ChapterEnd => vec![Sound::Fanfare],
        Cue::Tick => vec![Sound::Tick],
    }
}

fn play(
    mut commands: Commands,
    mut cues: MessageReader<Cue>,
    preferences: Res<Preferences>,
    mut sources: ResMut<Assets<AudioSource>>,
    mut made: Local<HashMap<Sound, Option<Handle<AudioSource>>>>,
    mut voices: Local<VecDeque<Entity>>,
) {
    // The setting is squared, because the ear hears ratios of loudness and not differences.
    let volume = (f32::from(preferences.settings.volume) / f32::from(Settings::LOUDEST)).powi(2);
    let mut this_frame = Vec::new();
    for sound in cues.read().flat_map(sounds).filter(|_| volume > 0.0) {
        // The same sound twice at once would only be louder.
        if this_frame.contains(&sound) {
            continue;
        }
        this_frame.push(sound);
        let make = || sound.wav().ok().map(|wav| sources.add(AudioSource { bytes: wav.into() }));
        if let Some(source) = made.entry(sound).or_insert_with(make).clone() {
            let settings = PlaybackSettings::ONCE.with_volume(Volume::Linear(volume));
            voices.push_back(commands.spawn((AudioPlayer(source), settings)).id());
        }
    }
    let surplus = voices.len().saturating_sub(VOICES);
    voices.drain(..surplus).for_each(|oldest| commands.entity(oldest).despawn());
}
