//! The rules, checked with nothing that the searches use.

use super::{Board, Square};
use crate::BrokenRule;

/// Whether `queens` holds a row for each of `size` columns, with no two queens attacking.
pub(super) fn check(size: usize, board: Option<&Board>, queens: &[i64]) -> Result<(), BrokenRule> {
    if queens.len() != size {
        return Err(BrokenRule(format!("there are {} queens, not {size}", queens.len())));
    }
    // For each row and each diagonal, the column of its queen.
    let mut holders = vec![u32::MAX; 5 * size];
    let n = size as i64;
    for (column, &row) in (0..).zip(queens) {
        if !(0..n).contains(&row) {
            return Err(BrokenRule(format!("the queen in column {column} is off the board")));
        }
        for line in [row, n + row + column, 4 * n + row - column] {
            let other = std::mem::replace(&mut holders[line as usize], column as u32);
            if other != u32::MAX {
                let shared = if line < n { "row" } else { "diagonal" };
                return Err(BrokenRule(format!(
                    "the queens in columns {other} and {column} (counted from 0) share a {shared}"
                )));
            }
        }
    }
    let Some(board) = board else { return Ok(()) };
    if let Some((row, column)) = board.queens().find(|&(row, column)| queens[column] != row as i64)
    {
        return Err(BrokenRule(format!(
            "the given queen at {row},{column} (counted from 0) is gone"
        )));
    }
    match (0..size).find(|&column| board.at(queens[column] as usize, column) == Square::Blocked) {
        Some(column) => Err(BrokenRule(format!(
            "the queen in column {column} (counted from 0) is on a blocked square"
        ))),
        None => Ok(()),
    }
}
