//! The way in which one part of a program was called, kept so that it can be edited, traced or run on other boards.

use super::Runner;
use super::lab_class::LabClass;
use crate::classroom::diagnosis::Game;
use crate::classroom::grade::discovery::{Coding, Procedure, Script, Sitting};
use crate::classroom::grade::harness::{Action, Harness, Key, Loaded, Member, Path, Reply, Symbol};
use crate::classroom::grade::question::{Answers, Question, Size};
use crate::classroom::grade::{Convention, GradeError, Part, PartMark};
use crate::model::Grid;

#[derive(Clone)]
pub(in crate::classroom::grade) struct Caller {
    pub(in crate::classroom::grade) part: Part,
    way: Way,
}

#[derive(Clone)]
enum Way {
    Found(Box<Sitting>),
    /// With the member that counts or evolves.
    Lab(Box<LabClass>, Option<Member>),
}

impl Caller {
    pub(super) fn of_step(part: Part, sitting: Sitting) -> Self {
        Self { part, way: Way::Found(Box::new(sitting)) }
    }

    pub(super) fn of_lab(part: Part, class: LabClass, member: Option<&Member>) -> Self {
        Self { part, way: Way::Lab(Box::new(class), member.cloned()) }
    }

    fn sitting(&self) -> Option<&Sitting> {
        match &self.way {
            Way::Found(sitting) => Some(sitting),
            Way::Lab(class, _) => class.sitting.as_ref(),
        }
    }

    pub(in crate::classroom::grade) fn game(&self) -> Game {
        match &self.way {
            Way::Found(sitting) => sitting.game(),
            Way::Lab(class, _) => class.game(),
        }
    }

    pub(in crate::classroom::grade) fn convention(&self) -> Convention {
        match &self.way {
            Way::Found(sitting) => sitting.framing.convention,
            Way::Lab(class, _) => class.framing.convention,
        }
    }

    /// Those that it was marked on with this seed.
    pub(in crate::classroom::grade) fn questions(&self, seed: u64) -> Vec<Question> {
        match &self.way {
            Way::Found(sitting) => sitting.starts(seed),
            Way::Lab(class, _) => class.exam(self.part, seed).questions().to_vec(),
        }
    }

    pub(in crate::classroom::grade) fn procedure(&self, question: &Question) -> Option<Procedure> {
        match &self.way {
            Way::Found(sitting) => sitting.procedure(question),
            Way::Lab(class, member) => {
                let mut procedure = class.procedure(question, member.as_ref())?;
                procedure.beginning.insert(0, Action::Reset);
                Some(procedure)
            }
        }
    }

    pub(in crate::classroom::grade) fn answers(&self, question: &Question, reply: &Reply) -> Answers {
        match &self.way {
            Way::Found(sitting) => {
                let mut script = Script::default();
                sitting.record(question.clone(), reply, &mut script);
                script.answers
            }
            Way::Lab(class, _) => class.answers(std::slice::from_ref(question), reply),
        }
    }

    /// Constructors are not judged by single questions.
    pub(in crate::classroom::grade) fn mark_constructors(
        &self,
        runner: &Runner<'_>,
        loaded: &mut Loaded,
    ) -> Result<PartMark, GradeError> {
        match &self.way {
            Way::Lab(class, _) => class.mark_constructors(runner, loaded, self.part),
            Way::Found(_) => Ok(super::missing(self.part, "it has no constructors to test")),
        }
    }

    /// Whether the way was found by trial, and is not that of the assignment's constructor.
    pub(in crate::classroom::grade) fn is_found(&self) -> bool {
        self.sitting().is_some()
    }

    /// It completes "If …".
    pub(in crate::classroom::grade) fn assumption(&self) -> String {
        let step = self.sitting().map_or("it".into(), |sitting| sitting.recipe.step_in_words());
        format!("{step} is meant to take one whole step, with {}", self.convention().words())
    }

    /// The array that the program is given for `board`, and what is added to the board's rows and columns to give the array's.
    pub(in crate::classroom::grade) fn array(&self, board: &Grid) -> Option<(Grid, i64)> {
        match self.sitting() {
            Some(sitting) => Some((sitting.laid_out(board)?.0, sitting.offset())),
            None => Some((board.clone(), 0)),
        }
    }

    pub(in crate::classroom::grade) fn coding(&self) -> Coding {
        let usual = || Coding::new(Symbol::Number(0), Symbol::Number(1));
        self.sitting().map_or_else(usual, |sitting| sitting.recipe.coding.clone())
    }

    /// From a cell that is an object to its state.
    pub(in crate::classroom::grade) fn state_path(&self) -> Path {
        let path = self.sitting().map_or(&[][..], |sitting| &sitting.recipe.place.path);
        path.rsplit(|key| *key == Key::Each)
            .next()
            .filter(|state| state.len() < path.len())
            .unwrap_or_default()
            .to_vec()
    }

    /// Whether it goes on by itself from one step to the next. If not, it must be given each board.
    pub(in crate::classroom::grade) fn keeps_its_board(&self) -> bool {
        self.sitting().is_none_or(|sitting| sitting.max_steps > 1)
    }

    /// Makes it ready for boards of the size that is nearest to `wanted` among those that it can have, and gives that size.
    pub(in crate::classroom::grade) fn resize(
        &mut self,
        harness: &mut Harness,
        wanted: Size,
    ) -> Result<Size, GradeError> {
        let square = (wanted.0.max(wanted.1), wanted.0.max(wanted.1));
        let Way::Found(sitting) = &mut self.way else { return Ok(square) };
        let takes_rectangles = sitting.fits.iter().any(|(told, _)| told.0 != told.1);
        let stored = sitting.fits[0].1;
        let (size, start) = (if takes_rectangles { wanted } else { square }, sitting.start_size(stored));
        // A start without edges has a margin that the array has not.
        let told =
            |size: usize, told: usize, start: usize, stored: usize| (size + told).saturating_sub(start.min(stored));
        let told = (
            told(size.0, sitting.fits[0].0.0, start.0, stored.0),
            told(size.1, sitting.fits[0].0.1, start.1, stored.1),
        );
        if sitting.fits.len() > 1 {
            sitting.fits.splice(0..0, sitting.recipe.fit(harness, told, sitting.time)?);
        }
        Ok(sitting.start_size(sitting.fits[0].1))
    }
}
