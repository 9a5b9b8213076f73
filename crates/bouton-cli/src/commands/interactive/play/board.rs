//! A position, drawn in text.

use bouton::{Budget, GraphGame, GraphPosition, Natural, Position, Result};

const MAX_ROWS: usize = 40;
const MAX_STONES: usize = 60;

pub fn drawn(position: &Position, budget: &Budget) -> Result<String> {
    let mut rows = match position {
        Position::Piles(position) => stones("pile", position.piles()),
        Position::Heaps(position) => stones("heap", position.heaps()),
        Position::Graph(position) => edges(position, budget)?,
        other => vec![other.to_string()],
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

/// The edges at the token, and then the others.
fn edges(position: &GraphPosition, budget: &Budget) -> Result<Vec<String>> {
    let (game, graph) = (position.game(), position.game().graph(budget)?);
    let token = graph.vertex(position.start())?;
    let name = |vertex: usize| shown(game, &graph.names()[vertex]);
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

/// A name that cannot steer the terminal, with its level label on a hypercube.
fn shown(game: &GraphGame, name: &str) -> String {
    match game.level_label(name) {
        Some(label) if label != name => format!("{name} ({label})"),
        _ if name.is_empty() || name.contains(char::is_control) => format!("{name:?}"),
        _ => name.to_owned(),
    }
}
