//! Tests that the sprites are distinct and have enough contrast, in every theme.

use std::collections::HashSet;

use super::palette::{self, Rgb};
use super::{Contrast, Doorway, Facade, Ground, Mood, Mount, Painter, Pose, Sheet, Shutter, Sprite, Thief, Wall};
use crate::rules::{Direction, Letter, Prop, Theme};

/// The colour of outlines, and of the letters on keys and doors.
const INK: Rgb = Rgb(0x1a1426);

/// Returns the contrast ratio of two colours, as the WCAG accessibility guidelines define it.
fn contrast(light: Rgb, dark: Rgb) -> f64 {
    let luminance = |colour: Rgb| {
        let linear = colour.bytes().map(|byte| ((f64::from(byte) / 255.0 + 0.055) / 1.055).powf(2.4));
        0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
    };
    (luminance(light) + 0.05) / (luminance(dark) + 0.05)
}

fn grounds(painter: &mut Painter, theme: Theme) -> Vec<Rgb> {
    let ground = |is_yard, is_light| Sprite::Ground(Ground { theme, is_yard, is_light, ..Ground::default() });
    let sprites = [false, true].map(|is_yard| [ground(is_yard, false), ground(is_yard, true)]);
    sprites.as_flattened().iter().map(|&sprite| painter.colour(sprite)).collect()
}

/// Returns the share of a tile that a sprite hides.
fn cover(sprite: Sprite) -> f64 {
    let pixels = Painter::default().paint(sprite, 48).rgba;
    pixels.chunks(4).filter(|pixel| pixel[3] > 128).count() as f64 / (48.0 * 48.0)
}

#[test]
fn every_sheet_fits_a_browser_and_no_tile_looks_like_another_even_when_small() {
    let (mut painter, mut pictures) = (Painter::default(), HashSet::new());
    for sheet in Sheet::all() {
        let sprites = sheet.sprites();
        assert!(sprites.len() < 256);
        for sprite in sprites {
            assert!(pictures.insert(painter.paint(sprite, 20).rgba), "{sprite:?}");
        }
    }
}

#[test]
fn no_sprite_is_blank() {
    let coloured = [Sprite::Glow, Sprite::Ring, Sprite::Spark, Sprite::Arrow].map(|sprite| sprite(palette::YOU));
    let stars = [true, false].map(|earned| Sprite::Star { earned });
    let houses = Theme::all().flat_map(|theme| [Sprite::House { theme, is_lit: true }, Sprite::Horizon(theme)]);
    let town = [
        Sprite::Van,
        Sprite::Cobbles,
        Sprite::Sky,
        Sprite::Skyline,
        Sprite::Moon,
        Sprite::Alley,
        Sprite::StreetLamp,
        Sprite::Washing,
    ];
    let others = [Sprite::Dust, Sprite::Rewind, Sprite::Blocker, Sprite::Cursor, Sprite::Logo];
    let mut painter = Painter::default();
    for sprite in
        Sheet::all().flat_map(Sheet::sprites).chain(coloured).chain(stars).chain(houses).chain(town).chain(others)
    {
        assert!(painter.paint(sprite, 24).rgba.iter().any(|&byte| byte > 0), "{sprite:?}");
    }
}

#[test]
fn a_building_looks_different_for_each_theme_shape_number_of_stars_and_once_it_is_robbed() {
    let (mut painter, mut pictures) = (Painter::default(), HashSet::new());
    for theme in Theme::all() {
        let plain = Facade { theme, ..Facade::default() };
        let shapes = (0..Facade::SHAPES).map(|shape| Facade { shape, ..plain });
        let robbed = (0..=3).map(|stars| Facade { stars, is_robbed: true, ..plain });
        for facade in shapes.chain(robbed).chain([Facade { emblem: Prop::things().next(), ..plain }]) {
            assert!(pictures.insert(painter.paint(Sprite::Facade(facade), 48).rgba), "{facade:?}");
        }
    }
}

#[test]
fn the_thief_looks_different_in_every_direction_pose_and_size_of_bag() {
    let (mut painter, mut pictures) = (Painter::default(), HashSet::new());
    let mut expect_new = |thief| assert!(pictures.insert(painter.paint(Sprite::Thief(thief), 32).rgba), "{thief:?}");
    let steps = [true, false].map(|left_foot| Pose::Sneaking { left_foot });
    for facing in Direction::ALL {
        for pose in steps.into_iter().chain([Pose::Standing, Pose::Reaching]) {
            (0..=Thief::FULL_BAG).for_each(|bag| expect_new(Thief { facing, pose, bag, ..Thief::PORTRAIT }));
        }
    }
    [true, false].into_iter().for_each(|left| expect_new(Thief { pose: Pose::Glancing { left }, ..Thief::PORTRAIT }));
}

#[test]
fn a_guard_looks_different_in_every_mood_and_from_every_side() {
    let (mut painter, mut pictures) = (Painter::default(), HashSet::new());
    let steps = [true, false].map(|left_foot| Mood::Walking { left_foot });
    let going = Direction::ALL.map(|facing| [steps[0], steps[1], Mood::Startled].map(|mood| (facing, mood)));
    let standing = [Mood::AtEase, Mood::Puzzled, Mood::ShutIn, Mood::Grabbing].map(|mood| (Direction::Down, mood));
    for &(facing, mood) in going.as_flattened().iter().chain(&standing) {
        assert!(pictures.insert(painter.paint(Sprite::Guard { facing, mood }, 32).rgba), "{facing:?} {mood:?}");
    }
}

#[test]
fn what_is_shut_fills_its_tile_and_what_is_open_leaves_most_of_the_floor_in_view() {
    for doorway in Doorway::ALL {
        let gate = |open| Sprite::Gate { open, doorway };
        for shut in [Sprite::Shutter(Shutter::Closed, doorway), gate(false), Sprite::Door(Letter::A)] {
            assert_eq!(cover(shut), 1.0, "{shut:?}");
        }
        for open in [Sprite::Shutter(Shutter::Open, doorway), gate(true), Sprite::OpenDoor(Letter::A, doorway)] {
            assert!(cover(open) < 0.5, "{open:?}");
        }
    }
}

#[test]
fn in_grey_every_letter_stands_out_on_its_key_and_outlines_and_walls_on_every_ground() {
    for colour in Letter::all().map(palette::of_letter) {
        assert!(contrast(colour, INK) >= 4.5, "{colour}");
    }
    let mut painter = Painter::default();
    for theme in Theme::all() {
        let wall = painter.colour(Sprite::Wall(Wall::solid(theme)));
        for ground in grounds(&mut painter, theme) {
            assert!(contrast(ground, wall) >= 3.0, "{}: {wall} on {ground}", theme.name());
            assert!(contrast(ground, INK) >= 3.0, "{}: an outline on {ground}", theme.name());
        }
    }
}

#[test]
fn every_theme_has_a_floor_of_its_own_colour() {
    let mut painter = Painter::default();
    let floors = Vec::from_iter(Theme::all().map(|theme| (theme.name(), grounds(&mut painter, theme)[0].bytes())));
    for (index, (name, floor)) in floors.iter().enumerate() {
        for (other_name, other) in &floors[..index] {
            let distance: u32 = floor.iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
            assert!(distance >= 36, "{name} and {other_name}");
        }
    }
}

#[test]
fn high_contrast_lightens_the_ground_and_darkens_the_walls_in_every_theme() {
    let (mut normal, mut high) = (Painter::default(), Painter::new(Contrast::High));
    for theme in Theme::all() {
        let wall = Sprite::Wall(Wall::solid(theme));
        assert!(contrast(normal.colour(wall), high.colour(wall)) > 1.0, "{}", theme.name());
        for (light, usual) in grounds(&mut high, theme).into_iter().zip(grounds(&mut normal, theme)) {
            assert!(contrast(light, usual) > 1.0 && contrast(light, high.colour(wall)) >= 14.0, "{}", theme.name());
        }
    }
}

#[test]
fn a_prop_is_small_and_keeps_to_the_face_of_its_wall() {
    let mut painter = Painter::default();
    for prop in Prop::things() {
        let sprite = Sprite::Prop(prop, Mount::OnFace);
        let above_face = &painter.paint(sprite, 48).rgba[..4 * 48 * 25];
        assert!(above_face.iter().all(|&byte| byte == 0), "{prop:?}");
        assert!(cover(sprite) < cover(Sprite::Document { taken: false }) / 2.0, "{prop:?}");
    }
}
