//! Scans RON text character by character, to find the punctuation and comments that the RON parser does not report.

/// The offsets, from `from` on, of the characters that are neither white space nor in a comment.
/// It does not recognise strings, so the caller must stop before one.
pub fn tokens(text: &str, from: usize) -> impl Iterator<Item = usize> {
    outside_comments(text, from).filter(|&(_, symbol)| !is_blank(symbol)).map(|(at, _)| at)
}

/// Whether RON treats `symbol` as white space, as it does the left-to-right and right-to-left marks.
pub fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{200e}' | '\u{200f}')
}

pub fn outside_comments(text: &str, mut at: usize) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = &text[at..];
            let symbol = rest.chars().next()?;
            if rest.starts_with("/*") {
                (at, depth) = (at + 2, depth + 1);
            } else if depth > 0 && rest.starts_with("*/") {
                (at, depth) = (at + 2, depth - 1);
            } else if depth == 0 && rest.starts_with("//") {
                at += rest.find('\n')?;
            } else {
                at += symbol.len_utf8();
                if depth == 0 {
                    return Some((at - symbol.len_utf8(), symbol));
                }
            }
        }
    })
}

/// Whether `text` begins like a RON level or pack. If so, any link or code fence in it is just part of its content.
pub fn begins_as_ron(text: &str) -> bool {
    let next_token = |from: usize| tokens(text, from).next().unwrap_or(text.len());
    let after_word = |from: usize| {
        let rest = text[from..].trim_start_matches(|symbol: char| symbol.is_ascii_alphabetic() || symbol == '_');
        next_token(text.len() - rest.len())
    };
    let (start, bracket) = (next_token(0), after_word(next_token(0)));
    if text[start..].starts_with("#![") {
        return true;
    }
    if !text[bracket..].starts_with('(') {
        return false;
    }
    let after_field = &text[after_word(next_token(bracket + 1))..];
    let has_field = after_field.starts_with(':') && !after_field.starts_with("://");
    has_field || ["Level(", "Pack("].iter().any(|name| text[start..].starts_with(name))
}
