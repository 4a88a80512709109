//! Tests `latchkey draw`, which writes a picture of a level as SVG or PNG.

use std::fs;

use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree::Document;

use crate::desk::Desk;

const LEVEL: &str = r#"(name: "<b>Tom & \"Jerry\"</b>\u{7}/열쇠", map: ["*****", "..a$A", "*****"])"#;

#[test]
fn an_svg_is_well_formed_and_keeps_the_name_as_text() {
    let desk = Desk::with(&[("a.ron", LEVEL)]);
    desk.output(&["draw", "a.ron", "a.svg", "--route"]);
    let svg = fs::read_to_string(desk.0.path().join("a.svg")).unwrap();
    let document = Document::parse(&svg).unwrap();
    let texts: Vec<_> =
        document.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text()).collect();
    assert_eq!(texts, ["<b>Tom & \"Jerry\"</b> /열쇠", "1 document in 6 steps, proven shortest"]);
}

#[test]
fn a_png_shows_the_route_only_when_asked() {
    let desk = Desk::with(&[("a.ron", LEVEL)]);
    let route_pixels = |more: &[&str]| {
        desk.output(&[&["draw", "a.ron", "a.PNG"], more].concat());
        let picture = Pixmap::load_png(desk.0.path().join("a.PNG")).unwrap();
        picture.data().chunks_exact(4).filter(|pixel| *pixel == [0x5e, 0xea, 0xd4, 0xff]).count()
    };
    assert_eq!(route_pixels(&[]), 0);
    assert!(route_pixels(&["--route"]) > 100);
}

#[test]
fn every_kind_of_picture_is_as_wide_as_asked_and_a_gif_has_frames_for_each_step() {
    let desk = Desk::with(&[("a.ron", LEVEL)]);
    let [svg, png, gif] = ["a.svg", "a.png", "a.gif"].map(|name| {
        desk.output(&["draw", "a.ron", name, "--route", "--width", "333"]);
        fs::read(desk.0.path().join(name)).unwrap()
    });
    let svg = String::from_utf8(svg).unwrap();
    assert_eq!(Document::parse(&svg).unwrap().root_element().attribute("width"), Some("333"));
    assert_eq!(svg.matches(r#"class="stop""#).count(), 2);
    assert_eq!(Pixmap::decode_png(&png).unwrap().width(), 333);
    let film = gif::Decoder::new(&gif[..]).unwrap();
    assert_eq!(film.width(), 333);
    assert!(film.into_iter().map(Result::unwrap).count() > 2 * 6);
}

#[test]
fn another_kind_of_file_or_a_missing_folder_is_refused() {
    let desk = Desk::with(&[("a.ron", LEVEL)]);
    assert_eq!(desk.run(&["draw", "a.ron", "a.ron"]).status, Some(2));
    let outcome = desk.run(&["draw", "a.ron", "none/a.svg"]);
    assert!(outcome.status == Some(1) && outcome.errors.contains("cannot write none/a.svg"));
}
