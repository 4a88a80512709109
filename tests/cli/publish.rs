//! Tests `latchkey publish` on the real page, with a stand-in for the built game.

use std::fs::File;
use std::io::Read;

use crate::desk::Desk;

const PACK: &str =
    r#"Pack(name: "Tom & </title>", chapters: [(levels: [(brief: "</script><!-- >Latchkey</", map: ["$"])])])"#;

fn desk() -> Desk {
    let page = include_str!("../../web/index.html").replace("@FILES@", "game-7");
    let site =
        ["NOTICES.txt", "logo.svg", "icon-192.png", "service-worker.js", "game-7/latchkey_bg.wasm", "game-6/old.js"];
    let site = site.map(|name| format!("site/{name}"));
    let files = site.iter().map(|name| (name.as_str(), "x"));
    Desk::with(&Vec::from_iter(files.chain([("site/index.html", page.as_str()), ("pack.ron", PACK)])))
}

/// Publishes the pack, and returns the names in the zip and its page.
fn publish(desk: &Desk, more: &[&str]) -> (Vec<String>, String) {
    desk.output(&[&["publish", "pack.ron", "out.zip", "--site", "site"], more].concat());
    let (mut zip, mut page) =
        (zip::ZipArchive::new(File::open(desk.0.path().join("out.zip")).unwrap()).unwrap(), String::new());
    zip.by_name("index.html").unwrap().read_to_string(&mut page).unwrap();
    ((0..zip.len()).map(|index| zip.by_index(index).unwrap().name().unwrap().into()).collect(), page)
}

fn pack_in(page: &str) -> serde_json::Value {
    let slot = page.split_once(r#"type="application/json">"#).unwrap().1;
    serde_json::from_str(slot.split_once('<').unwrap().0).unwrap()
}

#[test]
fn the_zip_has_the_page_at_its_root_with_the_packs_words_as_text() {
    let (names, page) = publish(&desk(), &[]);
    assert_eq!(names, ["index.html", "NOTICES.txt", "logo.svg", "icon-192.png", "game-7/latchkey_bg.wasm"]);
    assert!(page.contains("<title>Tom &amp; &lt;&#x2F;title&gt;</title>") && !page.contains("manifest"), "{page}");
    assert!(pack_in(&page)["text"].as_str().unwrap().contains("</script><!-- >Latchkey</"));
}

#[test]
fn saves_are_kept_apart_by_the_packs_name() {
    let desk = desk();
    let [first, again, other] =
        [&[][..], &[], &["--name", "Other"]].map(|more| pack_in(&publish(&desk, more).1)["home"].clone());
    assert!(first == again && first != other && first != "latchkey");
}

#[test]
fn a_folder_that_is_no_site_or_is_past_the_limits_is_refused_and_nothing_is_written() {
    let desk = desk();
    let refusal = |site| desk.run(&["publish", "pack.ron", "out.zip", "--site", site]).errors;
    assert!(refusal(".").contains("scripts/web"));
    (0..1000).for_each(|number| std::fs::write(desk.0.path().join(format!("site/game-7/{number}")), "").unwrap());
    assert!(refusal("site").contains("1005 files, and itch.io takes 1000"));
    assert!(!desk.0.path().join("out.zip").exists());
}
