//! Games, their positions and their moves.

mod game;
mod graph_game;
mod heap_game;
mod heap_moves;
mod heap_notation;
mod move_set;
mod notation;
mod pile_game;
mod play;
mod position;
mod roots;

pub use game::Game;
pub use graph_game::{GraphGame, GraphPosition};
pub use heap_game::{HeapGame, HeapPosition};
pub(crate) use heap_moves::{Cut, HeapMoves};
pub(crate) use move_set::{MoveSet, Vectors};
pub use pile_game::{PileGame, PilePosition};
pub use play::{Outcome, Play};
pub use position::{Move, Position};
