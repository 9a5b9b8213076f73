//! A move as a player types it.

use bouton::{Budget, Error, GraphPosition, Move, Natural, Position, Result, parse_natural};

pub fn help(position: &Position) -> String {
    format!(
        "To move, {}. Or type hint, undo, redo, help or quit.",
        forms(position)
    )
}

fn forms(position: &Position) -> &'static str {
    match position {
        Position::Piles(_) => {
            "type the size that is left of every pile, or an amount and the piles' numbers, as in: take 2 from 1"
        }
        Position::Heaps(_) => {
            "type the sizes of all the heaps that are left, or an amount and a heap's number, as in: take 2 from 1"
        }
        _ => {
            "type a vertex and the weight to leave on the edge, or the edge's number and that weight, as in: edge 1 0"
        }
    }
}

/// The move that `line` names, which may yet be illegal.
pub fn read(position: &Position, line: &str, budget: &Budget) -> Result<Move> {
    let unread = || Error::Invalid(forms(position).into());
    match position {
        Position::Piles(position) => left_of(position.piles(), "pile", line)?
            .map(|to| Move::Piles { to })
            .ok_or_else(unread),
        Position::Heaps(position) => left_of(position.heaps(), "heap", line)?
            .map(|to| Move::Heaps { to })
            .ok_or_else(unread),
        Position::Graph(position) => crossing(position, line, budget),
        _ => Err(unread()),
    }
}

/// What is left after `3 5` or `take 2 from 1 and 3`; `None` if the line is neither.
fn left_of(sizes: &[Natural], noun: &str, line: &str) -> Result<Option<Vec<Natural>>> {
    const FILLERS: [&str; 6] = ["", "and", "pile", "piles", "heap", "heaps"];
    let line = line.to_lowercase();
    let words: Vec<&str> = (line.split(|c: char| c.is_whitespace() || ",()[]".contains(c)))
        .filter(|word| !FILLERS.contains(word))
        .collect();
    let (amount, numbers) = match &words[..] {
        ["take", amount, "from", numbers @ ..] | [amount, "from", numbers @ ..] => {
            (amount, numbers)
        }
        ["take", amount] if sizes.len() == 1 => (amount, &["1"][..]),
        [first, ..] if !first.starts_with(char::is_alphabetic) => {
            let left = words.iter().map(|word| parse_natural(word, "size"));
            return left.collect::<Result<_>>().map(Some);
        }
        _ => return Ok(None),
    };
    let amount = parse_natural(amount, "amount")?;
    let mut left = sizes.to_vec();
    for number in numbers {
        let place = numbered(number, noun, sizes.len())?;
        if sizes[place] < amount {
            return Err(Error::Invalid(format!(
                "{noun} {number} has only {}",
                sizes[place]
            )));
        }
        left[place] = &sizes[place] - &amount;
    }
    Ok(Some(left))
}

/// The place, from 0, of one of `count` things that are numbered from 1.
fn numbered(word: &str, noun: &str, count: usize) -> Result<usize> {
    match usize::try_from(parse_natural(word, &format!("{noun} number"))?) {
        Ok(number) if (1..=count).contains(&number) => Ok(number - 1),
        _ => Err(Error::Invalid(format!(
            "the {noun}s are numbered from 1 to {count}"
        ))),
    }
}

/// Reads `VERTEX [WEIGHT]` or `edge NUMBER [WEIGHT]`. An edge of weight 1 needs no weight.
fn crossing(position: &GraphPosition, line: &str, budget: &Budget) -> Result<Move> {
    let (game, graph) = (position.game(), position.game().graph(budget)?);
    let (names, edges) = (graph.names(), graph.edges());
    let token = graph.vertex(position.start())?;
    let vertex = |word: &str| {
        let is_labelled = |name: &String| game.level_label(name).is_some_and(|label| label == word);
        (graph.vertex(word)).or_else(|error| names.iter().position(is_labelled).ok_or(error))
    };
    let words: Vec<_> = line.split_whitespace().collect();
    let (edge, to, weight) = match (vertex(line), &words[..]) {
        (Ok(to), _) => (None, to, None),
        (_, ["edge", number, weight @ ..]) if weight.len() < 2 => {
            let edge = numbered(number, "edge", edges.len())?;
            let to = (edges[edge].across(token))
                .ok_or_else(|| Error::Invalid(format!("edge {number} is not at the token")))?;
            (Some(edge), to, weight.first().copied())
        }
        (Err(error), _) => {
            let (name, weight) = line.rsplit_once([' ', '\t', ',']).ok_or(error)?;
            let name = name.trim_end_matches([' ', '\t', ',']);
            (None, vertex(name)?, Some(weight))
        }
    };
    let heavier_than_one = (edges.iter().enumerate()).find(|(place, candidate)| {
        edge.is_none_or(|edge| edge == *place)
            && candidate.across(token) == Some(to)
            && candidate.weight > Natural::ONE
    });
    let weight = match (weight, heavier_than_one) {
        (Some(weight), _) => parse_natural(weight, "weight")?,
        (None, None) => Natural::ZERO,
        (None, Some((_, heavy))) => {
            return Err(Error::Invalid(format!(
                "add the weight to leave on the edge, from 0 to {}",
                &heavy.weight - 1u8
            )));
        }
    };
    Ok(Move::Edge {
        edge,
        to: names[to].clone(),
        weight,
    })
}
