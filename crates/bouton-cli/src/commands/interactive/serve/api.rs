//! The JSON routes. Each takes everything it needs from its request and keeps nothing.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use bouton::format::{self, Format, Parallel, ReadOptions};
use bouton::{Ask, Error, Game, Region, Selection};
use serde_json::json;

use super::request::{Blame, Failure, Reply, Request, check_size};
use super::shell;

const MAX_LISTED: usize = 1 << 20;
const MAX_CELLS: u128 = 1 << 21;
const MAX_AXES: usize = 8;

/// Gives the body of the response.
pub type Route = fn(&Request) -> Reply<String>;

pub const ROUTES: [(&str, Route); 7] = [
    ("/api/game", game),
    ("/api/board", board),
    ("/api/advice", advice),
    ("/api/starts", starts),
    ("/api/read", read),
    ("/api/list", list),
    ("/api/table", table),
];

fn game(request: &Request) -> Reply<String> {
    let game = request.game()?;
    let mut answer = match &game {
        Game::Piles(rule) => json!({ "kind": "piles", "piles": rule.piles() }),
        Game::Graph(rule) => {
            json!({ "kind": "graph", "graph": rule.to_json(request.budget()).blame("game")? })
        }
        _ => json!({ "kind": "heaps" }),
    };
    answer["game"] = json!(game.to_string());
    Ok(answer.to_string())
}

fn board(request: &Request) -> Reply<String> {
    let ((position, history), budget) = (request.position()?, request.budget());
    let board = || {
        let mut board = position.board_to_json(budget)?;
        board["rule"] = json!(position.rule(request.settings.play, budget)?);
        board["over"] = json!(position.least_move(budget)?.is_none());
        board["history"] = json!(history);
        board["command"] = json!(shell::solve(&position, request)?);
        Ok(board.to_string())
    };
    board().blame("game")
}

fn advice(request: &Request) -> Reply<String> {
    let (position, _) = request.position()?;
    let advice = bouton::advise(&position, request.flag("all_moves")?, &request.settings);
    Ok(advice.blame("game")?.to_json().to_string())
}

/// The vertices that the budget does not reach have no outcome.
fn starts(request: &Request) -> Reply<String> {
    let game = request.game()?;
    let Game::Graph(graph) = &game else {
        return Err(Failure::at("game", format!("{game} has no vertices")));
    };
    let mut answers = Vec::new();
    let result = bouton::solve_all_starts(graph, Ask::default(), &request.settings, |answer| {
        answers.push(answer.to_json());
        Ok(())
    });
    let unknown = match result {
        Err(Error::Unknown(shortfall)) => Some(shortfall.to_string()),
        other => other.map(|()| None).blame("graph")?,
    };
    let command = shell::command("solve", &game, vec!["--all-starts".into()], request);
    let command = command.blame("graph")?;
    Ok(json!({ "answers": answers, "unknown": unknown, "command": command }).to_string())
}

/// The file's content is in the request. Its name is only quoted in messages.
fn read(request: &Request) -> Reply<String> {
    let bytes = match (request.text("text")?, request.text("base64")?) {
        (Some(text), None) => text.into(),
        (None, Some(coded)) => (BASE64_STANDARD.decode(coded))
            .map_err(|error| Failure::at("base64", format!("this is not base64: {error}")))?,
        _ => return Err(Failure::at("text", "send the file as text or as base64")),
    };
    let format = request.text("format")?.map(str::parse::<Format>);
    let parallel = request.text("parallel")?.map(str::parse::<Parallel>);
    let options = ReadOptions::default()
        .with_format(format.transpose().blame("format")?)
        .with_parallel(parallel.transpose().blame("parallel")?)
        .with_undirected(request.flag("undirected")?)
        .with_weight_key(request.text("weight_key")?);
    let name = request.text("name")?.unwrap_or("the file");
    let reading = format::read_graph(&bytes, name, &options, request.budget()).blame("file")?;
    let mut answer = reading.to_json();
    let game = reading.into_game();
    check_size(&game).blame("file")?;
    answer["graph"] = game.to_json(request.budget()).blame("file")?;
    Ok(answer.to_string())
}

/// A box of positions of a pile or heap game.
struct Cube {
    region: Region,
    piles: usize,
    max: u32,
}

impl Cube {
    fn of(request: &Request) -> Reply<Self> {
        let game = request.game()?;
        let fixed = match &game {
            Game::Piles(rule) => rule.piles(),
            Game::Graph(_) => {
                let message = format!("{game} is played on a graph; name a pile or heap game");
                return Err(Failure::at("game", message));
            }
            _ => Some(1),
        };
        let piles = (request.number("piles")?.or(fixed))
            .filter(|piles| (1..=MAX_AXES).contains(piles))
            .ok_or_else(|| Failure::at("piles", format!("give from 1 to {MAX_AXES} piles")))?;
        game.at(vec![0u8; piles]).blame("game")?;
        let max: u32 = (request.number("max")?)
            .ok_or_else(|| Failure::at("max", "give the largest pile, such as 100"))?;
        let region = Region::new(game).with_piles(piles);
        Ok(Self {
            region: region.with_max(u64::from(max)),
            piles,
            max,
        })
    }

    /// The answer, with the long list that is `written` already as its field `name`.
    fn answer(
        &self,
        verb: &str,
        method: &str,
        (name, written): (&str, String),
        request: &Request,
    ) -> Reply<String> {
        let Self { piles, max, .. } = self;
        let mut flags = format!("--piles {piles} --max {max}");
        if verb == "table" && *piles > 2 {
            flags += " -o table.npy";
        }
        let flags = flags.split(' ').map(str::to_owned).collect();
        let command = shell::command(verb, self.region.game(), flags, request).blame("game")?;
        let (method, command) = (json!(method), json!(command));
        Ok(format!(
            r#"{{"piles":{piles},"max":{max},"method":{method},"command":{command},"{name}":{written}}}"#
        ))
    }
}

fn list(request: &Request) -> Reply<String> {
    let cube = Cube::of(request)?;
    let mut rows = Vec::new();
    let keep = |position: &[u64]| {
        rows.push(format!("{position:?}").replace(' ', ""));
        if rows.len() <= MAX_LISTED {
            return Ok(());
        }
        Err(Error::Invalid(format!(
            "the page takes at most {MAX_LISTED} P-positions; lower the largest pile"
        )))
    };
    let method = bouton::list(&cube.region, &Selection::default(), &request.settings, keep);
    let method = method.blame("max")?;
    let written = format!("[{}]", rows.join(","));
    cube.answer("list", &method, ("positions", written), request)
}

fn table(request: &Request) -> Reply<String> {
    let cube = Cube::of(request)?;
    let cells = |side: u128| side.saturating_pow(cube.piles as u32);
    if cells(u128::from(cube.max) + 1) > MAX_CELLS {
        let most = (1..).take_while(|&side| cells(side) <= MAX_CELLS).count() - 1;
        let message = format!("the page takes Grundy values of these piles up to {most}");
        return Err(Failure::at("max", message));
    }
    let table = bouton::table(&cube.region, &request.settings).blame("max")?;
    let written = format!("{:?}", table.values).replace(' ', "");
    cube.answer("table", &table.method, ("values", written), request)
}
