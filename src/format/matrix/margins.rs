//! What may share a line with a row of cells: a label or a prompt before it, and a comment after it.

use super::alphabet::Alphabet;
use super::cells::plain_cells;
use crate::format::text::after;

pub(super) fn without_margins<'a>(line: &'a str, alphabet: Alphabet<'_>) -> &'a str {
    without_label(without_comment(line, alphabet))
}

/// A `#` may be a live cell, so it starts a comment only before a word.
fn without_comment<'a>(line: &'a str, alphabet: Alphabet<'_>) -> &'a str {
    let code = line.split("//").next().unwrap_or_default();
    if code.trim_start().starts_with(|c: char| "%!".contains(c) && alphabet.letter(c).is_none()) {
        return "";
    }
    let begins_with_word = |text: &str| text.split_whitespace().next().is_some_and(|word| alphabet.has_word(word));
    if let Some(at) = code.rfind(" #").filter(|&at| is_row(&code[..at], alphabet) && begins_with_word(&code[at + 2..]))
    {
        return &code[..at];
    }
    let Some(hash) = code.find('#').filter(|&at| alphabet.has_word(&code[at..])) else { return code };
    let before = &code[..hash];
    let stands_apart = before.trim().is_empty() || before.ends_with(' ') && !before.contains('.');
    if stands_apart && !begins_with_spreadsheet_error(code, alphabet) { before } else { code }
}

/// As in `#REF!,0,1`.
fn begins_with_spreadsheet_error(line: &str, alphabet: Alphabet<'_>) -> bool {
    line.trim_start().split_once([',', ';', '\t']).is_some_and(|(first, rest)| {
        let is_error = first.strip_prefix('#').is_some_and(|name| name.starts_with(|c: char| c.is_ascii_uppercase()));
        is_error && !first.contains(' ') && plain_cells(rest, alphabet) > 0
    })
}

/// A label is `3:` or `Row 3:`.
fn without_label(line: &str) -> &str {
    let Some((label, rest)) = line.split_once(':') else { return line };
    let index = after(label.trim(), "row").unwrap_or(label).trim();
    if index.parse::<u32>().is_ok() && !rest.trim().is_empty() { rest } else { line }
}

/// The row at the end of a line of text, if the `next` line is laid out just like it.
pub(super) fn row_behind_prompt<'a>(line: &'a str, next: &str, alphabet: Alphabet<'_>) -> Option<&'a str> {
    let (line, next) = (line.trim_end(), next.trim());
    let (prompt, row) = line.split_at_checked(line.len().checked_sub(next.len())?)?;
    if !alphabet.has_word(prompt) || without_margins(line, alphabet) != line || !are_alike(row, next, alphabet) {
        return None;
    }
    // As in `Generation 100`, and in `Loading...`.
    let may_be_count = row.starts_with('1') && row.len() <= 4 || prompt.ends_with(|c: char| c.is_ascii_digit());
    let may_be_ornament = plain_cells(row, alphabet) == 0 && !prompt.trim_end().ends_with([':', '?', '>']);
    (!may_be_count && !may_be_ornament).then_some(row)
}

/// The text that follows a row laid out just like the line `above`.
pub(super) fn text_behind_row<'a>(line: &'a str, above: &str, alphabet: Alphabet<'_>) -> Option<&'a str> {
    let (row, rest) = without_comment(line, alphabet).trim_start().split_at_checked(above.trim().len())?;
    let follows_row = plain_cells(row, alphabet) > 0 && are_alike(row, above.trim(), alphabet);
    (follows_row && alphabet.has_word(rest)).then(|| rest.trim())
}

fn is_row(text: &str, alphabet: Alphabet<'_>) -> bool {
    text.chars().all(|c| c.is_whitespace() || c == ',' || alphabet.letter(c).is_some())
        && !text.trim().trim_matches('#').is_empty()
}

/// Whether two texts are rows of three or more cells, in the same places and the same kind of marks.
fn are_alike(first: &str, second: &str, alphabet: Alphabet<'_>) -> bool {
    let kind = |c: char| if alphabet.letter(c).is_some() { Ok(c.is_ascii_digit()) } else { Err(c) };
    is_row(first, alphabet)
        && first.chars().filter_map(|c| alphabet.letter(c)).count() > 2
        && first.chars().map(kind).eq(second.chars().map(kind))
}
