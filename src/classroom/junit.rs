//! A suite as JUnit 5 source, for the course's `GameOfLife` class.

use super::suite::Case;
use crate::model::Board;

const PREAMBLE: &str = "\
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

/** Tests for GameOfLife, written by Lifeboard. The rule is B3/S23, and cells off the board are dead. */
public class GOLTester {
    private static void assertNeighbors(int[][] counts, GameOfLife game) {
        for (int row = 0; row < counts.length; row++) {
            for (int column = 0; column < counts[row].length; column++) {
                assertEquals(counts[row][column], game.neighbors(row, column), \"neighbors(\" + row + \", \" + column + \")\");
            }
        }
    }
";

pub(super) fn source(cases: &[Case]) -> String {
    let mut source = PREAMBLE.to_owned();
    for (number, case) in (1..).zip(cases) {
        let words = case.name.split(' ').map(|word| word[..1].to_uppercase() + &word[1..]);
        let name = format!("{number:02}{}", words.collect::<String>());
        let test = |method: &str, expected: &[Vec<u8>], check: &str| {
            let (start, expected) = (array("start", &case.start.board()), array("expected", expected));
            format!(
                "\n    @Test\n    public void {method}{name}() {{\n{start}{expected}        GameOfLife game = new GameOfLife(start);\n        {check};\n    }}\n"
            )
        };
        // The course's constructor fills only `previous`, so getBoard() is called only after a step.
        let compare = "assertArrayEquals(expected, game.getBoard())";
        if case.steps == 1 {
            source += &test("neighbors", &counts(&case.start), "assertNeighbors(expected, game)");
            source += &test("oneStep", &case.expected().board(), &format!("game.oneStep();\n        {compare}"));
        } else {
            source += &test(
                "evolution",
                &case.expected().board(),
                &format!("game.evolution({});\n        {compare}", case.steps),
            );
        }
    }
    source + "}\n"
}

fn counts(board: &Board) -> Vec<Vec<u8>> {
    (0..board.rows()).map(|row| (0..board.columns()).map(|column| board.neighbors(row, column)).collect()).collect()
}

fn array(name: &str, rows: &[Vec<u8>]) -> String {
    let row = |values: &Vec<u8>| {
        format!("            {{{}}},\n", values.iter().map(u8::to_string).collect::<Vec<_>>().join(", "))
    };
    format!("        int[][] {name} = {{\n{}        }};\n", rows.iter().map(row).collect::<String>())
}
