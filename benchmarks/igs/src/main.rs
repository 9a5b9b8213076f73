//! Nim on a graph by the igs library. Takes the input of baselines/graph_search.c, and prints P or N.

use std::collections::HashMap;

use igs::game::{Game, SimpleGame};
use igs::solver::dedicated::LVBSolver;
use igs::solver::lvb::LVBSimpleGameSolver;
use igs::solver::stats::ProgressReporter;
use igs::solver::{Solver, SolverForSimpleGame, StatsCollector};

/// A position is the token's vertex, plus each weight times its edge's stride.
struct Nim {
    /// Each edge's ends, stride and greatest weight.
    edges: Vec<([u64; 2], u64, u64)>,
    start: u64,
    misere: bool,
}

const VERTICES: u64 = 64;

/// In misère play a position with no move gets one, to here.
const END: u64 = u64::MAX;

impl Nim {
    fn options(&self, position: u64) -> Vec<u64> {
        let token = position % VERTICES;
        let mut options = Vec::new();
        for &([u, v], stride, top) in self
            .edges
            .iter()
            .filter(|edge| position != END && edge.0.contains(&token))
        {
            let moved = position - token + (u ^ v ^ token);
            options.extend(
                (1..=position / stride % (top + 1))
                    .rev()
                    .map(|taken| moved - taken * stride),
            );
        }
        options.extend((self.misere && options.is_empty() && position != END).then_some(END));
        options
    }
}

impl Game for Nim {
    type Position = u64;
    type NimberSet = [u64; 4];

    fn moves_count(&self, &position: &u64) -> u16 {
        self.options(position).len() as u16
    }

    fn initial_position(&self) -> u64 {
        self.start
            + self
                .edges
                .iter()
                .map(|(_, stride, top)| stride * top)
                .sum::<u64>()
    }
}

impl SimpleGame for Nim {
    type Successors<'s> = std::vec::IntoIter<u64>;
    type HeuristicallyOrderedSuccessors<'s> = std::vec::IntoIter<u64>;

    fn successors(&self, &position: &u64) -> Self::Successors<'_> {
        self.options(position).into_iter()
    }

    fn successors_in_heuristic_ordered(&self, position: &u64) -> Self::Successors<'_> {
        self.successors(position)
    }

    fn solver_with_stats<'s, S: 's + StatsCollector>(
        &'s self,
        stats: S,
    ) -> Box<dyn SolverForSimpleGame<Game = Self, StatsCollector = S> + 's> {
        Box::new(LVBSolver {
            solver: Solver::new(self, HashMap::new(), (), (), stats),
        })
    }
}

/// igs tries the values from 0 up. The outcome is known as soon as it has ruled out 0.
struct OutcomeOnly;

impl ProgressReporter for OutcomeOnly {
    fn progress(&mut self, value: u16) {
        if value > 0 {
            finish('N');
        }
    }
}

fn finish(outcome: char) -> ! {
    println!("{outcome}");
    std::process::exit(0)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let input = std::io::read_to_string(std::io::stdin())?;
    let numbers = input
        .split_whitespace()
        .map(str::parse)
        .collect::<Result<Vec<u64>, _>>()?;
    let mut game = Nim {
        edges: Vec::new(),
        start: numbers[1],
        misere: std::env::args().len() > 1,
    };
    let mut stride = VERTICES;
    for edge in numbers[2..].chunks(3) {
        game.edges.push(([edge[0], edge[1]], stride, edge[2]));
        stride = stride.checked_mul(edge[2] + 1).ok_or("too large")?;
    }
    let mut solver = Solver::new(&game, HashMap::new(), (), (), ());
    let value = solver.nimber_of_initial_lvb_report_progress(OutcomeOnly);
    finish(if value == 0 { 'P' } else { 'N' })
}
