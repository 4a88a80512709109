//! The built-in fonts. Their licences are beside them in `assets/fonts`.

pub static TEXT: &[u8] = include_bytes!("../../assets/fonts/Inter-Medium.otf");
pub static BOLD: &[u8] = include_bytes!("../../assets/fonts/Inter-Bold.otf");
pub static CODE: &[u8] = include_bytes!("../../assets/fonts/JetBrainsMono-Medium.ttf");
/// For keys and doors: it tells `I` from `l`.
pub static LETTERS: &[u8] = include_bytes!("../../assets/fonts/JetBrainsMono-ExtraBold.ttf");
/// For what the others lack: Hangul, kana and common Han. A browser opens no level that needs it.
pub static FALLBACK: &[u8] =
    if crate::host::IS_BROWSER { TEXT } else { include_bytes!("../../assets/fonts/NanumGothic.ttf") };
