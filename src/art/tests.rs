//! Tests that the sprites are distinct and have enough contrast, in every theme.

use std::collections::HashSet;

use super::palette::{self, Rgb};
use super::{Contrast, Painter, Sheet, Sprite};
use crate::rules::{Direction, Letter, Theme};

fn themes() -> impl Iterator<Item = Theme> {
    Theme::NAMES.iter().map(|name| Theme::named(name).unwrap())
}

/// Returns the contrast ratio of two colours, as the WCAG accessibility guidelines define it.
fn contrast(light: Rgb, dark: Rgb) -> f64 {
    let luminance = |colour: Rgb| {
        let linear = colour.bytes().map(|byte| ((f64::from(byte) / 255.0 + 0.055) / 1.055).powf(2.4));
        0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
    };
    (luminance(light) + 0.05) / (luminance(dark) + 0.05)
}

fn grounds(painter: &mut Painter, theme: Theme) -> Vec<Rgb> {
    let sprites = [false, true].map(|light| [Sprite::Floor { theme, light }, Sprite::Yard { theme, light }]);
    sprites.as_flattened().iter().map(|&sprite| painter.colour(sprite)).collect()
}

#[test]
fn every_sheet_fits_a_browser_and_no_tile_looks_like_another_even_when_small() {
    let (mut painter, mut pictures) = (Painter::default(), HashSet::new());
    for sheet in Sheet::all() {
        let sprites = sheet.sprites();
        assert!(sprites.len() < 256);
        let walls = sprites.iter().filter(|tile| matches!(tile, Sprite::Wall(..))).count();
        assert_eq!(walls, if matches!(sheet, Sheet::Building(_)) { 47 } else { 0 });
        for sprite in sprites {
            assert!(pictures.insert(painter.paint(sprite, 20).rgba), "{sprite:?}");
        }
    }
}

#[test]
fn no_sprite_is_blank() {
    let colour = palette::YOU;
    let thieves = Direction::ALL.map(|facing| Sprite::Thief { facing, cap: colour });
    let stars = [true, false].map(|earned| Sprite::Star { earned });
    let others = [Sprite::Glow(colour), Sprite::Ring(colour), Sprite::Arrow(colour), Sprite::Cursor, Sprite::Logo];
    let mut painter = Painter::default();
    for sprite in Sheet::all().flat_map(Sheet::sprites).chain(thieves).chain(stars).chain(others) {
        assert!(painter.paint(sprite, 24).rgba.iter().any(|&byte| byte > 0), "{sprite:?}");
    }
}

#[test]
fn in_grey_every_letter_stands_out_on_its_key_and_letters_and_walls_on_every_ground() {
    let mut painter = Painter::default();
    for theme in themes() {
        let wall = painter.colour(Sprite::Wall(theme, u8::MAX));
        for ground in grounds(&mut painter, theme).into_iter().chain([palette::NIGHT]) {
            assert!(contrast(wall, ground) >= 3.0, "{}: {wall} on {ground}", theme.name());
            for colour in Letter::all().map(palette::of_letter) {
                assert!(contrast(colour, ground) >= 4.5, "{}: {colour} on {ground}", theme.name());
            }
        }
    }
}

#[test]
fn high_contrast_darkens_the_ground_and_lightens_the_walls_in_every_theme() {
    let (mut normal, mut high) = (Painter::default(), Painter::new(Contrast::High));
    for theme in themes() {
        let wall = Sprite::Wall(theme, u8::MAX);
        assert!(contrast(high.colour(wall), normal.colour(wall)) > 1.0, "{}", theme.name());
        for (dark, usual) in grounds(&mut high, theme).into_iter().zip(grounds(&mut normal, theme)) {
            assert!(contrast(usual, dark) > 1.0 && contrast(high.colour(wall), dark) >= 14.0, "{}", theme.name());
        }
    }
}

#[test]
fn a_prop_keeps_to_the_top_of_the_narrowest_wall() {
    let mut painter = Painter::default();
    let wall = painter.paint(Sprite::Wall(Theme::default(), 0), 48).rgba;
    for prop in Sheet::Props.sprites() {
        let pixels = painter.paint(prop, 48).rgba;
        assert!(pixels.chunks(4).zip(wall.chunks(4)).all(|(prop, wall)| prop[3] <= wall[3]), "{prop:?}");
    }
}
