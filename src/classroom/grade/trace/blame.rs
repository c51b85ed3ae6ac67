//! The lines that matter for a wrong cell, by what the program read and wrote while it worked on that cell.

use std::collections::BTreeSet;

use super::moments::MAX_MOMENTS;
use super::subject::offset;
use super::{Access, Trace, TracedValue};
use crate::classroom::grade::hints::Pointer;
use crate::classroom::grade::source::{RuleLines, Site, Source};
use crate::model::{Grid, Point};

/// What is known of a wrong cell. Rows and columns are those of the program's array.
pub(super) struct Inquiry<'a> {
    pub(super) trace: &'a Trace,
    pub(super) sites: &'a [Site],
    pub(super) sources: &'a [Source],
    /// Before the step.
    pub(super) start: &'a Grid,
    pub(super) cell: Point,
    pub(super) wraps: bool,
    /// The ids of the mistakes that its boards show.
    pub(super) likely: &'a [&'static str],
}

/// The moment at which it goes wrong, and the lines. The first of those says what happens then.
type Finding = (usize, Vec<Pointer>);

fn spelt(cell: Point) -> String {
    format!("row {}, column {}", cell.row, cell.column)
}

impl Inquiry<'_> {
    pub(super) fn conclude(&self) -> Option<Finding> {
        let visit: Vec<usize> = (0..self.trace.moments.len())
            .filter(|&index| self.trace.moments[index].subject == Some(self.cell))
            .collect();
        let accesses = visit
            .iter()
            .flat_map(|&index| self.trace.moments[index].accesses.iter().map(move |access| (index, access)));
        let reads: Vec<(usize, &Access)> =
            accesses.filter(|(index, access)| !access.is_write && self.is_of_board(*index, access)).collect();
        let is_rule = self.likely == ["wrong-rule"];
        let by_reads =
            || self.stale_read(&reads).or_else(|| self.stray_read(&reads)).or_else(|| self.missed_read(&visit, &reads));
        (!is_rule)
            .then(by_reads)
            .flatten()
            .or_else(|| reads.is_empty().then(|| self.early_change()).flatten())
            .or_else(|| self.decision(&visit))
            .or_else(|| self.no_visit(&visit))
    }

    pub(super) fn misses_an_edge(&self) -> bool {
        let own = self.trace.moments.iter().filter(|moment| moment.subject == Some(self.cell));
        let read: Vec<Point> = own.flat_map(|moment| &moment.accesses).map(|access| self.meant(access.cell)).collect();
        let missed: Vec<Point> = self.neighbours().into_iter().filter(|cell| !read.contains(cell)).collect();
        let is_on_edge =
            |cell: &Point| self.was_alive(cell.moved(-1, -1)).and(self.was_alive(cell.moved(1, 1))).is_none();
        let is_read_elsewhere =
            |cell: &Point| !self.counting_sites(Some(offset(self.cell, *cell, self.start.size()))).is_empty();
        !self.wraps
            && !read.is_empty()
            && !missed.is_empty()
            && missed.iter().all(|cell| is_on_edge(cell) && is_read_elsewhere(cell))
    }

    /// An array of another size has other indices.
    fn is_of_board(&self, index: usize, access: &Access) -> bool {
        !matches!(self.trace.value(index, &access.array), Some(TracedValue::Board(size, _)) if *size != self.start.size())
    }

    fn was_alive(&self, cell: Point) -> Option<bool> {
        let (row, column) = (usize::try_from(cell.row).ok()?, usize::try_from(cell.column).ok()?);
        (row < self.start.rows() && column < self.start.columns()).then(|| self.start.get(row, column))
    }

    /// In Python, a negative index counts from the end.
    fn meant(&self, cell: Point) -> Point {
        Point::new(cell.row.rem_euclid(self.start.rows() as i64), cell.column.rem_euclid(self.start.columns() as i64))
    }

    fn neighbours(&self) -> Vec<Point> {
        let around = (-1..=1).flat_map(|down| (-1..=1).map(move |across| (down, across))).filter(|&way| way != (0, 0));
        let around = around.map(|(down, across)| self.cell.moved(down, across));
        around
            .map(|cell| if self.wraps { self.meant(cell) } else { cell })
            .filter(|&cell| self.was_alive(cell).is_some())
            .collect()
    }

    fn at_site(&self, access: &Access, reason: String) -> Pointer {
        Pointer::new(&self.sites[access.site].file, self.sites[access.site].line, reason)
    }

    /// The line that runs at `index`, and the one that called its function if that knows the cell.
    fn at_moment(&self, index: usize, reason: &str) -> Vec<Pointer> {
        let stack = self.trace.stack(index).take(2).zip([reason, "It is called from here."]);
        stack.map(|(moment, reason)| Pointer::new(&moment.file, moment.line, reason)).collect()
    }

    fn state(&self, index: usize, array: &str, cell: Point) -> Option<bool> {
        self.trace.cell(self.trace.value(index, array)?, cell)?.is_alive
    }

    /// The lines at which `cell` of `array` last came to differ from the start, before the moment `end`.
    fn change_of(&self, array: &str, cell: Point, end: usize) -> Option<Vec<Pointer>> {
        let before = (0..end).rfind(|&index| self.state(index, array, cell) == self.was_alive(cell))?;
        let reason = format!("Here {} gets its new state, while other cells still need its old one.", spelt(cell));
        let writes = self.trace.moments[..end].iter().flat_map(|moment| &moment.accesses);
        let write = writes.rev().find(|access| access.is_write && access.cell == cell);
        Some(write.map_or_else(|| self.at_moment(before, &reason), |write| vec![self.at_site(write, reason.clone())]))
    }

    /// It reads a neighbour that is not as it was before the step.
    fn stale_read(&self, reads: &[(usize, &Access)]) -> Option<Finding> {
        let is_stale = |(index, read): &&(usize, &Access)| {
            let states = self.state(*index, &read.array, read.cell).zip(self.was_alive(read.cell));
            read.cell != self.cell && states.is_some_and(|(now, before)| now != before)
        };
        let &(index, read) = reads.iter().find(is_stale)?;
        let (cell, other, array) = (spelt(self.cell), spelt(read.cell), &read.array);
        Some(match self.change_of(array, read.cell, index) {
            Some(mut lines) => {
                lines.insert(
                    0,
                    self.at_site(
                        read,
                        format!("For {cell}, it reads {other} here, which has already changed in this step."),
                    ),
                );
                (index, lines)
            }
            None => {
                let reason =
                    format!("For {cell}, it reads {other} of {array} here, but {array} does not hold this generation.");
                let last = self.trace.moments.len() - 1;
                let ending = self
                    .trace
                    .stack(last)
                    .last()
                    .map(|moment| Pointer::new(&moment.file, moment.line, "The step ends here."));
                (index, [self.at_site(read, reason)].into_iter().chain(ending).collect())
            }
        })
    }

    /// Where the reads cannot be followed, the board may still be seen to change in the middle of the step.
    fn early_change(&self) -> Option<Finding> {
        let cells: Vec<Point> = self.neighbours();
        let names = self.trace.board_names();
        let changes = |index: usize| {
            let has_changed = |&(name, cell): &(&&str, &Point)| {
                let was = self.was_alive(*cell);
                self.state(index, name, *cell) == was.map(|alive| !alive)
                    && cells.iter().all(|&other| {
                        (0..index).find_map(|first| self.state(first, name, other)) == self.was_alive(other)
                    })
            };
            let (name, &cell) =
                names.iter().flat_map(|name| cells.iter().map(move |cell| (name, cell))).find(has_changed)?;
            Some((index - 1, self.change_of(name, cell, index)?))
        };
        (1..self.trace.moments.len()).filter(|_| self.likely.contains(&"in-place")).find_map(changes)
    }

    /// The sites that read neighbours, and not only the cell itself.
    fn counting_sites(&self, way: Option<(i64, i64)>) -> BTreeSet<usize> {
        let mut sites = BTreeSet::new();
        for moment in &self.trace.moments {
            let fits = |read: &&Access| {
                let own = moment.subject.map(|subject| offset(subject, read.cell, self.start.size()));
                !read.is_write && own.is_some_and(|own| way.map_or(own != (0, 0), |way| way == own))
            };
            sites.extend(moment.accesses.iter().filter(fits).map(|read| read.site));
        }
        sites
    }

    /// It reads a cell that is no neighbour, or one neighbour on two lines.
    fn stray_read(&self, reads: &[(usize, &Access)]) -> Option<Finding> {
        let (neighbours, counting, cell) = (self.neighbours(), self.counting_sites(None), spelt(self.cell));
        let counted: Vec<&(usize, &Access)> = reads.iter().filter(|(_, read)| counting.contains(&read.site)).collect();
        let is_stray = |read: &Access| match read.cell == self.cell {
            true => self.likely.contains(&"counts-itself"),
            false => !neighbours.contains(&self.meant(read.cell)) || !self.wraps && self.meant(read.cell) != read.cell,
        };
        let is_alive = |read: &Access| self.was_alive(self.meant(read.cell)) == Some(true);
        if let Some(&&(index, read)) =
            counted.iter().filter(|(_, read)| is_stray(read)).min_by_key(|(_, read)| !is_alive(read))
        {
            let what = match read.cell {
                own if own == self.cell => "that cell itself here, along with its neighbours".to_owned(),
                other if other != self.meant(other) => format!("{} here, which lies off the board", spelt(other)),
                other => format!("{} here, which is no neighbour of it", spelt(other)),
            };
            let lines = [
                vec![self.at_site(read, format!("For {cell}, it reads {what}."))],
                self.guards(read.site, "This lets it through."),
            ];
            return Some((index, lines.concat()));
        }
        let line = |read: &Access| self.sites[read.site].line;
        let is_twice =
            |a: &Access, b: &Access| a.cell == b.cell && a.cell != self.cell && a.array == b.array && a.site != b.site;
        let pairs = counted
            .iter()
            .enumerate()
            .flat_map(|(count, later)| counted[..count].iter().map(move |earlier| (earlier.1, later)));
        let (first, &&(index, second)) = pairs
            .filter(|_| counted.len() <= 10)
            .filter(|(a, b)| is_twice(a, b.1))
            .min_by_key(|(a, _)| !is_alive(a))?;
        let reason =
            format!("For {cell}, it reads {} here, as it did on line {} already.", spelt(second.cell), line(first));
        Some((
            index,
            vec![self.at_site(second, reason), self.at_site(first, "This is the first of those reads.".into())],
        ))
    }

    /// The tests and then the loops round a site, the nearest first.
    fn guards(&self, site: usize, reason: &str) -> Vec<Pointer> {
        let Site { file, tests, loops, .. } = &self.sites[site];
        let lines = tests.iter().take(2).chain(loops.iter().take(if tests.is_empty() { 2 } else { 1 }));
        lines.map(|&line| Pointer::new(file, line, reason)).collect()
    }

    /// It never reads a neighbour that is alive.
    fn missed_read(&self, visit: &[usize], reads: &[(usize, &Access)]) -> Option<Finding> {
        let is_missed = |cell: &Point| {
            self.was_alive(*cell) == Some(true) && reads.iter().all(|(_, read)| self.meant(read.cell) != *cell)
        };
        let missed = self.neighbours().into_iter().find(is_missed)?;
        let has_run = |pointer: &Pointer| visit.iter().any(|&index| self.trace.moments[index].line == pointer.line);
        let same_way = self.counting_sites(Some(offset(self.cell, missed, self.start.size())));
        let sites = if same_way.is_empty() { self.counting_sites(None) } else { same_way };
        let reason = format!(
            "For {}, it never reads the live neighbour in {}. This line decides what is read.",
            spelt(self.cell),
            spelt(missed)
        );
        let mut lines: Vec<Pointer> =
            sites.iter().flat_map(|&site| self.guards(site, "This decides it too.")).filter(has_run).collect();
        lines.extend(
            sites
                .iter()
                .map(|&site| Pointer::new(&self.sites[site].file, self.sites[site].line, "Neighbours are read here.")),
        );
        lines.first_mut()?.reason = reason;
        let index = visit
            .iter()
            .copied()
            .find(|&index| self.trace.moments[index].line == lines[0].line)
            .or(visit.first().copied())?;
        Some((index, lines))
    }

    /// The last comparisons of the count that were made for the cell, and the line that stores its state.
    fn decision(&self, visit: &[usize]) -> Option<Finding> {
        let rules: Vec<(&str, RuleLines)> =
            self.sources.iter().map(|source| (source.name(), RuleLines::of(source))).collect();
        let compares = |&index: &usize| {
            let moment = &self.trace.moments[index];
            rules.iter().any(|(file, rules)| *file == moment.file && rules.comparing.contains(&moment.line))
        };
        let is_rule = self.likely.contains(&"wrong-rule");
        let all: Vec<usize> = (0..self.trace.moments.len()).filter(|_| visit.is_empty() && is_rule).collect();
        let comparing: Vec<usize> = visit.iter().chain(&all).copied().filter(compares).collect();
        let reason = if visit.is_empty() {
            "The rules are written here.".into()
        } else {
            let doubt = if is_rule { "wrongly" } else { "so either this or the count that reaches it is wrong" };
            format!("The fate of {} is decided here, {doubt}.", spelt(self.cell))
        };
        let mut lines: Vec<Pointer> = comparing
            .iter()
            .rev()
            .flat_map(|&index| self.at_moment(index, "The count is compared here too.").into_iter().take(1))
            .collect();
        lines.dedup();
        let writes = visit
            .iter()
            .flat_map(|&index| self.trace.moments[index].accesses.iter().map(move |access| (index, access)));
        let write = writes.rev().find(|(_, access)| access.is_write);
        lines.splice(
            lines.len().min(2)..lines.len().min(2),
            write.map(|(_, write)| self.at_site(write, "Its state is stored here.".into())),
        );
        lines.first_mut()?.reason = reason;
        Some((comparing.last().copied().or(write.map(|(index, _)| index))?, lines))
    }

    /// The loops pass the cell by.
    fn no_visit(&self, visit: &[usize]) -> Option<Finding> {
        let has_view = self.trace.moments.len() < MAX_MOMENTS;
        let visited =
            self.trace.moments.iter().filter(|moment| moment.subject.is_some() && visit.is_empty() && has_view);
        let site = visited
            .flat_map(|moment| moment.accesses.iter().filter(|access| Some(access.cell) == moment.subject))
            .map(|access| &self.sites[access.site])
            .filter(|site| !site.loops.is_empty())
            .min_by_key(|site| !site.is_write)?;
        let reason = format!("These loops never come to {}.", spelt(self.cell));
        Some((
            self.trace.moments.len() - 1,
            site.loops.iter().take(2).rev().map(|&line| Pointer::new(&site.file, line, reason.clone())).collect(),
        ))
    }
}
