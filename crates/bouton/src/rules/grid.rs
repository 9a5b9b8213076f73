//! The cells of a position on a grid, and those that each move takes.

use super::general_game::{GeneralGame, Parts, machine_parts};
use super::moves::Move;
use super::position::Position;
use crate::budget::Budget;
use crate::error::Result;

/// A cell's row and column, from 0.
pub type Cell = [u64; 2];

/// A larger board is shown by its numbers.
const MAX_CELLS: usize = 900;

/// The cells of all the parts in reading order, unless there are too many.
fn cells_of(game: &GeneralGame, parts: &Parts) -> Option<Vec<Cell>> {
    let all = parts.iter().flat_map(|part| game.rules().cells(part));
    let mut cells = Vec::from_iter(all.take(MAX_CELLS + 1));
    cells.sort_unstable();
    (game.rules().is_on_grid() && cells.len() <= MAX_CELLS).then_some(cells)
}

impl Position {
    /// The cells that are left, in reading order, if it is on a grid of at most 900 cells.
    pub fn cells(&self) -> Option<Vec<Cell>> {
        let Self::General(position) = self else {
            return None;
        };
        cells_of(position.game(), &position.machine_parts().ok()?)
    }

    /// The cells that a move takes, where [`cells`](Self::cells) are known.
    pub(crate) fn cells_taken(&self, chosen: &Move) -> Option<Vec<Cell>> {
        let (Self::General(position), Move::General { to }) = (self, chosen) else {
            return None;
        };
        let left = cells_of(position.game(), &machine_parts(to).ok()?)?;
        let mut cells = self.cells()?;
        cells.retain(|cell| left.binary_search(cell).is_err());
        Some(cells)
    }

    /// Each move on a grid with the cells that it takes, the smallest first.
    pub(crate) fn grid_moves(&self, budget: &Budget) -> Result<Vec<(Move, Vec<Cell>)>> {
        const MAX_MOVES: usize = 4 * MAX_CELLS;
        let (Self::General(position), Some(_)) = (self, self.cells()) else {
            return Ok(Vec::new());
        };
        let with_cells = |parts: &Parts| {
            let chosen = Move::leaving(parts);
            self.cells_taken(&chosen).map(|cells| (chosen, cells))
        };
        let options = position.options(MAX_MOVES, budget)?;
        let mut moves = Vec::from_iter(options.iter().filter_map(with_cells));
        moves.sort_by_key(|(_, cells)| cells.len());
        Ok(moves)
    }
}
