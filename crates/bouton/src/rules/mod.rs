//! Games, their positions and their moves.

mod game;
mod games;
mod general_game;
mod graph_game;
mod grid;
mod heap_game;
mod heap_moves;
mod heap_notation;
mod hints;
mod least_move;
mod move_set;
mod moves;
mod notation;
mod pile_game;
mod pile_notation;
mod play;
mod position;
mod registry;
mod roots;
mod ruleset;

pub use game::{BoardView, Game};
pub use general_game::{GeneralGame, GeneralPosition};
pub(crate) use general_game::{Parts, machine_parts, pack, packed, slices, unpack};
pub use graph_game::{GraphGame, GraphPosition};
pub use grid::Cell;
pub use heap_game::{HeapGame, HeapPosition};
pub(crate) use heap_moves::{Cut, HeapMoves};
pub(crate) use least_move::first_options;
pub(crate) use move_set::{MoveSet, Vectors};
pub use moves::Move;
pub use pile_game::{PileGame, PilePosition};
pub use play::{Outcome, Play};
pub use position::Position;
pub use registry::KnownGame;
pub use ruleset::{OptionList, Ruleset};
