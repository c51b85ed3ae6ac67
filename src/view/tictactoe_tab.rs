//! The second tab: Tic-Tac-Toe on nine large buttons.

use egui::{
    Align2, Button, CentralPanel, FontId, Frame, Key, Rect, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    Vec2, WidgetInfo, vec2,
};

use super::icons::Icon;
use super::theme::palette;
use super::widgets::{primary, side_frame};
use crate::tictactoe::{Computer, Game, GameState, Letter, Location, Move, Outlook};

const DIGITS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

/// Gives the move that was made in this frame.
pub(super) fn show(ui: &mut Ui, game: &Game) -> Option<Move> {
    let mut chosen = None;
    let mut play = |step: Move| chosen = Some(step);
    side_frame(ui, "tic-tac-toe").show(ui, |ui| ScrollArea::vertical().show(ui, |ui| controls(ui, game, &mut play)));
    CentralPanel::default().frame(Frame::NONE.fill(palette(ui).backdrop)).show(ui, |ui| {
        let side = (ui.available_size().min_elem() - 48.0).min(600.0) / 3.0;
        let corner = ui.max_rect().center() - Vec2::splat(side * 1.5);
        let rect = |at: Location| {
            Rect::from_min_size(corner + vec2(at.column() as f32, at.row() as f32) * side, Vec2::splat(side))
                .shrink(5.0)
        };
        for (index, digit) in DIGITS.into_iter().enumerate() {
            let location = Location::new(index / 3, index % 3);
            if square(ui, game, location, rect(location)) || ui.input(|input| input.key_pressed(digit)) {
                play(Move::Take(location));
            }
        }
        if let Some([first, _, last]) = game.board.winning_line() {
            let (from, to) = (rect(first).center(), rect(last).center());
            let beyond = (to - from).normalized() * side * 0.38;
            ui.painter().line_segment([from - beyond, to + beyond], Stroke::new(side * 0.035, palette(ui).ink));
        }
    });
    chosen
}

fn controls(ui: &mut Ui, game: &Game, play: &mut impl FnMut(Move)) {
    standing(ui, game);
    let size = vec2(ui.available_width(), 34.0);
    if primary(ui, "New game", size).on_hover_text("Start again  (Ctrl+N)").clicked() {
        play(Move::NewGame);
    }
    let undo = ui.add_enabled_ui(game.can_undo(), |ui| ui.add_sized(size, Button::new("Undo"))).inner;
    if undo.on_hover_text("Take back your last move  (Ctrl+Z)").clicked() {
        play(Move::Undo);
    }
    ui.add_space(8.0);
    let opponents = [
        (Some(Computer::Random), "One player, random computer"),
        (Some(Computer::Perfect), "One player, perfect computer"),
        (None, "Two players"),
    ];
    for (opponent, label) in opponents {
        if ui.radio(game.opponent == opponent, label).clicked() {
            play(Move::SetOpponent(opponent));
        }
    }
    ui.add_space(8.0);
    let mut hints = game.hints.is_some();
    if ui
        .checkbox(&mut hints, "Hints")
        .on_hover_text("Show what each square leads to if both play their best")
        .changed()
    {
        play(Move::ShowHints(hints));
    }
    if hints {
        ui.weak("Each square says how the game ends for whoever takes it now, if both then play their best.");
    }
    ui.add_space(8.0);
    ui.weak("Three in a row, column or diagonal wins. The keys 1 to 9 take the squares, row by row.");
}

/// Whose turn it is or who has won, and the score.
fn standing(ui: &mut Ui, game: &Game) {
    let has_computer = game.opponent.is_some();
    let status = match game.board.game_state() {
        GameState::Ongoing if has_computer => "Your turn".to_owned(),
        GameState::Ongoing => format!("{}'s turn", game.board.turn()),
        GameState::Player1Won if has_computer => "You win!".to_owned(),
        GameState::Player2Won if has_computer => "You lose.".to_owned(),
        over => over.to_string(),
    };
    ui.label(RichText::new(status).size(26.0));
    ui.weak(if has_computer { "You are X." } else { "Player 1 is X, and player 2 is O." });
    let (first, second) = if has_computer { ("You", "Computer") } else { ("Player 1", "Player 2") };
    let [won, lost, tied] =
        [GameState::Player1Won, GameState::Player2Won, GameState::Tie].map(|outcome| game.score(outcome));
    ui.label(format!("{first}: {won} · {second}: {lost} · Ties: {tied}"));
    ui.add_space(8.0);
}

/// Draws one square, and says whether it was pressed.
fn square(ui: &mut Ui, game: &Game, location: Location, rect: Rect) -> bool {
    let response = ui.interact(rect, ui.scope_id().with(location), Sense::click());
    let letter = game.board.letter(location);
    let hint = game.hints.iter().flatten().find(|(square, _)| *square == location).map(|(_, outlook)| match outlook {
        Outlook::Win => ("win", palette(ui).accent),
        Outlook::Tie => ("tie", palette(ui).faint_ink),
        Outlook::Loss => ("loss", palette(ui).wrong),
    });
    let winning = game.board.winning_line().is_some_and(|line| line.contains(&location));
    response.widget_info(|| {
        let content = letter.map_or("empty".to_owned(), |letter| letter.to_string());
        let remark = hint
            .map(|(word, _)| word)
            .or(winning.then_some("winning line"))
            .map_or(String::new(), |word| format!(", {word}"));
        WidgetInfo::labeled(
            Role::Button,
            true,
            format!("Square {},{}: {content}{remark}", location.row(), location.column()),
        )
    });

    let (colours, painter) = (palette(ui), ui.painter());
    let open = letter.is_none() && game.board.game_state() == GameState::Ongoing;
    let tint = if winning {
        0.25
    } else if open && response.hovered() {
        0.12
    } else {
        0.0
    };
    let fill = colours.dead.lerp_to_gamma(colours.accent, tint);
    painter.rect(rect, 14, fill, Stroke::new(1.5, colours.outline), StrokeKind::Inside);
    let width = rect.width();
    match (letter, hint) {
        (Some(Letter::X), _) => Icon::Cross.paint(painter, rect.shrink(width * 0.18), colours.accent),
        (Some(Letter::O), _) => {
            painter.circle_stroke(rect.center(), width * 0.22, Stroke::new(width * 0.08, colours.highlight));
        }
        (None, Some((word, colour))) => {
            painter.text(rect.center(), Align2::CENTER_CENTER, word, FontId::proportional(22.0), colour);
        }
        (None, None) => {}
    }
    response.clicked()
}
