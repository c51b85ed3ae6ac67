//! What the user asked for during a frame, to be carried out when the drawing is done.

use super::command::Command;
use super::file_chooser::Purpose;
use crate::controller::Action;
use crate::tictactoe::Move;

pub(super) enum Wish {
    Action(Action),
    Command(Command),
    ChooseFile(Purpose),
    Move(Move),
}

#[derive(Default)]
pub(super) struct Queue(Vec<Wish>);

impl Queue {
    pub(super) fn push(&mut self, wish: impl Into<Wish>) {
        self.0.push(wish.into());
    }

    pub(super) fn take(&mut self) -> Vec<Wish> {
        std::mem::take(&mut self.0)
    }
}

impl From<Action> for Wish {
    fn from(action: Action) -> Self {
        Self::Action(action)
    }
}

impl From<Command> for Wish {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}
