//! The computer's moves, and what each square leads to with best play.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Board, GameState, Location};

/// How a game ends for a player, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outlook {
    Loss,
    Tie,
    Win,
}

/// How the game ends for the player who now takes `square`, if both play their best from there.
pub(crate) fn outlook(board: &Board, square: Location) -> Outlook {
    let next = board.after(square);
    match next.game_state() {
        GameState::Player1Won | GameState::Player2Won => Outlook::Win,
        GameState::Tie => Outlook::Tie,
        GameState::Ongoing => {
            let mut worst = Outlook::Win;
            for reply in next.empty_squares() {
                match outlook(&next, reply) {
                    Outlook::Win => return Outlook::Loss,
                    Outlook::Tie => worst = Outlook::Tie,
                    Outlook::Loss => {}
                }
            }
            worst
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Computer {
    #[default]
    Random,
    Perfect,
}

impl Computer {
    /// One of its candidates, each as likely as the others. `None` on a full board.
    pub(crate) fn choose(self, board: &Board, random: &mut impl Rng) -> Option<Location> {
        self.candidates(board).choose(random).copied()
    }

    fn candidates(self, board: &Board) -> Vec<Location> {
        // Among wins it prefers one that ends the game, as a person would.
        let merit = |square: Location| match self {
            Self::Random => (Outlook::Tie, false),
            Self::Perfect => (outlook(board, square), board.after(square).winning_line().is_some()),
        };
        let best = board.empty_squares().map(merit).max();
        board.empty_squares().filter(|&square| Some(merit(square)) == best).collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::tictactoe::Letter;

    /// Plays every move of the opponent against every choice of the computer, and counts the games.
    fn games_without_a_loss(board: Board, computer: Letter) -> usize {
        let lost = if computer == Letter::O { GameState::Player1Won } else { GameState::Player2Won };
        assert_ne!(board.game_state(), lost, "\n{board}");
        if board.game_state() != GameState::Ongoing {
            return 1;
        }
        let player = if board.turn() == computer { Computer::Perfect } else { Computer::Random };
        player.candidates(&board).into_iter().map(|square| games_without_a_loss(board.after(square), computer)).sum()
    }

    #[test]
    fn the_perfect_computer_never_loses() {
        assert!(games_without_a_loss(Board::new(), Letter::O) > 1000);
        assert!(games_without_a_loss(Board::new(), Letter::X) > 1000);
    }

    #[test]
    fn only_the_centre_answers_a_corner() {
        let board = Board::new().after(Location::new(0, 0));
        assert_eq!(Computer::Perfect.candidates(&board), [Location::new(1, 1)]);
        assert_eq!(outlook(&board, Location::new(2, 2)), Outlook::Loss);
    }

    #[test]
    fn the_random_computer_picks_uniformly() {
        let board = Board::new().after(Location::new(1, 1));
        let mut random = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
        let picks: Vec<_> = (0..8000).map(|_| Computer::Random.choose(&board, &mut random).unwrap()).collect();
        for square in board.empty_squares() {
            assert!((880..1120).contains(&picks.iter().filter(|&&pick| pick == square).count()));
        }
    }
}
