//! Tests the game's real sound, by recording it from a sound server that has no speaker.

use std::fs;

use super::Desktop;

const RATE: usize = 44_100;
/// A sample no louder than this counts as silence.
const QUIET: i32 = 40;
const WINDOW: usize = RATE / 25;

/// Each cue's name, the keys that cause it after the cues before it, and one of its notes as a MIDI number.
const CUES: [(&str, &str, f64); 17] = [
    ("a step", "Down", 52.0),
    ("a wall", "Right", 43.0),
    ("undo", "z", 64.0),
    ("a locked door", "Down Down Down Right", 50.0),
    ("the other foot", "Up Right", 55.0),
    ("a key", "Right", 84.0),
    ("its doors", "z Right", 60.0),
    ("a pick", "Right Right", 96.0),
    ("a picked lock", "Right", 57.0),
    ("a switch", "Right", 45.0),
    ("a shutter", "Right Right", 38.0),
    ("documents in a rush", "Right Right Right Right Right Right Right Right", 79.0),
    ("being shut in", "Right Left", 54.0),
    ("the escape", "z Right Return", 67.0),
    ("the third star", "z Return", 84.0),
    ("a chapter's end", "Return", 63.0),
    ("a menu", "Down", 76.0),
];

fn recorded(desktop: &Desktop) -> Vec<i32> {
    let bytes = fs::read(desktop.path("parec")).unwrap();
    bytes.chunks_exact(2).map(|pair| i16::from_le_bytes([pair[0], pair[1]]).into()).collect()
}

/// Presses keys, and returns what is heard from its first sample to its last.
fn hear(desktop: &mut Desktop, keys: &str) -> Vec<i32> {
    let start = recorded(desktop).len();
    desktop.press(keys);
    let mut heard = Vec::new();
    desktop.wait_until(&format!("a sound for {keys}, and silence after it"), |desktop| {
        let all = recorded(desktop).split_off(start);
        let is_loud = |sample: &i32| sample.abs() > QUIET;
        let Some((first, last)) = all.iter().position(is_loud).zip(all.iter().rposition(is_loud)) else { return false };
        heard = all[first..=last].to_vec();
        all.len() - last > RATE * 2 / 3
    });
    heard
}

/// Returns the amplitude of this MIDI note in the sound, at the moment when the note is loudest.
fn strength(sound: &[i32], note: f64) -> f64 {
    let turn = std::f64::consts::TAU * 440.0 * ((note - 69.0) / 12.0).exp2() / RATE as f64;
    let in_window = |window: &[i32]| {
        let sum = |wave: fn(f64) -> f64| {
            (0..).zip(window).map(|(at, &it)| f64::from(it) * wave(turn * f64::from(at))).sum::<f64>()
        };
        2.0 * sum(f64::sin).hypot(sum(f64::cos)) / WINDOW as f64
    };
    sound.chunks(WINDOW).map(in_window).fold(0.0, f64::max)
}

#[test]
#[ignore = "needs Xvfb, xdotool, PulseAudio and a Vulkan driver"]
fn each_cue_is_heard_with_its_own_notes_and_nothing_clips_at_full_volume() {
    let mut desktop = Desktop::new();
    let level = r#"(map: ["*****************", ".aA/B%!$$$$$$$$$!", "C****************"])"#;
    let pack = [("levels/1-one/a.ron", level), ("levels/2-two/b.ron", "$")];
    let setup = [(".asoundrc", "pcm.!default pulse"), ("home/settings.ron", "(version: 2, saved: (volume: 10))")];
    for (path, text) in pack.into_iter().chain(setup).map(|(name, text)| (desktop.path(name), text)) {
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    }
    let modules = ["-L", "module-native-protocol-unix", "-L", "module-null-sink sink_name=nowhere"];
    desktop.start_service("pulseaudio", &[&["-n", "--exit-idle-time=-1", "--use-pid-file=no"], &modules[..]].concat());
    desktop.wait_until("the sound server", |it| {
        it.command("pactl").args(["get-sink-volume", "nowhere"]).output().unwrap().status.success()
    });
    desktop.start_service(
        "parec",
        &["-d", "nowhere.monitor", "--format=s16le", "--rate=44100", "--channels=1", "--latency-msec=20"],
    );
    desktop.launch(&["play", "levels"]);

    for (cue, keys, note) in CUES {
        let sound = hear(&mut desktop, keys);
        let peak = sound.iter().map(|sample| sample.abs()).max().unwrap();
        assert!(peak < 32_000, "{cue} clips");
        assert!(strength(&sound, note) > f64::from(peak) / 12.0, "{cue}: {} of {peak}", strength(&sound, note));
    }
}
