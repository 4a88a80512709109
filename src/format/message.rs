//! Extracts a level from a chat message or an email, by removing quotation marks (`>`) and keeping blocks of code.
//!
//! Removed text is replaced by spaces, so that an error still has the line and the column that the user sees.

use std::ops::Range;

/// The marks that open and close a block of code in Markdown, or a long string in Python.
const FENCES: [&str; 4] = ["```", "~~~", "\"\"\"", "'''"];

/// Replaces the `>` at the start of each line with a space. Returns `None` unless the whole text is quoted.
pub fn unquoted(text: &str) -> Option<String> {
    let is_quoted = |line: &str| line.trim_start().chars().next().is_none_or(|first| first == '>');
    let unquote = |line: &str| {
        let rest = line.trim_start_matches(|symbol: char| symbol == '>' || symbol.is_whitespace());
        line[..line.len() - rest.len()].replace('>', " ") + rest
    };
    (text.trim_start().starts_with('>') && text.lines().all(is_quoted))
        .then(|| text.split_inclusive('\n').map(unquote).collect())
}

/// A message in which everything but the blocks of code has been blanked out.
pub struct Code {
    pub text: String,
    pub blocks: Vec<Range<usize>>,
}

/// Finds the blocks of code in `text`, or `None` if it has none. The error is the span of an unclosed fence.
pub fn code_in(text: &str) -> Result<Option<Code>, Range<usize>> {
    let first = |fence: &'static str| Some((memchr::memmem::find(text.as_bytes(), fence.as_bytes())?, fence));
    let Some((_, fence)) = FENCES.into_iter().filter_map(first).min() else { return Ok(None) };
    let blank = |words: &str| words.replace(|symbol| symbol != '\n', " ");
    let (mut code, mut rest) = (Code { text: String::new(), blocks: Vec::new() }, text);
    while let Some(opening) = rest.find(fence) {
        let inside = rest[opening..].trim_start_matches(&fence[..1]);
        let inside = if fence.starts_with(['`', '~']) { after_language(inside) } else { inside };
        let at = text.len() - rest.len() + opening;
        let (block, after) = inside.split_once(fence).ok_or(at..at + fence.len())?;
        code.text += &blank(&rest[..rest.len() - inside.len()]);
        code.blocks.push(code.text.len()..code.text.len() + block.len());
        code.text += block;
        rest = after.trim_start_matches(&fence[..1]);
    }
    Ok(Some(code))
}

/// Skips the name of a language after an opening fence. A first row that stands there, as it may in a chat, is kept
/// unless it looks like such a name.
fn after_language(block: &str) -> &str {
    let after = block.trim_start_matches(' ').trim_start_matches(|symbol: char| symbol.is_ascii_alphanumeric());
    let is_name = block.trim_start_matches(' ').starts_with(|first: char| first.is_ascii_alphabetic());
    let after = after.strip_prefix("++").unwrap_or(after);
    if is_name && after.trim_start_matches([' ', '\r']).starts_with('\n') { after } else { block }
}
