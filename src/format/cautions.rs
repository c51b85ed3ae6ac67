//! What may go wrong with a written file later: in Lifeboard, in Golly or in `javac`.

use std::io::{self, Write};

use super::b0::{DEAD_EDGES_IN_GOLLY, runs_otherwise_in_golly};
use super::read::MAX_COMMENT_BYTES;
use super::text::MAX_BYTES;
use super::{Format, Problem, write};
use crate::model::{Area, Contents, MAX_SIDE};

const GOLLY_LINE_BYTES: usize = 20_000;
const JAVA_METHOD_BYTES: u128 = 65_535;

const TOO_LONG: &str = "Lifeboard cannot open it again, since it is over the limit of 512 MiB";
const TOO_WORDY: &str = "Lifeboard cannot open it again, since its comments are over the limit of 1,000,000 bytes";
const TOO_WIDE: &str = "Lifeboard cannot open it again, since a side is over the limit of 32,768 cells";

/// How other programs would misread `contents` in `format`.
pub(crate) fn cautions(Contents { world, about, .. }: &Contents, format: Format) -> Vec<&'static str> {
    let frame = world.frame();
    let is_far = [frame.top, frame.left, frame.bottom, frame.right, frame.columns() as i64, frame.rows() as i64]
        .into_iter()
        .any(|number| i32::try_from(number).is_err());
    let has_long_line = about.prefixed(["#C "; 3]).lines().any(|line| line.len() >= GOLLY_LINE_BYTES);
    let cautions = [
        (matches!(format, Format::Rle | Format::Macrocell) && runs_otherwise_in_golly(world), DEAD_EDGES_IN_GOLLY),
        (
            matches!(format, Format::Rle | Format::Life106) && is_far,
            "Golly misplaces cells beyond ±2^31 in this format, but not in macrocell",
        ),
        (format == Format::Rle && has_long_line, "Golly misreads a comment of 20,000 characters or more as cells"),
        (
            format == Format::Java && java_bytes(frame) > JAVA_METHOD_BYTES,
            "Java cannot compile so large an array, since a method is limited to 64 KB",
        ),
    ];
    cautions.into_iter().filter_map(|(applies, caution)| applies.then_some(caution)).collect()
}

/// The bytecode that fills an array: for each element, three instructions of one byte and its index.
fn java_bytes(frame: Area) -> u128 {
    let filling = |length: u64| {
        let length = u128::from(length);
        4 * length + length.saturating_sub(6) + length.saturating_sub(128)
    };
    const NEW_ARRAY: u128 = 3;
    u128::from(frame.rows()).saturating_mul(filling(frame.columns()) + NEW_ARRAY) + filling(frame.rows())
}

/// Writes it all, and says why Lifeboard could not open it again, if that is so.
pub(crate) fn write_regardless(
    contents: &Contents,
    format: Format,
    out: &mut dyn Write,
) -> Result<Option<&'static str>, Problem> {
    let mut out = Metered { inner: out, written: 0, limit: u64::MAX };
    write(contents, format, &mut out)?;
    Ok(passed_limit(contents, format).or((out.written > MAX_BYTES).then_some(TOO_LONG)))
}

/// Fails as soon as it is plain that Lifeboard could not open the file again.
pub(crate) fn write_reopenable(contents: &Contents, format: Format, out: &mut dyn Write) -> Result<(), Problem> {
    write_within(MAX_BYTES, contents, format, out)
}

fn write_within(limit: u64, contents: &Contents, format: Format, out: &mut dyn Write) -> Result<(), Problem> {
    let refusal = |cause: &str| Problem::over_limit(format!("as {}, {cause}. Save it as .ron", format.title()));
    if let Some(cause) = passed_limit(contents, format) {
        return Err(refusal(cause));
    }
    let mut out = Metered { inner: out, written: 0, limit };
    write(contents, format, &mut out).map_err(|problem| if out.written > limit { refusal(TOO_LONG) } else { problem })
}

/// The reader's limit that the file would be over, apart from its length.
fn passed_limit(Contents { world, about, .. }: &Contents, format: Format) -> Option<&'static str> {
    /// For the comments that we add ourselves.
    const HEADER_BYTES: usize = 1000;
    let frame = world.frame();
    if format.is_matrix() {
        return (frame.rows().max(frame.columns()) > MAX_SIDE as u64).then_some(TOO_WIDE);
    }
    let has_comments = matches!(format, Format::Rle | Format::Macrocell | Format::Cells);
    (has_comments && about.prefixed(["!Author: ", "!Author: ", "#C "]).len() + HEADER_BYTES > MAX_COMMENT_BYTES)
        .then_some(TOO_WORDY)
}

struct Metered<'a> {
    inner: &'a mut dyn Write,
    written: u64,
    limit: u64,
}

impl Write for Metered<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.inner.write(bytes)?;
        self.written += count as u64;
        if self.written > self.limit { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(count) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::tests::read;

    #[test]
    fn a_file_is_refused_at_the_first_byte_over_the_limit() {
        let contents = read("0 1\n1 0").unwrap().contents;
        assert!(write_within(8, &contents, Format::Csv, &mut io::sink()).is_ok());
        let refusal = write_within(7, &contents, Format::Csv, &mut io::sink()).unwrap_err();
        assert!(refusal.to_string().contains("cannot open it again"));
    }
}
