//! Calling one class of the assignment.

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use super::Runner;
use super::interface::Interface;
use crate::classroom::diagnosis::Game;
use crate::classroom::grade::discovery::{
    Axis, Call, Calls, Coding, DUMP, Framing, Layout, Measures, Move, Place, Procedure, RESULT, Scene, Sitting, Term,
    linger, lopsided,
};
use crate::classroom::grade::harness::{Action, Data, Harness, Key, Limits, Loaded, Member, Reply, Symbol};
use crate::classroom::grade::judge::{Exam, Scope, crashed};
use crate::classroom::grade::question::{Answers, Ask, Cells, Question, Stop};
use crate::classroom::grade::source::Language;
use crate::classroom::grade::{Convention, Evidence, GradeError, Part, PartMark, PartOutcome};
use crate::classroom::suite::on_board;
use crate::model::{Grid, Rule};

const GAME: &str = "$game";
const SIDE: usize = 9;

const GUESSED: &str =
    "it failed, but it uses a window or a library that had to be stood in for, which may be the cause";
const UNSET: &str = "See that this constructor sets every field that the one with a board sets, such as the size.";

#[derive(Clone)]
pub(super) struct LabClass {
    interface: Interface,
    rule: Rule,
    time: Duration,
    pub(super) framing: Framing,
    /// How to give it a board, if not through a constructor.
    pub(super) sitting: Option<Sitting>,
    /// The start, as that constructor takes it.
    start: Term,
    /// The arrays that it then has. The first is read if there is no getter.
    arrays: Vec<Place>,
}

fn coding() -> Coding {
    Coding::new(Symbol::Number(0), Symbol::Number(1))
}

fn result_rows() -> Place {
    Place { path: vec![RESULT.into(), Key::Each, Key::Each], layout: Layout::Rows }
}

fn measures(start: &Grid) -> Measures<'_> {
    Measures { told: start.size(), stored: start.size(), start: Some(start), ..Measures::default() }
}

fn cells(value: &Value) -> Cells {
    result_rows().cells(value, &coding(), &Measures::default())
}

impl LabClass {
    fn new(interface: &Interface, framing: Framing, start: Term, runner: &Runner<'_>) -> Self {
        let (rule, time) = (runner.assignment.rule, runner.assignment.time_limit());
        Self { interface: interface.clone(), rule, time, framing, sitting: None, start, arrays: Vec::new() }
    }

    pub(super) fn found(interface: &Interface, sitting: Sitting, runner: &Runner<'_>) -> Self {
        let class = Self::new(interface, sitting.framing, Term::Symbol(Symbol::Nothing), runner);
        Self { sitting: Some(sitting), ..class }
    }

    pub(super) fn given_boards(
        interface: &Interface,
        edges: Convention,
        loaded: &mut Loaded,
        runner: &Runner<'_>,
    ) -> Result<Self, GradeError> {
        let (harness, calls) = (&mut loaded.harness, Calls::new(&loaded.program));
        // A file that uses NumPy means its arrays, whose copies are deep.
        let outer = if loaded.program.outline.whole.words.contains("numpy") { "ndarray" } else { "list" };
        let typed = interface.from_board.as_ref().and_then(|maker| calls.board(&maker.parameters[0].takes));
        let start = typed.unwrap_or_else(|| Term::Rows(outer.into(), "list".into(), Arc::new(coding().term)));
        let mut class = Self::new(interface, Framing::of(edges), start, runner);
        let Some(board) = lopsided((SIDE, SIDE)) else { return Ok(class) };
        let reply = class.obey(harness, [class.begin(&measures(&board)), vec![DUMP]].concat())?;
        let sites = reply.values.first().map(|dump| Scene::new(&Data::of(dump), board.size(), &calls).sites);
        let places = sites.into_iter().flatten().map(|site| site.place);
        class.arrays = places.filter(|place| place.layout == Layout::Rows && place.is_in(GAME)).collect();
        if interface.get.is_none() {
            let step = class.call(&interface.step, Vec::new(), &measures(&board));
            let gets = class.arrays.iter().map(Place::get);
            let reply =
                class.obey(harness, class.begin(&measures(&board)).into_iter().chain([step]).chain(gets).collect())?;
            let mut right = on_board(board, runner.assignment.rule, edges.edges());
            right.one_step();
            let is_right = |value: &Value| {
                cells(value)
                    .is_some_and(|rows| rows.concat().into_iter().eq(right.board().concat().into_iter().map(i64::from)))
            };
            class.arrays.rotate_left(reply.values.iter().position(is_right).unwrap_or(0));
        }
        Ok(class)
    }

    pub(super) fn game(&self) -> Game {
        Game { rule: self.rule, edges: self.framing.convention.edges() }
    }

    fn limits(&self) -> Limits<'static> {
        Limits { time: self.time, turns: i32::MAX as u32, linger: linger((2 * SIDE, 2 * SIDE)), ..Limits::USUAL }
    }

    fn obey(&self, harness: &mut Harness, actions: Vec<Action>) -> Result<Reply, GradeError> {
        harness.obey(&[vec![Action::Reset], actions].concat(), self.limits())
    }

    fn make(&self, maker: Option<&Member>, with: Vec<Term>, measures: &Measures<'_>) -> Vec<Action> {
        let made = maker.map(|maker| Call::term(&self.interface.class, maker, None, with));
        Vec::from_iter(made.map(|made| Move::Set(vec![GAME.into()], made).action(measures)))
    }

    fn begin(&self, measures: &Measures<'_>) -> Vec<Action> {
        match &self.sitting {
            Some(sitting) => sitting.recipe.beginning(measures),
            None => self.make(self.interface.from_board.as_ref(), vec![self.start.clone()], measures),
        }
    }

    fn term(&self, member: &Member, with: Vec<Term>) -> Term {
        let found = self.sitting.as_ref().map(|sitting| sitting.recipe.step[0].call().and_then(|call| call.on.clone()));
        Call::term(&self.interface.class, member, found.unwrap_or(Some(Term::slot(GAME))), with)
    }

    fn call(&self, member: &Member, with: Vec<Term>, measures: &Measures<'_>) -> Action {
        Move::Set(vec![RESULT.into()], self.term(member, with)).action(measures)
    }

    /// They give one value.
    fn read(&self, measures: &Measures<'_>) -> Vec<Action> {
        match (&self.sitting, &self.interface.get, self.arrays.first()) {
            (Some(sitting), ..) => vec![sitting.recipe.get()],
            (_, Some(get), _) => vec![self.call(get, Vec::new(), measures), result_rows().get()],
            (_, None, Some(array)) => vec![array.get()],
            (_, None, None) => vec![result_rows().get()],
        }
    }

    fn laid_out<'a>(&self, start: &Grid) -> Option<(Grid, Measures<'a>)> {
        match &self.sitting {
            Some(sitting) => sitting.laid_out(start),
            None => Some((start.clone(), Measures { told: start.size(), stored: start.size(), ..Measures::default() })),
        }
    }

    /// `member` is the one that counts or evolves. The procedure does not begin with a reset.
    pub(super) fn procedure(&self, question: &Question, member: Option<&Member>) -> Option<Procedure> {
        let (array, measures) = self.laid_out(question.start.grid())?;
        let measures = &Measures { start: Some(&array), ..measures };
        let (begin, read) = (self.begin(measures), self.read(measures));
        let (beginning, steps) = match question.ask {
            Ask::Sized => {
                let plain = self.make(self.interface.plain.as_ref(), Vec::new(), measures);
                let sized = self.make(self.interface.from_size.as_ref(), vec![Term::Told(Axis::Rows)], measures);
                (Vec::new(), vec![[plain, sized, read].concat()])
            }
            Ask::Keep => (Vec::new(), vec![[begin, self.arrays.iter().map(Place::get).collect(), read].concat()]),
            Ask::Count => (begin, vec![vec![self.count_all(member?, measures), result_rows().get()]]),
            Ask::Evolve(steps) => {
                (begin, vec![[vec![self.call(member?, vec![Term::number(steps as i64)], measures)], read].concat()])
            }
            Ask::Step(steps) => (
                begin,
                vec![[vec![self.call(&self.interface.step, Vec::new(), measures)], read].concat(); steps as usize],
            ),
        };
        Some(Procedure { beginning, steps, limits: self.limits() })
    }

    fn count_all(&self, member: &Member, measures: &Measures<'_>) -> Action {
        let list = if member.result.name.is_empty() { "list" } else { "java.util.List" };
        let (before, after) = self.framing.ring;
        let count = self.term(member, vec![Term::Position(Axis::Rows), Term::Position(Axis::Columns)]);
        let told = (measures.stored.0 - before - after, measures.stored.1 - before - after);
        // Cells are counted from the ring only if the program was given that too.
        let origin = if measures.told == measures.stored { before as i64 } else { 0 };
        let counts = Move::Set(vec![RESULT.into()], Term::Rows(list.into(), list.into(), Arc::new(count)));
        counts.action(&Measures { told, stored: told, origin, ..*measures })
    }

    /// What a reply to the procedures for `questions` says.
    pub(super) fn answers(&self, questions: &[Question], reply: &Reply) -> Answers {
        let (mut boards, mut values) = (Vec::new(), reply.values.iter());
        for Question { ask, start } in questions {
            match (*ask, &self.sitting) {
                (Ask::Keep, _) => {
                    let own: Vec<&Value> = values.by_ref().take(self.arrays.len() + 1).collect();
                    boards.extend((own.len() > self.arrays.len()).then(|| kept(&own, start.grid())));
                }
                (Ask::Evolve(_), Some(sitting)) => boards.extend(values.next().map(|value| {
                    let (array, measures) = sitting.laid_out(start.grid())?;
                    let measures = Measures { start: Some(&array), ..measures };
                    self.framing.board(sitting.recipe.board_in(value, start, &measures)?, start.grid())
                })),
                (Ask::Step(steps), _) => boards.extend(values.by_ref().take(steps as usize).map(cells)),
                _ => boards.extend(values.next().map(cells)),
            }
        }
        Answers { boards, stop: reply.stop() }
    }

    pub(super) fn exam(&self, part: Part, seed: u64) -> Exam {
        let is_sized = self.interface.class.members.iter().all(|one| !one.result.name.is_empty());
        let exam = Exam::new(part, self.game(), self.time, seed, Scope { is_sized, is_slow: false });
        let Some(sitting) = &self.sitting else { return exam };
        let asks = exam.questions().iter().map(|question| question.ask).cycle();
        let questions = sitting.starts(seed).into_iter().zip(asks).map(|(start, ask)| Question { ask, ..start });
        Exam::of(part, self.game(), self.time, questions.collect())
    }

    pub(super) fn mark(
        &self,
        runner: &Runner<'_>,
        harness: &mut Harness,
        part: Part,
        member: Option<&Member>,
    ) -> Result<PartMark, GradeError> {
        let exam = self.exam(part, runner.seed);
        let procedures = exam.questions().iter().filter_map(|question| self.procedure(question, member));
        let reply = self.obey(harness, procedures.flat_map(|procedure| procedure.actions()).collect())?;
        let mark = exam.judge(&self.answers(exam.questions(), &reply), runner.cancel)?;
        Ok(if reply.is_guessed && !mark.is_passed() {
            PartMark::new(part, PartOutcome::NotTested, GUESSED)
        } else {
            mark
        })
    }

    pub(super) fn missing_constructor(&self, language: Language) -> Option<&'static str> {
        match &self.interface {
            Interface { from_board: None, .. } => Some("constructor that takes a board"),
            _ if language == Language::Python => None,
            Interface { from_size: None, .. } => Some("constructor that takes a size"),
            Interface { plain: None, .. } => Some("constructor without parameters"),
            _ => None,
        }
    }

    /// An object that was made from a size, and then given the cells, must step as one that was made from the board.
    pub(super) fn mark_constructors(
        &self,
        runner: &Runner<'_>,
        loaded: &mut Loaded,
        part: Part,
    ) -> Result<PartMark, GradeError> {
        let harness = &mut loaded.harness;
        let mark = self.mark(runner, harness, part, None)?;
        let is_followed = mark.is_passed() && loaded.program.language == Language::Java;
        let Some(board) = lopsided((SIDE, SIDE)).filter(|_| is_followed) else { return Ok(mark) };
        let measures = measures(&board);
        let step = [vec![self.call(&self.interface.step, Vec::new(), &measures)], self.read(&measures)].concat();
        let sized = self.make(self.interface.from_size.as_ref(), vec![Term::Told(Axis::Rows)], &measures);
        let model = self.obey(
            harness,
            [self.begin(&measures), self.arrays.iter().map(Place::get).collect(), step.clone()].concat(),
        )?;
        let is_own = |stop: &Stop| matches!(stop, Stop::Crash(crash) if model.stop().is_none() || crash.message.contains("NullPointer"));
        if let Some(stop) = self.obey(harness, [sized.clone(), step.clone()].concat())?.stop().filter(is_own) {
            return Ok(crashed(part, &stop, self.time));
        }
        let copies = self
            .arrays
            .iter()
            .zip(&model.values)
            .map(|(array, to)| Action::Set { path: array.path.clone(), to: to.clone() });
        let copy = self.obey(harness, [sized, copies.collect(), step].concat())?;
        if model.stop().is_some()
            || copy.stop().is_some()
            || self.arrays.is_empty()
            || copy.values.last() == model.values.last()
        {
            return Ok(mark);
        }
        let headline =
            "Made from a size and then given this board, it takes another step than when it is made from the board.";
        let evidence = Some(Evidence::Start(
            Box::new(on_board(board, self.rule, self.framing.convention.edges()).into()),
            Vec::new(),
        ));
        Ok(PartMark { evidence, advice: vec![UNSET.into()], ..PartMark::new(part, PartOutcome::Wrong, headline) })
    }
}

/// The start if any array holds it, with or without padding, and else the last of them.
fn kept(arrays: &[&Value], start: &Grid) -> Cells {
    let is_start = |rows: &Vec<Vec<i64>>| {
        let is_same = |(row, cells): (usize, &Vec<i64>)| {
            cells.iter().copied().eq((0..start.columns()).map(|column| i64::from(start.get(row, column))))
        };
        rows.len() == start.rows() && rows.iter().enumerate().all(is_same)
    };
    let readings = arrays.iter().filter_map(|array| cells(array)).flat_map(|rows| {
        let inner = rows.get(1..rows.len().saturating_sub(1)).unwrap_or_default().iter();
        [inner.map(|row| row.get(1..row.len().saturating_sub(1)).unwrap_or_default().to_vec()).collect(), rows.clone()]
    });
    readings.into_iter().find(is_start).or_else(|| cells(arrays.last()?))
}
