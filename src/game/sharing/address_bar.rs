//! Keeps a browser's address bar and its Back button in step with the screens.

use bevy::prelude::*;

use crate::game::destinations::{Edit, Play};
use crate::game::frame::Frame;
use crate::game::input::{KeyScope, Keymap};
use crate::game::platform::{PageState, PlatformEvent, Request};
use crate::game::screen::{Stack, Unwind, unwind};
use crate::game::signal::Call;
use crate::play::Address;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<AddressBar>().add_observer(follow_play).add_observer(go_back);
    app.add_observer(|_: On<Edit>, mut bar: ResMut<AddressBar>| bar.address.clear());
    app.add_systems(Update, show.in_set(Frame::View));
}

#[derive(Resource, Default)]
pub(super) struct AddressBar {
    address: String,
    /// The depth of the screen that the address belongs to. The address is cleared when that screen closes.
    depth: usize,
    shown: Option<PageState>,
}

impl AddressBar {
    pub fn hold(&mut self, address: String, depth: usize) {
        (self.address, self.depth) = (address, depth);
    }
}

fn follow_play(play: On<Play>, stack: Res<Stack>, mut bar: ResMut<AddressBar>) {
    let address = Address::of(play.0.origin()).and_then(|address| address.fragment().ok());
    bar.hold(address.unwrap_or_default(), stack.len());
}

fn go_back(arrival: On<PlatformEvent>, mut bar: ResMut<AddressBar>, mut commands: Commands) {
    // The browser has changed its address, so ours must be shown again even if no screen changes.
    if let PlatformEvent::Back | PlatformEvent::Address(_) = *arrival {
        bar.shown = None;
    }
    if *arrival == PlatformEvent::Back {
        commands.call_with(unwind, Unwind::One);
    }
}

fn show(
    stack: Res<Stack>,
    scopes: Query<&KeyScope>,
    keymap: Res<Keymap>,
    mut bar: ResMut<AddressBar>,
    mut commands: Commands,
) {
    let depth = stack.len().saturating_sub(1);
    if depth < bar.depth {
        bar.hold(String::new(), 0);
    }
    let is_editing = scopes.iter().any(|it| *it == KeyScope::Editor);
    let is_playing = !is_editing && scopes.iter().any(|it| *it == KeyScope::Play);
    let is_as_shown = |it: &PageState| {
        (it.depth, it.is_editing, it.is_playing, &it.address) == (depth, is_editing, is_playing, &bar.address)
            && keymap.bound_keys(is_editing).eq(&it.bound_keys)
    };
    if !bar.shown.as_ref().is_some_and(is_as_shown) {
        let bound_keys = keymap.bound_keys(is_editing).cloned().collect();
        let place = PageState { depth, address: bar.address.clone(), is_editing, is_playing, bound_keys };
        commands.trigger(Request::Show(bar.shown.insert(place).clone()));
    }
}
