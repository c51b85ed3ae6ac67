//! Trying the edits that may make a file compile.

use super::effort::Effort;
use crate::classroom::grade::GradeError;
use crate::classroom::grade::harness::{Broken, Loaded};
use crate::classroom::grade::source::{Edit, Language, Source, mendings, syntax_errors};

/// Once an edit has taken the error away, so many more are tried for one that leaves no other.
const PATIENCE: usize = 25;
const MAX_FOUND: usize = 4;

/// The texts of the broken file with which all compiles, or else one in which the next error lies elsewhere.
pub(super) fn compiling_texts(
    loaded: &mut Loaded,
    all: &[Source],
    broken: &Broken,
    effort: &Effort<'_>,
) -> Result<Vec<String>, GradeError> {
    let (source, line) = (&broken.source, broken.error.line);
    let (mut found, mut further, mut patience) = (Vec::new(), None, PATIENCE);
    let errors_before = syntax_errors(source).max(1);
    for edit in mendings(source, all, &broken.error) {
        if effort.is_spent() || patience == 0 || found.len() == MAX_FOUND {
            break;
        }
        effort.spend(source.text.len() as u64 / 2_000);
        let edited = source.with_text(Edit::apply([&edit], &source.text));
        // The parser is far quicker than the compiler. An error that is left in another place is a second slip.
        if syntax_errors(&edited) >= errors_before {
            continue;
        }
        effort.spend(if source.language == Language::Java { 50 } else { 3 });
        let sources: Vec<Source> =
            all.iter().map(|one| if one.path == source.path { &edited } else { one }.clone()).collect();
        let errors = loaded.replace(&sources)?;
        let lines: Vec<usize> = errors
            .iter()
            .filter(|(error, _)| sources[error.source].path == source.path)
            .map(|(error, _)| error.line)
            .collect();
        if lines.is_empty() {
            found.push(edited.text);
        } else if lines.iter().all(|other| other.abs_diff(line) > 1 && other.abs_diff(edit.line) > 1) {
            further = further.or(Some(edited.text));
        }
        patience -=
            usize::from(further.is_some() || !found.is_empty()) * if found.is_empty() { 1 } else { 5 }.min(patience);
    }
    Ok(if found.is_empty() { Vec::from_iter(further) } else { found })
}
