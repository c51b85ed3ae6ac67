//! Which generation each printed board stands for. A board is skipped only for a reason, which becomes a note.

use rustc_hash::FxHashSet;

use crate::classroom::transcript::Printed;
use crate::format::plural;
use crate::model::{Point, World};

/// A caption's number is taken for a generation up to this one.
const MAX_LABEL: u64 = 100_000;

#[derive(Clone)]
pub(super) struct Alignment<'a> {
    /// Each board with its steps from the start, in order. There is at least one.
    pub(super) shown: Vec<(u64, &'a Printed)>,
    pub(super) notes: Vec<String>,
}

impl Alignment<'_> {
    pub(super) fn last(&self) -> u64 {
        self.shown.last().map_or(0, |(steps, _)| *steps)
    }
}

/// The boards that belong to the run.
#[derive(Clone)]
struct Selection<'a> {
    boards: Vec<&'a Printed>,
    notes: Vec<String>,
}

/// Whether `given` has the cells of `expected`. Without edges on both, only their shape can count.
pub(super) fn shows(given: &World, expected: &World) -> bool {
    if given.is_plane() || expected.is_plane() {
        given.cells().same_shape(&expected.cells())
    } else {
        given.same_cells(expected)
    }
}

/// The inside of a board that is one ring larger than `like`.
pub(super) fn without_ring(given: &World, like: &World) -> Option<World> {
    let (rows, columns) = like.topology().size()?;
    if given.topology().size()? != (rows + 2, columns + 2) {
        return None;
    }
    given.reshaped(like.topology(), Point::new(1, 1)).ok()
}

/// The ways to line the boards up with the generations, the likelier first. `steps` are those to a lone board.
pub(super) fn alignments<'a>(start: &World, printed: &'a [Printed], steps: u64) -> Vec<Alignment<'a>> {
    let all = Selection { boards: printed.iter().collect(), notes: Vec::new() };
    let from_start = all.without_setting_up(start).or_else(|| all.without_empty_first(start));
    let plain = from_start.as_ref().unwrap_or(&all).without_repeats();
    let once = from_start.as_ref().unwrap_or(&all).without_last_again();
    let selections = [plain, from_start, Some(all), once].into_iter().flatten();
    selections.flat_map(|selection| selection.numbered(start, steps)).collect()
}

/// A caption without its numbers, which is the same for each board that one print statement heads.
pub(super) fn kind_of_caption(printed: &Printed) -> String {
    printed.caption.replace(|c: char| c.is_ascii_digit() || c == ' ', "")
}

impl<'a> Selection<'a> {
    fn with_note(&self, boards: Vec<&'a Printed>, note: String) -> Self {
        Self { boards, notes: self.notes.iter().cloned().chain([note]).collect() }
    }

    /// Begins where the start is shown for the last time before the first step.
    fn without_setting_up(&self, start: &World) -> Option<Self> {
        let is_start = |printed: &&Printed| shows(&printed.world, start);
        let first = self.boards.iter().position(is_start)?;
        let first_step = self.boards[first..].iter().position(|printed| !is_start(printed));
        let skipped = first_step.map_or(first, |copies| first + copies - 1);
        // A run that merely comes back to its start has not been setting it up.
        let is_part_of_start =
            |printed: &&Printed| printed.world.cells().painted(&start.cells(), false).population() == 0;
        let is_set_up = self.boards[..first].iter().all(is_part_of_start)
            || first == 1 && self.boards.len() > 2 && self.has_own_caption(first);
        let note = format!("skipped {} printed before the run began", plural(skipped as u128, "board"));
        (skipped > 0 && is_set_up && skipped + 1 < self.boards.len())
            .then(|| self.with_note(self.boards[skipped..].to_vec(), note))
    }

    /// Whether the board at `index` is headed unlike the one after it.
    fn has_own_caption(&self, index: usize) -> bool {
        kind_of_caption(self.boards[index]) != kind_of_caption(self.boards[index + 1])
    }

    /// The course's constructor fills only `previous`, so the board is empty until the first step.
    fn without_empty_first(&self, start: &World) -> Option<Self> {
        let (first, rest) = self.boards.split_first()?;
        let applies = first.world.population() == 0 && start.population() > 0 && rest.first()?.world.population() > 0;
        applies.then(|| self.with_note(rest.to_vec(), "skipped an empty board printed before the first step".into()))
    }

    /// Skips a board that is shown again, under a kind of caption that never heads a new one, as "Before" does.
    fn without_repeats(&self) -> Option<Self> {
        let is_repeat = |[before, after]: &[&Printed; 2]| shows(&after.world, &before.world);
        let pairs = || self.boards.array_windows();
        let of_steps: FxHashSet<String> =
            pairs().filter(|pair| !is_repeat(pair)).map(|[_, after]| kind_of_caption(after)).collect();
        let kept = pairs().filter(|pair| !is_repeat(pair) || of_steps.contains(&kind_of_caption(pair[1])));
        let boards: Vec<&Printed> = [self.boards[0]].into_iter().chain(kept.map(|[_, after]| *after)).collect();
        let skipped = self.boards.len() - boards.len();
        let note = format!("skipped {} printed a second time", plural(skipped as u128, "board"));
        (skipped > 0 && boards.len() > 1).then(|| self.with_note(boards, note))
    }

    /// Skips the last board of a long run if it is shown again, and not numbered as a generation.
    ///
    /// A program that fails to move on does so from its first or second step.
    fn without_last_again(&self) -> Option<Self> {
        let [_, _, .., earlier, last, again] = self.boards[..] else { return None };
        let is_again = shows(&again.world, &last.world) && !shows(&last.world, &earlier.world);
        let note = "skipped the last board, which is printed a second time";
        (is_again && !again.caption.contains(|c: char| c.is_ascii_digit()))
            .then(|| self.with_note(self.boards[..self.boards.len() - 1].to_vec(), note.into()))
    }

    fn numbered(self, start: &World, steps: u64) -> Vec<Alignment<'a>> {
        let first = &self.boards[0].world;
        let with_start = shows(first, start) || is_start_misprinted(first, start);
        let at = |generations: &mut dyn Iterator<Item = u64>, note: Option<&str>| Alignment {
            shown: generations.zip(self.boards.iter().copied()).collect(),
            notes: self.notes.iter().cloned().chain(note.map(str::to_owned)).collect(),
        };
        let mut ways = match (self.boards.len(), with_start) {
            (1, _) => vec![at(&mut [steps].into_iter(), None)],
            (2, true) if steps > 1 => {
                vec![at(&mut [0, steps].into_iter(), Some("the two boards were read as the start and the end"))]
            }
            (_, true) => vec![at(&mut (0..), None), at(&mut (1..), None)],
            (_, false) => vec![at(&mut (1..), None), at(&mut (0..), None)],
        };
        if steps == 1
            && let Some(labels) = self.labels(with_start)
        {
            ways.insert(0, at(&mut labels.into_iter(), Some("the generations were taken from the captions")));
        }
        ways
    }

    /// The generations that the captions name, if all do and some are left out.
    fn labels(&self, with_start: bool) -> Option<Vec<u64>> {
        let later = self.boards[usize::from(with_start)..].iter().map(|printed| generation_in(&printed.caption));
        let labels: Vec<u64> = [Some(0)].into_iter().chain(later).collect::<Option<_>>()?;
        let rises = labels.array_windows().all(|[before, after]| before < after);
        // Captions may count the start as generation 1, so one more than expected leaves nothing out.
        let leaves_out = *labels.last()? > labels.len() as u64;
        (rises && leaves_out).then(|| labels[usize::from(!with_start)..].to_vec())
    }
}

/// The number in the last line of a caption, as in "Generation 20" or "After 5 steps".
fn generation_in(caption: &str) -> Option<u64> {
    let line = caption.lines().rfind(|line| line.contains(char::is_alphabetic))?.to_lowercase();
    let counts_steps = ["gen", "step", "iter", "round", "tick", "turn"].iter().any(|word| line.contains(word));
    let numbers: Vec<&str> = line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).collect();
    let ([number], true) = (&numbers[..], counts_steps) else { return None };
    number.parse().ok().filter(|&generation| generation <= MAX_LABEL)
}

/// Whether `given` is the start, printed with its rows for columns or with its padding.
fn is_start_misprinted(given: &World, start: &World) -> bool {
    let Some(mut board) = start.board().cloned() else { return false };
    let is_swapped = shows(given, &board.grid().transposed().into());
    board.one_step();
    is_swapped && !shows(given, &board.into()) || without_ring(given, start).is_some_and(|inner| shows(&inner, start))
}
