//! Games, their positions and their moves.

mod game;
mod graph_game;
mod move_set;
mod notation;
mod pile_game;
mod play;
mod position;

pub use game::Game;
pub use graph_game::{GraphGame, GraphPosition};
pub(crate) use move_set::{MoveSet, Vectors};
pub use pile_game::{PileGame, PilePosition};
pub use play::{Outcome, Play};
pub use position::{Move, Position};
