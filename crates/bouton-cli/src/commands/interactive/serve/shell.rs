//! The command that gives the same result as a request, for a POSIX shell.

use bouton::{Game, GraphGame, Natural, Play, Position, Result, format};

use super::request::Request;

/// `bouton solve` for a position.
pub fn solve(position: &Position, request: &Request) -> Result<String> {
    let sizes = |sizes: &[Natural]| Vec::from_iter(sizes.iter().map(Natural::to_string));
    let mut words = match position {
        Position::Piles(position) => sizes(position.piles()),
        Position::Heaps(position) => sizes(position.heaps()),
        Position::Graph(position) => vec!["--start".into(), position.start().into()],
        _ => Vec::new(),
    };
    words.push("--all-moves".into());
    command("solve", &position.game(), words, request)
}

/// `bouton VERB GAME WORDS`. A graph that has no name is piped in.
pub fn command(verb: &str, game: &Game, words: Vec<String>, request: &Request) -> Result<String> {
    let (mut pipe, mut all) = (String::new(), vec![game.to_string()]);
    match game {
        Game::Graph(graph) if request.get("graph").is_some() => {
            let lines = Vec::from_iter(file(graph, request)?.lines().map(quoted));
            (pipe, all) = (
                format!("printf '%s\\n' {} | ", lines.join(" ")),
                vec!["-".into()],
            );
        }
        Game::Graph(graph) => {
            let graph = graph.graph(request.budget())?;
            let mut weights = Vec::from_iter(graph.edges().iter().map(|e| e.weight.to_string()));
            if weights.iter().all(|weight| *weight == weights[0]) {
                weights.truncate(1);
            }
            if weights.iter().any(|weight| weight != "1") {
                all.extend(["--weights".into(), weights.join(",")]);
            }
        }
        _ => {}
    }
    all.extend(words);
    if request.settings.play == Play::Misere {
        all.push("--misere".into());
    }
    let all = Vec::from_iter(all.iter().map(|word| quoted(word)));
    Ok(format!("{pipe}bouton {verb} {}", all.join(" ")))
}

/// The graph as an edge list, or as JSON, whose escapes keep control characters off a terminal.
fn file(game: &GraphGame, request: &Request) -> Result<String> {
    let (graph, mut bytes) = (game.graph(request.budget())?, Vec::new());
    let is_plain = |name: &String| !name.is_empty() && !name.contains(char::is_control);
    if graph.names().iter().all(is_plain) {
        format::write_edge_list(&graph, &mut bytes)?;
    } else {
        format::write_json(&graph, &mut bytes)?;
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "+,-.:_".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}
