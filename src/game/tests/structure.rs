//! Tests of the game's structure: levels are assets, screens are entities, and only what is needed is redrawn.

use bevy::prelude::*;

use super::*;
use crate::game::frame::Frame;
use crate::game::level::{LevelAsset, LevelHandle};
use crate::game::screen::{InView, Screen, Shown};
use crate::game::signal::calling;
use crate::game::ui::menu::ClosesOnBack;
use crate::game::ui::{Tone, View, text};
use crate::rules::Pos;

#[test]
fn a_board_follows_its_asset_whoever_changes_it() {
    let mut game = playing("..$", "DRR");
    let world = game.app.world_mut();
    let handle = world.query_filtered::<&LevelHandle, With<InView>>().single(world).unwrap().handle.clone();
    world.resource_mut::<Assets<LevelAsset>>().get_mut(&handle).unwrap().0 = level("$*$ aA.", "").into();
    assert_eq!(game.rows(), ".*$ aA.");
    game.expect("2 of your 3 moves still stand");
    drop(handle);
    game.tap("Esc Up Up Enter");
    game.settle();
    assert_eq!(game.app.world().resource::<Assets<LevelAsset>>().len(), 1, "only the title's picture is left");
}

/// An example plugin, which shows all that it takes to add a screen.
fn credits(app: &mut App) {
    #[derive(Component)]
    #[require(Screen, ClosesOnBack)]
    struct Credits;

    fn open(mut commands: Commands) {
        commands.spawn(Credits);
    }

    fn view(mut screen: Shown<(&Credits, &mut View)>) {
        screen.1.set_if_neq(View::of(text("Thank you for playing.", 20.0, Tone::Text)));
    }

    crate::game::menus::title::add_entry(app, "Credits", calling(open));
    app.add_systems(Update, view.in_set(Frame::View));
}

#[test]
fn a_new_screen_is_one_plugin() {
    let mut game = Headless::with(Start::Title, None, credits);
    game.tap("Up Up Enter");
    assert_eq!(game.text(), "Thank you for playing.|");
    game.tap("Esc");
    game.expect("Settings|Credits|Quit|");
}

#[test]
fn a_step_changes_only_the_text_that_differs() {
    let mut game = playing("......", "DRRR");
    game.settle();
    let world = game.app.world_mut();
    let changed = world
        .register_system(|texts: Query<&Text, Changed<Text>>| texts.iter().map(|it| it.0.clone()).collect::<Vec<_>>());
    world.run_system(changed).unwrap();
    game.tap("Right");
    assert_eq!(game.app.world_mut().run_system(changed).unwrap(), ["4"]);
}

#[test]
fn the_largest_plan_has_tiles_only_where_it_is_in_view_and_one_picture_from_afar() {
    let row = ".$".to_owned() + &".".repeat(510);
    let mut game = playing(&vec![&*row; 512].join(" "), "D");
    let shows = |game: &mut Headless, x| game.tiles().get(&Pos::new(x, 0)).is_some_and(|it| !it.is_empty());
    game.settle();
    assert!(shows(&mut game, 1) && !shows(&mut game, 300));
    game.walk(&moves(&"R".repeat(300)));
    game.settle();
    assert!(!shows(&mut game, 1) && shows(&mut game, 300) && game.entities() < 10_000);

    let pixel = |game: &mut Headless, x: u32| {
        game.settle();
        let images = game.app.world().resource::<Assets<Image>>();
        images.iter().find(|(_, image)| image.width() == 514).map(|(_, image)| image.get_color_at(x + 1, 2).unwrap())
    };
    game.tap("m");
    let [floor, document] = [299, 1].map(|x| pixel(&mut game, x).unwrap());
    assert!(document.luminance() > 4.0 * floor.luminance() && game.entities() < 2_000);
    game.tap("Down Down");
    game.tap("Up");
    assert_ne!(pixel(&mut game, 299), Some(floor), "the trail shows");
    game.tap("m");
    assert!(pixel(&mut game, 0).is_none() && shows(&mut game, 300));
}
