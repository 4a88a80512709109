//! The street at night that lies behind every screen that has neither a board nor a scene of its own.

use bevy::prelude::*;

use super::{Element, Tone, View, WindowMetrics, icon, row, wash};
use crate::art::{Contrast, Sprite, palette};
use crate::game::frame::Frame;
use crate::game::profile::Preferences;
use crate::game::screen::{InView, OwnBoard};
use crate::rules::Theme;

/// The height of the road at the foot of the window, in units of the interface. The key hints lie over it.
const ROAD: f32 = 62.0;
const PAVEMENT: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn(Backdrop::default());
    app.add_systems(Update, view.in_set(Frame::View));
}

/// Marks a screen that fills the window with a picture of its own.
#[derive(Component, Default)]
pub struct OwnScene;

/// Holds the metrics that the backdrop was last laid out for, or `None` while it is not shown.
#[derive(Component, Default)]
#[require(
    View,
    GlobalZIndex(-1),
    Node { position_type: PositionType::Absolute, width: percent(100), height: percent(100), ..default() },
)]
struct Backdrop(Option<WindowMetrics>);

fn view(
    backdrop: Single<(&mut Backdrop, &mut View)>,
    scenes: Query<(), (Or<(With<OwnBoard>, With<OwnScene>)>, With<InView>)>,
    preferences: Res<Preferences>,
    metrics: Res<WindowMetrics>,
) {
    let (mut backdrop, mut view) = backdrop.into_inner();
    let wanted = (scenes.is_empty() && preferences.contrast() == Contrast::Normal).then_some(*metrics);
    if std::mem::replace(&mut backdrop.0, wanted) != wanted {
        *view = View::of(wanted.map_or(row([]), |metrics| street(&metrics)));
    }
}

fn street(metrics: &WindowMetrics) -> Element {
    let window = metrics.pixels / metrics.unit;
    // Sizes are whole pixels so that neighbours meet, and change in steps so that resizing paints few new pictures.
    let stepped = |side: f32| (side * metrics.unit / 32.0).round().max(1.0) * 32.0 / metrics.unit;
    let (house, far) = (stepped((0.36 * window.y).min(0.5 * window.x)), stepped(0.75 * window.min_element()));
    let kerb = window.y - ROAD - PAVEMENT;
    // A row is centred in the window, and stands on the line `foot`.
    let row_of = |side: f32, foot: f32, sprite: &dyn Fn(usize) -> Sprite| {
        let count = (window.x / side).ceil() as usize;
        let corner = Vec2::new((window.x - count as f32 * side) / 2.0, foot - side);
        row((0..count).map(|nth| icon(sprite(nth), side))).placed((corner * metrics.unit).round() / metrics.unit)
    };
    let nth_house = |nth: usize| Sprite::House {
        theme: Theme::all().cycle().nth(2 + 4 * nth).unwrap_or_default(),
        is_lit: nth % 3 != 2,
    };
    let lamplight = |share: f32| {
        let glow = row([wash(Sprite::Glow(palette::LAMPLIGHT)).faded(0.9)]).width(house).height(0.4 * house);
        glow.placed(Vec2::new(share * window.x - house / 2.0, kerb - 0.2 * house))
    };
    let van = stepped(0.5 * house);
    row([
        row([wash(Sprite::Sky)]).width(window.x).height(kerb).placed(Vec2::ZERO),
        icon(Sprite::Moon, house).placed(Vec2::new(0.86 * window.x, 0.2 * window.y) - house / 2.0),
        row_of(far, kerb - 0.4 * house, &|_| Sprite::Skyline),
        row([])
            .filled(Tone::Panel, 0.0)
            .width(window.x)
            .height(0.4 * house + 1.0)
            .placed(Vec2::Y * (kerb - 0.4 * house - 1.0)),
        row_of(house, kerb, &nth_house),
        row_of(stepped(ROAD) + 1.0 / metrics.unit, kerb + PAVEMENT + stepped(ROAD), &|_| Sprite::Cobbles),
        row([]).filled(Tone::Pavement, 0.0).width(window.x).height(PAVEMENT).placed(Vec2::Y * kerb),
        lamplight(0.1),
        lamplight(0.9),
        icon(Sprite::Van, van).placed(Vec2::new(0.03 * window.x, kerb + PAVEMENT + 4.0 - 0.76 * van)),
    ])
}
