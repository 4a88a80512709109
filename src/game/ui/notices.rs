//! Shows short messages over whatever screen is open, each for as long as it takes to read.

use std::time::Duration;

use accesskit::Role;
use bevy::prelude::*;

use super::{Tone, View, column, paragraph, row, text};
use crate::format::one_line;
use crate::game::frame::{Clock, Frame, FrameDemand};
use crate::game::input::CopyNews;
use crate::game::profile::Store;

const MOST_AT_ONCE: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn(Notices::default());
    app.world_mut().spawn(NotSaved);
    app.add_observer(|news: On<CopyNews>, mut commands: Commands| commands.notify(news.0.clone()));
    app.add_systems(Update, (tell_of_saves, expire).in_set(Frame::Stage));
    app.add_systems(Update, (view, view_not_saved).in_set(Frame::View));
}

pub trait Notify {
    /// Shows a message over whatever screen is up.
    fn notify(&mut self, message: impl Into<String>);
}

impl Notify for Commands<'_, '_> {
    fn notify(&mut self, message: impl Into<String>) {
        self.run_system_cached_with(add, message.into());
    }
}

/// The messages that are showing, each with the time at which it goes away.
#[derive(Component, Default)]
#[require(
    View,
    GlobalZIndex(i32::MAX),
    Node { position_type: PositionType::Absolute, top: px(6), width: percent(100), ..default() },
)]
struct Notices(Vec<(String, Duration)>);

/// The "Not saved" tag, which stays in a corner for as long as some progress could not be saved.
#[derive(Component)]
#[require(View, GlobalZIndex(i32::MAX), Node { position_type: PositionType::Absolute, width: percent(100), ..default() })]
struct NotSaved;

fn view_not_saved(mut view: Single<&mut View, With<NotSaved>>, store: Res<Store>) {
    let tag = store.has_unwritten_data().then(|| {
        let tag = row([text("Not saved", 12.0, Tone::Night).bold()]).pad(8.0, 0.0).filled(Tone::Loss, 4.0);
        tag.named(Role::Alert, "Your progress is not saved")
    });
    view.set_if_neq(View::of(row(tag).at_the_end().style(|node| node.align_items = AlignItems::Start)));
}

fn add(In(notice): In<String>, mut notices: Single<&mut Notices>, clock: Res<Clock>) {
    let until = clock.now + Duration::from_millis(2_000 + 70 * notice.len().min(200) as u64);
    notices.0.retain(|(old, _)| *old != notice);
    notices.0.push((notice, until));
    let surplus = notices.0.len().saturating_sub(MOST_AT_ONCE);
    notices.0.drain(..surplus);
}

fn tell_of_saves(store: Res<Store>, mut commands: Commands) {
    store.take_notices().into_iter().for_each(|notice| commands.notify(notice));
}

fn expire(mut notices: Single<&mut Notices>, clock: Res<Clock>, mut demand: ResMut<FrameDemand>) {
    if notices.0.iter().any(|(_, until)| *until <= clock.now) {
        notices.0.retain(|(_, until)| *until > clock.now);
    }
    demand.wait_while(!notices.0.is_empty());
}

fn view(notices: Single<(&Notices, &mut View), Changed<Notices>>) {
    let (Notices(messages), mut view) = notices.into_inner();
    let boxes = messages.iter().map(|(message, _)| {
        let message = one_line(message, 400);
        let notice = paragraph(&message, 15.0, Tone::Text).named(Role::Alert, message);
        let notice = notice.filled(Tone::Raised, 10.0).bordered(Tone::Muted).pad(16.0, 9.0);
        notice.style(|node| node.max_width = percent(94))
    });
    // The notices lie over the heading, and keep clear of the Back button at its right. The column has no height, so
    // that it does not block the mouse wheel for what lies beneath.
    let boxes =
        column(boxes).gap(6.0).style(|node| (node.align_items, node.padding.right) = (AlignItems::Center, px(84)));
    view.set_if_neq(View::of(boxes));
}
