//! Writes levels and packs as the text of new files, in RON or in the contest format.

use super::pack::PackInfo;
use crate::rules::{Level, Pos, Prop, Theme};

/// Quotes `text` as a RON string. Rust's escapes are valid RON, and unlike ron's writer they leave apostrophes alone.
pub(super) fn quoted(text: &str) -> String {
    format!("{text:?}")
}

/// The value of a level's field. `Text` is not yet quoted, but the items of a `List` are already RON.
#[derive(PartialEq)]
pub(super) enum Value {
    Text(String),
    List(Vec<String>),
}

impl Value {
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Text(text) => text.is_empty(),
            Self::List(items) => items.is_empty(),
        }
    }

    pub fn on_one_line(&self) -> String {
        match self {
            Self::Text(text) => quoted(text),
            Self::List(items) => format!("[{}]", items.join(", ")),
        }
    }

    fn tidy(&self) -> String {
        match self {
            Self::Text(text) => quoted(text),
            Self::List(items) => {
                format!("[\n{}    ]", items.iter().map(|item| format!("        {item},\n")).collect::<String>())
            }
        }
    }
}

/// A level's fields, in the order in which they are written. The spoilers come last.
pub(super) fn fields(level: &Level) -> [(&'static str, Value); 12] {
    let theme = if level.theme == Theme::default() { "" } else { level.theme.name() };
    let prop = |(prop, pos): &(Prop, Pos)| format!("({}, {}, {})", quoted(prop.name()), pos.x + 1, pos.y + 1);
    [
        ("name", Value::Text(level.name.clone())),
        ("author", Value::Text(level.author.clone())),
        ("brief", Value::Text(level.brief.clone())),
        ("tip", Value::Text(level.tip.clone())),
        ("theme", Value::Text(theme.into())),
        ("keys", Value::Text(level.keys.to_string())),
        ("map", Value::List(level.plan.lines().map(|row| quoted(&row)).collect())),
        ("scenery", Value::List(level.scenery.iter().map(prop).collect())),
        ("loot", Value::List(level.loot.iter().map(|line| quoted(line)).collect())),
        ("hints", Value::List(level.hints.iter().map(|hint| quoted(hint)).collect())),
        ("idea", Value::Text(level.idea.clone())),
        ("solution", Value::Text(level.solution.clone())),
    ]
}

/// Writes a level as a tidy RON file, with empty fields left out.
pub fn ron_text(level: &Level) -> String {
    let fields = fields(level).into_iter().filter(|(_, value)| !value.is_empty());
    let fields: String = fields.map(|(field, value)| format!("    {field}: {},\n", value.tidy())).collect();
    format!("Level(\n{fields})\n")
}

/// Writes a level as an item of a list that is indented by `indent`, with no white space before or after it.
pub(super) fn nested_text(level: &Level, indent: &str, newline: &str) -> String {
    ron_text(level).trim_end().replace('\n', &format!("{newline}{indent}"))
}

/// Writes a pack as a tidy RON file. Consecutive levels with the same chapter title form a chapter.
/// The first level's `PackInfo` gives the pack's name and author.
pub fn pack_text(levels: &[(PackInfo, Level)]) -> String {
    let line = |depth: usize, text: &str| format!("{}{text}\n", "    ".repeat(depth));
    let field = |depth, name: &str, value: &str| {
        if value.is_empty() { String::new() } else { line(depth, &format!("{name}: {},", quoted(value))) }
    };
    let mut text = line(0, "Pack(");
    if let Some((PackInfo { pack, author, .. }, _)) = levels.first() {
        text += &(field(1, "name", pack) + &field(1, "author", author));
    }
    text += &line(1, "chapters: [");
    // Side jobs are played last in a chapter, so a main level that follows one starts a new chapter.
    for chapter in levels
        .chunk_by(|(a, _), (b, _)| (&a.chapter, &a.story) == (&b.chapter, &b.story) && a.is_side_job <= b.is_side_job)
    {
        let PackInfo { chapter: name, story, .. } = &chapter[0].0;
        text += &(line(2, "(") + &field(3, "name", name));
        text += &(field(3, "opening", &story.opening) + &field(3, "closing", &story.closing));
        for list in chapter.chunk_by(|(a, _), (b, _)| a.is_side_job == b.is_side_job) {
            text += &line(3, if list[0].0.is_side_job { "side_jobs: [" } else { "levels: [" });
            text.extend(list.iter().map(|(_, level)| line(4, &(nested_text(level, &"    ".repeat(4), "\n") + ","))));
            text += &line(3, "],");
        }
        text += &line(2, "),");
    }
    text + &line(1, "],") + &line(0, ")")
}

/// Writes a level as one case of a contest file, which holds only the plan and the keys.
pub fn contest_case(level: &Level) -> String {
    let rows: String = level.plan.lines().map(|row| row + "\n").collect();
    let keys = if level.keys.is_empty() { "0".into() } else { level.keys.to_string() };
    format!("{} {}\n{rows}{keys}\n", level.plan.height(), level.plan.width())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::level;

    #[test]
    fn a_new_file_is_tidy_and_leaves_out_empty_fields() {
        let level = Level { name: "Ada's \"Café\"".into(), ..level("*a .$", "cb") };
        let lines = [
            "Level(",
            r#"    name: "Ada's \"Café\"","#,
            r#"    keys: "bc","#,
            "    map: [",
            r#"        "*a","#,
            r#"        ".$","#,
            "    ],",
            ")\n",
        ];
        assert_eq!(ron_text(&level), lines.join("\n"));
        assert_eq!(contest_case(&level), "2 2\n*a\n.$\nbc\n");
    }
}
