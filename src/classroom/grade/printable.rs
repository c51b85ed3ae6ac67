//! A student's text, made fit to be shown.

/// With a space for whatever could steer a terminal or turn a line round.
pub(super) fn harmless(text: &str) -> String {
    let is_steering = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if is_steering(c) { ' ' } else { c }).take(300).collect()
}

/// The same, trimmed.
pub(super) fn printable(text: &str) -> String {
    harmless(text.trim())
}
