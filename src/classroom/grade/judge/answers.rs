//! Comparing a program's answers with the right ones, and having the differences diagnosed.

use super::{Exam, crashed};
use crate::classroom::Fault;
use crate::classroom::diagnosis::{Observation, SearchResult, Suspect, Trial, diagnose, diagnose_counts};
use crate::classroom::grade::part::Skill;
use crate::classroom::grade::question::{Answers, Ask, Cells, Question};
use crate::classroom::grade::{Evidence, PartMark, PartOutcome};
use crate::classroom::suite::on_board;
use crate::format::plural;
use crate::model::{Board, Cancel, Grid, Point, World, WorldError};

const UNMADE: &str = "Make both arrays there. A line that begins with a type, as `int[][] board = …` does, makes a local \
                      variable and leaves the field empty.";

/// One board that a program gave.
struct Answer<'a> {
    question: &'a Question,
    steps: u64,
    cells: &'a Cells,
}

impl Exam {
    pub(in crate::classroom::grade) fn judge(
        &self,
        answers: &Answers,
        cancel: &Cancel,
    ) -> Result<PartMark, WorldError> {
        let asked: Vec<(&Question, u64)> = self.questions.iter().flat_map(steps_shown).collect();
        let given: Vec<Answer<'_>> = asked
            .iter()
            .zip(&answers.boards)
            .map(|(&(question, steps), cells)| Answer { question, steps, cells })
            .collect();
        // After something that is no board, the later answers may be out of step or crash because of it.
        let malformed = given.iter().find_map(|answer| Some((answer, answer.malformed()?)));
        if let Some((answer, cause)) = malformed {
            if answer.question.ask == Ask::Sized {
                let mark = self.wrong(format!("After the constructor that takes a size, {cause}."), None);
                return Ok(PartMark { advice: vec![UNMADE.into()], ..mark });
            }
            let mark = self
                .wrong(format!("On a board of {}, {cause}.", size_of(&answer.question.start)), Some(answer.question));
            return Ok(PartMark { question: Some(up_to(answer.question, answer.steps)), ..mark });
        }
        if let Some(stop) = &answers.stop {
            let at = asked.get(given.len()).filter(|_| self.part.skill != Skill::Constructors);
            return Ok(PartMark {
                evidence: at.map(|(question, _)| start_of(question)),
                question: asked.get(given.len()).map(|&(question, steps)| up_to(question, steps)),
                ..crashed(self.part, stop, self.time)
            });
        }
        if answers.boards.len() != asked.len() {
            return Ok(self.wrong("The program did not answer each question once.".into(), None));
        }
        let failed = match self.part.skill {
            Skill::Constructors => self.judge_constructors(&given),
            Skill::Neighbors => self.judge_counts(&given),
            Skill::OneStep | Skill::Evolution => self.judge_steps(&given, cancel)?,
        };
        Ok(failed.unwrap_or_else(|| PartMark::new(self.part, PartOutcome::Pass, "Passed.")))
    }

    fn wrong(&self, headline: String, question: Option<&Question>) -> PartMark {
        PartMark {
            evidence: question.map(start_of),
            question: question.cloned(),
            ..PartMark::new(self.part, PartOutcome::Wrong, headline)
        }
    }

    fn judge_constructors(&self, given: &[Answer<'_>]) -> Option<PartMark> {
        given.iter().find_map(|answer| {
            let (start, grid) = (&answer.question.start, answer.grid()?);
            if answer.question.ask == Ask::Sized && grid.size() != start.grid().size() {
                let headline = format!(
                    "Given the size {}, the constructor makes a board of {} × {}.",
                    start.rows(),
                    grid.rows(),
                    grid.columns()
                );
                return Some(self.wrong(headline, None));
            }
            (answer.question.ask == Ask::Keep && grid != *start.grid()).then(|| PartMark {
                advice: vec!["Copy each cell of the parameter into the array that the first step counts in.".into()],
                ..self.wrong("Given this board, the constructor does not keep its cells.".into(), Some(answer.question))
            })
        })
    }

    fn judge_counts(&self, given: &[Answer<'_>]) -> Option<PartMark> {
        let counted: Vec<(&Board, &Vec<Vec<i64>>)> =
            given.iter().filter_map(|answer| Some((&answer.question.start, answer.cells.as_ref()?))).collect();
        let (start, counts, wrong) = counted.iter().find_map(|&(start, counts)| {
            let cells = (0..start.rows()).flat_map(|row| (0..start.columns()).map(move |column| (row, column)));
            let wrong: Vec<_> =
                cells.filter(|&(row, column)| counts[row][column] != i64::from(start.neighbors(row, column))).collect();
            (!wrong.is_empty()).then_some((start, counts, wrong))
        })?;
        let (row, column) = wrong[0];
        let right = plural(start.neighbors(row, column).into(), "live neighbour");
        let headline =
            format!("Row {row}, column {column} has {right}, but the program counts {}.", counts[row][column]);
        let points = wrong.iter().map(|&(row, column)| Point::new(row as i64, column as i64)).collect();
        let mut mark = PartMark {
            evidence: Some(Evidence::Start(Box::new(start.clone().into()), points)),
            question: Some(Question { ask: Ask::Count, start: start.clone() }),
            ..self.wrong(headline, None)
        };
        let findings = diagnose_counts(
            self.game,
            &counted.iter().map(|&(start, counts)| (start.grid().into(), &counts[..])).collect::<Vec<_>>(),
        );
        mark.likely = ids_of(&findings);
        mark.suspect = Suspect::new(&findings, &start.clone().into(), 1);
        mark.advice = findings.describe(self.game.rule);
        if counted.iter().flat_map(|(_, counts)| counts.iter().flatten()).all(|&count| count == 0) {
            mark.advice = vec![
                "Every count is 0. See that the constructor fills the array that the neighbours are counted in.".into(),
            ];
        }
        Some(mark)
    }

    fn judge_steps(&self, given: &[Answer<'_>], cancel: &Cancel) -> Result<Option<PartMark>, WorldError> {
        let is_wrong = |answer: &&Answer<'_>| answer.grid().as_ref() != Some(answer.right(answer.steps).grid());
        let Some(first) = given.iter().filter(is_wrong).min_by_key(|answer| answer.steps) else { return Ok(None) };
        let Some(grid) = first.grid() else { return Ok(Some(self.wrong("The program gave no board.".into(), None))) };
        let world = |steps: u64| World::from(first.right(steps));
        let shown = on_board(grid, self.game.rule, self.game.edges).into();
        let mut fault = Fault::new(Some(world(first.steps - 1)), world(first.steps), shown)?;

        let runs = given.chunk_by(|earlier, later| later.steps > earlier.steps);
        let trial = |run: &[Answer<'_>]| {
            let observe =
                |answer: &Answer<'_>| Some(Observation { steps: answer.steps, board: (&answer.grid()?).into() });
            Trial {
                start: run[0].question.start.grid().into(),
                shown: run.iter().filter_map(observe).collect(),
                by_shape: false,
            }
        };
        // The largest boards refute a wrong guess soonest.
        fault.findings = diagnose(self.game, &[runs.rev().map(trial).collect()], cancel)?;
        // Mistakes that agree on so many boards are one mistake in effect.
        if let SearchResult::Named(diagnoses) = &mut fault.findings {
            diagnoses.truncate(1);
        }
        if matches!(fault.findings, SearchResult::GaveUp) {
            fault.findings = SearchResult::NothingFits;
        }
        let headline = fault.headline();
        let (likely, advice) = (ids_of(&fault.findings), fault.explanation());
        Ok(Some(PartMark {
            likely,
            suspect: fault.suspect(&world(0)),
            advice,
            evidence: Some(Evidence::Step(Box::new(fault))),
            question: Some(up_to(first.question, first.steps)),
            ..self.wrong(headline, None)
        }))
    }
}

impl Answer<'_> {
    /// Why it is not a board at all, if so.
    fn malformed(&self) -> Option<String> {
        let Some(rows) = self.cells.as_ref().filter(|rows| rows.first().is_some_and(|row| !row.is_empty())) else {
            return Some("the program gives no board".into());
        };
        let stray = rows.iter().flatten().find(|cell| !(0..=1).contains(*cell));
        match (self.question.ask, stray) {
            _ if rows.iter().any(|row| row.len() != rows[0].len()) => {
                Some("the program gives rows of different lengths".into())
            }
            (Ask::Count, _) => ((rows.len(), rows[0].len()) != self.question.start.grid().size())
                .then(|| "some counts are missing".into()),
            (_, Some(-1)) => Some("the program leaves a cell that is neither dead nor alive".into()),
            (_, Some(cell)) => Some(format!("the program leaves a {cell} in a cell, where only 0 and 1 belong")),
            (_, None) => self.grid().is_none().then(|| "the program gives a board that is far too large".into()),
        }
    }

    /// For an answer whose rows are equally long.
    fn grid(&self) -> Option<Grid> {
        let rows = self.cells.as_ref()?;
        Some(Grid::new(rows.len(), rows.first()?.len()).ok()?.filled_with(|row, column| rows[row][column] == 1))
    }

    fn right(&self, steps: u64) -> Board {
        let mut board = self.question.start.clone();
        board.evolution(steps);
        board
    }
}

/// The question with the steps to each board that answers it.
fn steps_shown(question: &Question) -> impl Iterator<Item = (&Question, u64)> {
    let steps = match question.ask {
        Ask::Step(steps) => 1..steps + 1,
        Ask::Evolve(steps) => steps..steps + 1,
        Ask::Sized | Ask::Keep | Ask::Count => 0..1,
    };
    steps.map(move |steps| (question, steps))
}

/// The question without the steps after the first so many.
fn up_to(question: &Question, steps: u64) -> Question {
    Question {
        ask: if let Ask::Step(_) = question.ask { Ask::Step(steps) } else { question.ask },
        start: question.start.clone(),
    }
}

fn start_of(question: &Question) -> Evidence {
    Evidence::Start(Box::new(question.start.clone().into()), Vec::new())
}

fn size_of(board: &Board) -> String {
    format!("{} × {}", board.rows(), board.columns())
}

fn ids_of(findings: &SearchResult) -> Vec<&'static str> {
    findings.diagnoses().first().map(|diagnosis| diagnosis.ids()).unwrap_or_default()
}
