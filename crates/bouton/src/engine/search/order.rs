//! Which moves the compact search tries first.

use crate::rules::Play;

/// What the order of moves goes by.
pub(super) struct Features {
    /// The moves that the opponent is left with.
    pub(super) replies: i32,
    /// The edges that the opponent is left with.
    pub(super) degree: i32,
    /// The edges left in the whole graph.
    pub(super) edges: i32,
    pub(super) weight: i32,
    pub(super) left: i32,
    /// Whether the weights at the new vertex then XOR to 0.
    pub(super) balances: bool,
}

impl Features {
    /// Few replies and a small graph make a short proof. The factors were fitted to the number of
    /// positions searched on random graphs.
    #[inline(always)]
    pub(super) fn rank(&self, play: Play) -> i32 {
        let size =
            4 * self.replies + 18 * self.degree + 4 * self.edges + 8 * self.left - 6 * self.weight;
        size + if play == Play::Normal {
            6 * (self.degree % 2) + 6 * i32::from(self.balances)
        } else {
            0
        }
    }
}
