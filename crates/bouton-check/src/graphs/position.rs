//! A position on a graph: its moves, the reductions that keep its outcome, and kernels.

use dashu_int::UBig;

use super::board::Board;
use crate::reader::{number, numbers};
use crate::verdict::{Result, rejected, require};

#[derive(Clone)]
pub(super) struct Position<'a> {
    board: &'a Board,
    misere: bool,
    token: usize,
    weights: Vec<UBig>,
    /// The vertices where a player with no move loses: all in normal play, and in misère play
    /// those from which a losing move was deleted.
    doomed: Vec<bool>,
}

impl<'a> Position<'a> {
    pub(super) fn start(board: &'a Board, misere: bool) -> Self {
        Self {
            board,
            misere,
            token: board.start,
            weights: board.weights.clone(),
            doomed: vec![!misere; board.links.len()],
        }
    }

    /// Reads `TOKEN | WEIGHTS | DOOMED` as another position of the same game.
    pub(super) fn read(&self, text: &str) -> Result<Self> {
        let [token, weights, doomed] = text.split('|').collect::<Vec<_>>()[..] else {
            return Err(rejected(
                "a position is a token, weights and doomed vertices, parted by |",
            ));
        };
        let (token, weights) = (number(token)?, numbers(weights)?);
        require(
            token < self.doomed.len() && weights.len() == self.weights.len(),
            "the position does not fit the graph",
        )?;
        let doomed = self
            .vertex_set(doomed)?
            .iter()
            .map(|&listed| listed || !self.misere)
            .collect();
        Ok(Self {
            token,
            weights,
            doomed,
            ..*self
        })
    }

    fn vertex_set(&self, text: &str) -> Result<Vec<bool>> {
        let mut set = vec![false; self.doomed.len()];
        for vertex in numbers::<usize>(text)? {
            *set.get_mut(vertex)
                .ok_or_else(|| rejected("there is no such vertex"))? = true;
        }
        Ok(set)
    }

    /// Bytes that no other position of the game has.
    pub(super) fn key(&self) -> Box<[u8]> {
        let mut key = self.token.to_le_bytes().to_vec();
        key.extend(self.doomed.iter().map(|&doomed| u8::from(doomed)));
        for weight in &self.weights {
            match u8::try_from(weight) {
                Ok(small @ ..=254) => key.push(small),
                _ => key.extend([&[255], format!("{weight:x}.").as_bytes()].concat()),
            }
        }
        key.into()
    }

    /// The edges at `vertex` that are left, each with its other end.
    fn links(&self, vertex: usize) -> impl Iterator<Item = (usize, usize)> {
        self.board.links[vertex]
            .iter()
            .copied()
            .filter(|&(edge, _)| !self.weights[edge].is_zero())
    }

    /// Every move, as an edge and the weight that is left on it.
    pub(super) fn moves(&self) -> impl Iterator<Item = (usize, UBig)> {
        self.links(self.token).flat_map(move |(edge, _)| {
            let lefts = (0u64..)
                .map(UBig::from)
                .take_while(move |left| *left < self.weights[edge]);
            lefts.map(move |left| (edge, left))
        })
    }

    pub(super) fn play(&mut self, edge: usize, left: UBig) -> Result<()> {
        let link = self
            .links(self.token)
            .find(|link| link.0 == edge && left < self.weights[edge]);
        self.token = link.ok_or_else(|| rejected("a move is illegal"))?.1;
        self.weights[edge] = left;
        Ok(())
    }

    /// Whether the player to move has won by having no move.
    pub(super) fn is_won(&self) -> bool {
        self.links(self.token).next().is_none() && !self.doomed[self.token]
    }

    /// Deletes the vertices that it loses to move to, and then all that the token cannot reach.
    pub(super) fn reduce(&mut self) {
        let vertices = self.doomed.len();
        let mut degrees: Vec<usize> = (0..vertices)
            .map(|vertex| self.links(vertex).count())
            .collect();
        let mut suspects: Vec<usize> = (0..vertices).collect();
        while let Some(leaf) = suspects.pop() {
            let only_link =
                (degrees[leaf] == 1 && leaf != self.token).then(|| self.links(leaf).next());
            let losing = match only_link.flatten() {
                // Whoever moves to the neighbour sees the edge cut, and is stuck on the leaf.
                Some((_, neighbour)) if self.doomed[leaf] => neighbour,
                // Whoever moves to the leaf leaves the opponent stuck there, which wins.
                Some((edge, _)) if self.weights[edge].is_one() => leaf,
                _ => continue,
            };
            if losing == self.token {
                continue;
            }
            for (edge, neighbour) in self.links(losing).collect::<Vec<_>>() {
                self.weights[edge] = UBig::ZERO;
                self.doomed[neighbour] = true;
                degrees[neighbour] -= 1;
                suspects.push(neighbour);
            }
        }
        let (mut reached, mut frontier) = (vec![false; vertices], vec![self.token]);
        while let Some(vertex) = frontier.pop() {
            if !std::mem::replace(&mut reached[vertex], true) {
                frontier.extend(self.links(vertex).map(|(_, neighbour)| neighbour));
            }
        }
        for vertex in (0..vertices).filter(|&vertex| !reached[vertex]) {
            self.doomed[vertex] = !self.misere;
            self.board.links[vertex]
                .iter()
                .for_each(|&(edge, _)| self.weights[edge] = UBig::ZERO);
        }
    }

    /// The second player must be able to answer each move out of `members` with one back in, and
    /// to win whenever either player is stuck.
    pub(super) fn check_kernel(&self, members: &str) -> Result<()> {
        let inside = self.vertex_set(members)?;
        require(inside[self.token], "the kernel does not hold the token")?;
        for vertex in 0..inside.len() {
            let degree = self.links(vertex).count();
            let into_kernel = || self.links(vertex).filter(|&(_, to)| inside[to]);
            if inside[vertex] {
                require(
                    into_kernel().next().is_none(),
                    "an edge joins two members of the kernel",
                )?;
                let is_unit = self
                    .links(vertex)
                    .all(|(edge, _)| self.weights[edge].is_one());
                let is_never_stuck = is_unit && (degree % 2 == 1) == (vertex == self.token);
                require(
                    self.doomed[vertex] || is_never_stuck,
                    "the first player may win by being stuck in the kernel",
                )?;
            } else {
                let xor =
                    into_kernel().fold(UBig::ZERO, |xor, (edge, _)| xor ^ &self.weights[edge]);
                let wins_if_stuck = !self.doomed[vertex] && into_kernel().count() == degree;
                require(
                    xor.is_zero() || wins_if_stuck,
                    "the weights from a vertex into the kernel do not XOR to 0",
                )?;
            }
        }
        Ok(())
    }
}
