//! Test helpers that act as a player: they read the text and tiles on the screen, and click or touch the layout.

use std::sync::mpsc;

use accesskit::Role;
use bevy::a11y::AccessibilityNode;
use bevy::input::ButtonState;
use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::ui::CalculatedClip;
use bevy::window::WindowCloseRequested;
use bevy_ecs_tilemap::prelude::*;

use super::*;
use crate::art::{Layer, Sprite};
use crate::game::board::{BoardScene, Part, TileLayer};
use crate::game::input::{ClipboardState, Keymap};
use crate::game::platform::{PlatformEvent, Request};
use crate::game::screen::{InView, Stack};
use crate::game::textures::Textures;
use crate::game::ui::View;
use crate::rules::{Level, Pos, Tile};

impl Headless {
    /// Returns the nodes that are not hidden, in reading order.
    pub(super) fn nodes(&mut self) -> Vec<Entity> {
        let world = self.app.world_mut();
        let mut roots: Vec<_> = world.query_filtered::<(&GlobalZIndex, Entity), With<View>>().iter(world).collect();
        roots.sort_by_key(|(depth, _)| std::cmp::Reverse(depth.0));
        let (mut ahead, mut nodes): (Vec<_>, Vec<_>) = (roots.into_iter().map(|root| root.1).collect(), Vec::new());
        while let Some(entity) = ahead.pop().map(|entity| world.entity(entity)) {
            if entity.get::<Node>().is_some_and(|node| node.display != Display::None)
                && entity.get() != Some(&Visibility::Hidden)
            {
                nodes.push(entity.id());
                ahead.extend(entity.get::<Children>().into_iter().flatten().rev());
            }
        }
        nodes
    }

    /// Returns all the text on the screen, with `|` after each piece and `★` for each earned star.
    pub(super) fn text(&mut self) -> String {
        let nodes = self.nodes();
        let read = |In(nodes): In<Vec<Entity>>, parts: Query<AnyOf<(&Text, &ImageNode)>>, textures: Textures| {
            let word = |(text, image): (Option<&Text>, Option<&ImageNode>)| match image
                .and_then(|it| textures.sprite_in(&it.image))
            {
                Some(Sprite::Star { earned: true }) => "★".into(),
                _ => text.map_or(String::new(), |text| format!("{}|", text.0)),
            };
            parts.iter_many(nodes).map(word).collect::<String>()
        };
        self.app.world_mut().run_system_cached_with(read, nodes).unwrap()
    }

    /// Returns the words of each key hint at the foot of the screen, such as `Z undo`.
    pub(super) fn key_hints(&mut self) -> Vec<String> {
        let (nodes, world) = (self.nodes(), self.app.world());
        let is_bar = |node: &&Entity| {
            world
                .get::<AccessibilityNode>(**node)
                .is_some_and(|it| it.label() == Some("Keys") && it.role() == Role::Toolbar)
        };
        let Some(hints) = nodes.iter().rfind(is_bar).and_then(|&bar| world.get::<Children>(bar)) else {
            return Vec::new();
        };
        let is_in = |hint, node| {
            std::iter::successors(Some(node), |&it| world.get::<ChildOf>(it).map(ChildOf::parent)).any(|it| it == hint)
        };
        let words =
            |hint| nodes.iter().filter(move |&&node| is_in(hint, node)).filter_map(|&node| world.get::<Text>(node));
        hints.iter().map(|hint| Vec::from_iter(words(hint).map(|text| text.0.as_str())).join(" ")).collect()
    }

    /// Returns a node's whole area in pixels, and the part of it that is not scrolled or clipped away.
    pub(super) fn area(&self, node: Entity) -> (Rect, Rect) {
        let node = self.app.world().entity(node);
        let centre = node.get::<UiGlobalTransform>().unwrap().translation;
        let whole = Rect::from_center_size(centre, node.get::<ComputedNode>().unwrap().size);
        (whole, node.get::<CalculatedClip>().map_or(whole, |clip| clip.clip.intersect(whole)))
    }

    /// Returns the last node whose text is exactly `words`.
    #[track_caller]
    pub(super) fn find(&mut self, words: &str) -> Entity {
        let says = |world: &World, node| world.get::<Text>(node).is_some_and(|text| text.0 == words);
        let found = self.nodes().into_iter().rfind(|&node| says(self.app.world(), node));
        found.unwrap_or_else(|| panic!("{words:?} is not in {:?}", self.text()))
    }

    #[track_caller]
    pub(super) fn can_see(&mut self, words: &str) -> bool {
        let node = self.find(words);
        let (whole, shown) = self.area(node);
        whole == shown
    }

    #[track_caller]
    pub(super) fn place_of(&mut self, words: &str) -> Vec2 {
        let node = self.find(words);
        self.area(node).0.center()
    }

    pub(super) fn point(&mut self, position: Vec2) {
        self.send(CursorMoved { window: self.window, position, delta: None });
    }

    pub(super) fn button(&mut self, button: MouseButton, state: ButtonState) {
        self.send(MouseButtonInput { button, state, window: self.window });
    }

    pub(super) fn turn_wheel(&mut self, y: f32) {
        self.send(MouseWheel { unit: MouseScrollUnit::Line, x: 0.0, y, window: self.window, phase: TouchPhase::Moved });
    }

    /// Queues a click.
    pub(super) fn click_at(&mut self, position: Vec2) {
        self.point(position);
        [ButtonState::Pressed, ButtonState::Released]
            .into_iter()
            .for_each(|state| self.button(MouseButton::Left, state));
    }

    #[track_caller]
    pub(super) fn click(&mut self, words: &str) {
        let place = self.place_of(words);
        self.click_at(place);
        self.tap("");
    }

    pub(super) fn finger(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        self.send(TouchInput { phase, position, window: self.window, force: None, id });
    }

    /// Puts one finger down on the first point, moves it through the rest, and lifts it.
    pub(super) fn stroke(&mut self, points: &[Vec2]) {
        self.finger(1, TouchPhase::Started, points[0]);
        points[1..].iter().for_each(|&point| self.finger(1, TouchPhase::Moved, point));
        self.finger(1, TouchPhase::Ended, points[points.len() - 1]);
        self.frame(Duration::from_secs(1));
        self.settle();
    }

    #[track_caller]
    pub(super) fn touch(&mut self, words: &str) {
        let place = self.place_of(words);
        self.stroke(&[place]);
    }

    /// Resizes the window and switches to touch mode, as on a phone or a tablet of this size.
    pub(super) fn hold_in_hand(&mut self, width: u32, height: u32) {
        self.resize(width, height);
        self.app.world_mut().resource_mut::<Keymap>().is_touch = true;
        self.settle();
    }

    pub(super) fn arrive(&mut self, arrival: PlatformEvent) {
        self.app.world_mut().trigger(arrival);
        self.tap("");
    }

    /// Returns a receiver for every request that the game makes of the platform from now on.
    pub(super) fn requests(&mut self) -> mpsc::Receiver<Request> {
        let (sender, receiver) = mpsc::channel();
        self.app.add_observer(move |request: On<Request>| _ = sender.send(request.clone()));
        receiver
    }

    pub(super) fn resize(&mut self, width: u32, height: u32) {
        self.app.world_mut().get_mut::<Window>(self.window).unwrap().resolution.set_physical_resolution(width, height);
    }

    pub(super) fn clipboard(&self) -> String {
        self.app.world().resource::<ClipboardState>().own.clone()
    }

    pub(super) fn paste(&mut self, text: &str) {
        self.app.world_mut().resource_mut::<ClipboardState>().own = text.into();
        self.tap("Ctrl+v");
    }

    pub(super) fn close_window(&mut self) {
        self.send(WindowCloseRequested { window: self.window });
    }

    pub(super) fn is_over(&self) -> bool {
        self.app.world().resource::<Stack>().is_empty() && self.app.should_exit().is_some()
    }

    /// Runs two frames, because a board lags a frame behind its screen's layout.
    fn let_board_catch_up(&mut self) {
        (0..2).for_each(|_| self.frame(Duration::ZERO));
    }

    pub(super) fn level(&mut self) -> Arc<Level> {
        let world = self.app.world_mut();
        world.query_filtered::<&BoardScene, With<InView>>().single(world).unwrap().level().clone()
    }

    /// Returns the sprites that the tilemaps show at each place, from the bottom layer up.
    pub(super) fn tiles(&mut self) -> BTreeMap<Pos, Vec<Sprite>> {
        self.let_board_catch_up();
        let (world, mut all) = (self.app.world_mut(), BTreeMap::<_, Vec<_>>::new());
        let read = |layers: Query<(&TileLayer, &TileStorage, &TilemapTexture)>, textures: Textures| {
            let sprites = |texture: &TilemapTexture| textures.sheet_in(texture.image_handles()[0]).unwrap().sprites();
            Vec::from_iter(layers.iter().map(|(layer, storage, texture)| (layer.0, storage.clone(), sprites(texture))))
        };
        let mut layers = world.run_system_cached(read).unwrap();
        assert_eq!(layers.len(), Layer::ALL.len(), "one board has tilemaps");
        layers.sort_by_key(|layer| layer.0 as u8);
        for (_, storage, sheet) in layers {
            for tile in storage.iter().flatten().map(|&tile| world.entity(tile)) {
                let (at, index) = (tile.get::<TilePos>().unwrap(), tile.get::<TileTextureIndex>().unwrap().0);
                let pos = Pos::new(at.x as i32 - 1, (storage.size.y - at.y) as i32 - 2);
                all.entry(pos).or_default().extend(tile.get::<TileVisible>().unwrap().0.then(|| sheet[index as usize]));
            }
        }
        all
    }

    /// Returns the plan's rows as the tilemaps show them. Whatever has been taken or opened counts as floor.
    pub(super) fn rows(&mut self) -> String {
        let tile = |sprite: &Sprite| match *sprite {
            Sprite::Ground(_) => Some(Tile::Floor),
            Sprite::Wall(_) => Some(Tile::Wall),
            Sprite::Document { taken: false } => Some(Tile::Document),
            Sprite::Key { letter, taken: false } => Some(Tile::Key(letter)),
            Sprite::Door(letter) => Some(Tile::Door(letter)),
            _ => None,
        };
        let tiles =
            self.tiles().into_iter().filter_map(|(pos, sprites)| Some((pos, sprites.iter().rev().find_map(tile)?)));
        let rows: String =
            tiles.flat_map(|(pos, tile)| (pos.x == 0).then_some(' ').into_iter().chain([tile.symbol()])).collect();
        rows.trim().into()
    }

    /// Skips the thief's animation without moving the clock, and returns the tile on which its sprite then stands.
    pub(super) fn thief(&mut self) -> Pos {
        self.app.world_mut().write_message(Cue::TookBack(Vec::new()));
        self.let_board_catch_up();
        let world = self.app.world_mut();
        let mut parts = world.query::<(&Part, &Transform, &InheritedVisibility)>();
        let (_, place, _) =
            parts.iter(world).find(|(part, _, shown)| matches!(part, Part::Body) && shown.get()).unwrap();
        Pos::new(place.translation.x.floor() as i32, (-place.translation.y).floor() as i32)
    }

    /// Returns the point of the window at which the camera shows the middle of a tile.
    pub(super) fn pixel_of(&mut self, pos: Pos) -> Vec2 {
        self.let_board_catch_up();
        let middle = self.app.world().get::<Window>(self.window).unwrap().size() / 2.0;
        let world = self.app.world_mut();
        let (camera, projection) = world.query::<(&Transform, &Projection)>().single(world).unwrap();
        let Projection::Orthographic(projection) = projection else { panic!("the camera is flat") };
        let from_middle =
            Vec2::new(pos.x as f32 + 0.5 - camera.translation.x, pos.y as f32 + 0.5 + camera.translation.y);
        middle + from_middle / projection.scale
    }
}
