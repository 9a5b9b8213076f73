//! Proofs for pile games: the P-positions of the box, a row to a line.

use super::writer::{Writer, false_answer, joined};
use crate::engine::reference::Reference;
use crate::engine::sieve::{Goal, Job, Order, Sieve};
use crate::error::{Error, Result, Shortfall};
use crate::report::exact_list;
use crate::rules::{PileGame, PilePosition, Position, Vectors};

/// The checker goes through every set of piles that are not empty.
const MAX_FILLED_PILES: usize = 24;

pub(super) fn write(position: &PilePosition, writer: &mut Writer) -> Result<()> {
    if position
        .piles()
        .iter()
        .filter(|pile| !pile.is_zero())
        .count()
        > MAX_FILLED_PILES
    {
        return Err(writer.refusal("a proof lists a box, and this one has more than 24 dimensions"));
    }
    let claim = [
        (
            "game",
            terms(position.game(), position.piles().len())?.into(),
        ),
        ("position", exact_list(position.piles())),
    ];
    let Some((Position::Piles(goal), chosen)) = writer.goal()? else {
        writer.claim(claim)?;
        return writer.line("move none");
    };
    let bounds: Option<Vec<u64>> = goal
        .piles()
        .iter()
        .map(|pile| u64::try_from(pile).ok().filter(|&pile| pile < 1 << 31))
        .collect();
    let mut bounds = bounds.ok_or_else(|| {
        writer.refusal("a proof lists the box below the position, and a pile has 2^31 or more")
    })?;
    let axis = (0..bounds.len())
        .max_by_key(|&pile| bounds[pile])
        .unwrap_or(0);
    let last_cell = bounds.remove(axis);
    let rows = bounds.iter().fold(1, |rows: u128, &bound| {
        rows.saturating_mul(u128::from(bound) + 1)
    });
    let row_name: u32 = bounds
        .iter()
        .map(|bound| 2 + (bound / 2).max(1).ilog10())
        .sum();
    writer.expect(rows.saturating_mul(u128::from(row_name + 3 + last_cell.max(1).ilog10())))?;
    writer.claim(claim)?;
    if chosen.is_some() {
        writer.line(format_args!("move {}", joined(goal.piles(), " ")))?;
    }
    writer.line(format_args!("along {axis}"))?;
    write_box(&goal, axis, &bounds, last_cell, writer)
}

/// The game in the checker's terms: its names stay, and the rest become sizes, rays and steps.
pub(super) fn terms(game: &PileGame, piles: usize) -> Result<Vec<String>> {
    let mut terms = Vec::new();
    for game in game.terms() {
        let name = game.to_string();
        if !name.contains(':') {
            terms.push(name.to_ascii_lowercase());
            continue;
        }
        let moves = game.moves(piles)?;
        terms.extend(
            (!moves.sizes.is_empty()).then(|| format!("sizes:{}", joined(&moves.sizes, ","))),
        );
        terms.extend(
            moves
                .rays
                .iter()
                .map(|ray| format!("ray:{}", joined(ray, ","))),
        );
        terms.extend(
            moves
                .steps
                .iter()
                .map(|step| format!("step:{}", joined(step, ","))),
        );
    }
    // A claim needs a term, even if it has no moves.
    terms.extend(terms.is_empty().then(|| "sizes:0".into()));
    Ok(terms)
}

fn write_box(
    goal: &PilePosition,
    axis: usize,
    bounds: &[u64],
    last_cell: u64,
    writer: &mut Writer,
) -> Result<()> {
    // The engines see only the piles that are not empty, with the axis last.
    let kept: Vec<usize> = (0..goal.piles().len())
        .filter(|&pile| pile == axis || !goal.piles()[pile].is_zero())
        .collect();
    let mut moves = goal.moves().restricted(&kept).vectors()?;
    let place = kept.partition_point(|&pile| pile < axis);
    for vectors in [&mut moves.rays, &mut moves.steps] {
        vectors
            .iter_mut()
            .for_each(|vector| vector[place..].rotate_left(1));
        vectors.sort_unstable();
    }
    let filled: Vec<usize> = (0..bounds.len()).filter(|&pile| bounds[pile] > 0).collect();
    let corner: Vec<u64> = filled
        .iter()
        .map(|&pile| bounds[pile])
        .chain([last_cell])
        .collect();
    let (mut row, mut cells) = (vec![0; bounds.len()], Vec::new());
    let (play, budget) = (writer.answer.play, writer.budget);
    let mut has_corner = false;
    let mut add = |position: &[u64]| {
        while filled
            .iter()
            .zip(position)
            .any(|(&pile, &size)| row[pile] != size)
        {
            write_row(&row, &mut cells, writer)?;
            advance(&mut row, bounds);
        }
        has_corner = position == corner;
        writer.expect(8 * cells.len() as u128)?;
        cells.push(position[filled.len()]);
        Ok(())
    };
    let job = Job {
        moves: &moves,
        play,
        bounds: &corner,
        max_sum: u64::MAX,
        goal: Goal::Value(0),
        order: Order::Lexicographic { sorted: false },
    };
    match Sieve::plan(&job, budget) {
        // With many small piles there are far more lines than positions.
        Err(Error::Unknown(Shortfall::Memory { .. })) if corner.len() > 6 => {
            by_definition(&mut Reference::new(&moves, play, budget), &corner, add)?
        }
        sieve => sieve?.run_in_order(&mut |batch| batch.each(|position, _| add(position)))?,
    }
    if !has_corner {
        return Err(false_answer());
    }
    write_row(&row, &mut cells, writer)
}

fn by_definition(
    engine: &mut Reference<Vectors>,
    corner: &[u64],
    mut visit: impl FnMut(&[u64]) -> Result<()>,
) -> Result<()> {
    let mut position = vec![0; corner.len()];
    loop {
        if engine.grundy(&position)? == 0 {
            visit(&position)?;
        }
        if !advance(&mut position, corner) {
            return Ok(());
        }
    }
}

fn write_row(row: &[u64], cells: &mut Vec<u64>, writer: &mut Writer) -> Result<()> {
    let space = if cells.is_empty() { "" } else { " " };
    writer.line(format_args!(
        "{}:{space}{}",
        joined(row, " "),
        joined(&*cells, " ")
    ))?;
    cells.clear();
    Ok(())
}

/// Goes to the next point of a box in lexicographic order, if there is one.
fn advance(point: &mut [u64], bounds: &[u64]) -> bool {
    let Some(pile) = (0..point.len()).rfind(|&pile| point[pile] < bounds[pile]) else {
        return false;
    };
    point[pile] += 1;
    point[pile + 1..].fill(0);
    true
}
