//! Levels as new files, in either format.

use crate::rules::Level;

/// A RON string. Rust's escapes are RON's too, and unlike ron's own writer they leave an apostrophe alone.
pub(super) fn quoted(text: &str) -> String {
    format!("{text:?}")
}

/// The fields before the map, in the order in which they are written.
pub(super) fn text_fields(level: &Level) -> [(&'static str, String); 4] {
    [
        ("name", level.name.clone()),
        ("author", level.author.clone()),
        ("tip", level.tip.clone()),
        ("keys", level.keys.to_string()),
    ]
}

/// A tidy RON file, with empty fields left out.
pub fn ron_text(level: &Level) -> String {
    let fields = text_fields(level).into_iter().filter(|(_, text)| !text.is_empty());
    let fields: String = fields.map(|(field, text)| format!("    {field}: {},\n", quoted(&text))).collect();
    let rows: String = level.plan.lines().map(|row| format!("        {},\n", quoted(&row))).collect();
    format!("Level(\n{fields}    map: [\n{rows}    ],\n)\n")
}

/// One case of a contest file, which has no place for a name, an author or a tip.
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
