//! A position, drawn in text.

use bouton::{Budget, Cell, GraphPosition, Natural, Position, Result};

const MAX_ROWS: usize = 40;
const MAX_COLUMNS: u64 = 30;
const MAX_STONES: usize = 60;

pub fn drawn(position: &Position, budget: &Budget) -> Result<String> {
    let mut rows = match (position.as_graph(), position.cells()) {
        (Some(position), _) => edges(position, budget)?,
        (None, Some(cells)) if cells.iter().all(|&[_, column]| column < MAX_COLUMNS) => {
            grid(&cells)
        }
        (None, _) => {
            let (game, mut sizes) = (position.game(), position.sizes());
            let pass = sizes.pop_if(|_| game.has_pass());
            let pass = pass.map(|pass| {
                if pass.is_zero() {
                    "  The pass is used."
                } else {
                    "  The pass is unused."
                }
            });
            stones(game.noun(), &sizes)
                .into_iter()
                .chain(pass.map(String::from))
                .collect()
        }
    };
    if rows.len() > MAX_ROWS {
        let left_out = rows.drain(MAX_ROWS - 1..).len();
        rows.push(format!("  and {left_out} more"));
    }
    Ok(rows.join("\n"))
}

fn stones(noun: &str, sizes: &[Natural]) -> Vec<String> {
    let places = sizes.len().to_string().len();
    let digits = (sizes.iter().max()).map_or(0, |most| most.to_string().len().min(20));
    let row = |(size, number): (&Natural, usize)| {
        let count = usize::try_from(size).ok().filter(|&n| n <= MAX_STONES);
        let stones = "o".repeat(count.unwrap_or(0));
        let row = format!("  {noun} {number:>places$}: {size:>digits$}  {stones}");
        row.trim_end().to_owned()
    };
    sizes.iter().zip(1..).map(row).collect()
}

/// Rows and columns are numbered from 1.
fn grid(cells: &[Cell]) -> Vec<String> {
    let columns = 0..cells
        .iter()
        .map(|&[_, column]| column + 1)
        .max()
        .unwrap_or(0);
    let heading: String = columns
        .clone()
        .map(|column| format!("{:>3}", column + 1))
        .collect();
    let row = |cells: &[Cell]| {
        let mark = |column| {
            if cells.contains(&[cells[0][0], column]) {
                "  o"
            } else {
                "   "
            }
        };
        format!(
            "{:>4}{}",
            cells[0][0] + 1,
            String::from_iter(columns.clone().map(mark)).trim_end()
        )
    };
    let rows = cells.chunk_by(|a, b| a[0] == b[0]).map(row);
    [format!("    {heading}")].into_iter().chain(rows).collect()
}

/// The edges at the token, and then the others.
fn edges(position: &GraphPosition, budget: &Budget) -> Result<Vec<String>> {
    let (game, graph) = (position.game(), position.game().graph(budget)?);
    let token = graph.vertex(position.start())?;
    let name = |vertex: usize| game.show_vertex(&graph.names()[vertex]);
    let mut rows = vec![format!("  The token is on {}.", name(token))];
    let mut others = Vec::new();
    for (edge, number) in graph.edges().iter().zip(1..) {
        let ([u, v], weight) = (edge.ends, &edge.weight);
        match edge.across(token) {
            _ if weight.is_zero() => {}
            Some(to) => rows.push(format!("  edge {number} to {}: weight {weight}", name(to))),
            None => others.push(format!("    {} to {}: {weight}", name(u), name(v))),
        }
    }
    if !others.is_empty() {
        rows.push("  Elsewhere:".into());
        rows.append(&mut others);
    }
    Ok(rows)
}
