//! The request layer: one reading of a question, and faults that know their fields.

use bouton::request::{Request, Tally, take_other_keys};
use bouton::{Budget, Checked, Evidence, Field, Game, Outcome, Solver, Technique, study};
use serde_json::{Value, json};

fn solve(fields: &Value) -> Checked<Outcome> {
    let request = Request::new(fields)?;
    let answer = request.solve(&request.game()?, &mut Solver::new(&request.settings()))?;
    Ok(answer.unwrap().outcome)
}

fn count(fields: &Value) -> Checked<Tally> {
    let request = Request::new(fields)?;
    let settings = request.settings();
    request.count(
        &request.region(request.game()?, &settings.budget)?,
        &settings,
    )
}

#[test]
fn a_position_reads_alike_in_every_form() {
    for position in [
        json!([3, 5]),
        json!("3 5"),
        json!("(3, 5)"),
        json!(["3", "5e0"]),
        json!([3, null]),
    ] {
        assert_eq!(
            solve(&json!({ "game": "wythoff", "position": position })).unwrap(),
            Outcome::P
        );
    }
    for key in [
        json!({ "play": "misere" }),
        json!({ "play": "Misère", "misere": true }),
        json!({ "misere": true }),
    ] {
        let mut fields = json!({ "game": "nim", "position": [1, 1], "start": null });
        fields
            .as_object_mut()
            .unwrap()
            .extend(key.as_object().unwrap().clone());
        assert_eq!(solve(&fields).unwrap(), Outcome::N);
    }
}

#[test]
fn techniques_read_alike_in_every_form() {
    let expected = (Budget::default().without(Technique::Vectors)).without(Technique::MoveOrder);
    for without in [
        json!("vectors,move-order"),
        json!(["Vectors", "move_order"]),
        json!(["move-order, vectors", "vectors"]),
    ] {
        let request = Request::new(&json!({ "without": without })).unwrap();
        assert_eq!(format!("{:?}", request.budget()), format!("{expected:?}"));
    }
}

#[test]
fn a_fault_has_its_field_and_no_flag_in_its_words() {
    let positions = [
        (json!({ "game": "nimm" }), Field::Game),
        (json!({ "game": "chomp" }), Field::Position),
        (
            json!({ "game": "nim", "position": [[1], [2]] }),
            Field::Position,
        ),
        (
            json!({ "game": "nim", "position": [1], "piles": 2 }),
            Field::Piles,
        ),
        (
            json!({ "game": "nim", "position": [1], "weights": 2 }),
            Field::Weights,
        ),
        (
            json!({ "game": "nim", "position": [1], "start": "a" }),
            Field::Start,
        ),
        (
            json!({ "game": "nim", "position": [1], "play": "misere", "misere": false }),
            Field::Play,
        ),
        (
            json!({ "game": "nim", "position": [1], "memory": "lots" }),
            Field::Memory,
        ),
        (
            json!({ "game": "nim", "position": [1], "threads": 0 }),
            Field::Threads,
        ),
        (
            json!({ "game": "nim", "position": [1], "without": ["leaves", 3] }),
            Field::Without,
        ),
        (
            json!({ "game": "cycle:4", "position": [1, 2, 3, 4] }),
            Field::Position,
        ),
        (json!({ "game": "cycle:4", "start": "x" }), Field::Start),
    ];
    let regions = [
        (json!({ "game": "nim", "max": 3 }), Field::Piles),
        (json!({ "game": "wythoff" }), Field::Max),
        (json!({ "game": "wythoff", "max": -1 }), Field::Max),
        (
            json!({ "game": "wythoff", "max": 3, "where": "a +" }),
            Field::Where,
        ),
        (
            json!({ "game": "wythoff", "max": 3, "cumulative": true }),
            Field::Cumulative,
        ),
        (
            json!({ "game": "wythoff", "max_weight": 3 }),
            Field::MaxWeight,
        ),
        (json!({ "game": "cycle:4" }), Field::MaxWeight),
        (
            json!({ "game": "cycle:4", "max": 3, "weights": 2 }),
            Field::Weights,
        ),
    ];
    let positions = positions.map(|(fields, field)| (solve(&fields).unwrap_err(), field));
    let regions = regions.map(|(fields, field)| (count(&fields).unwrap_err(), field));
    for (fault, field) in positions.into_iter().chain(regions) {
        assert_eq!(fault.field(), Some(field), "{fault}");
        assert!(
            !fault
                .spelled(|mention| mention.field.key().into())
                .contains("--"),
            "{fault}"
        );
    }
    let late = count(&json!({ "game": "wythoff", "max": 3, "timeout": 0 })).unwrap_err();
    let remedy = late.remark().remedy.unwrap();
    assert_eq!(remedy.mentions().next().unwrap().field, Field::Timeout);
}

#[test]
fn a_near_miss_of_a_key_is_refused_and_other_keys_are_given_back() {
    let taken = [
        Field::Game,
        Field::Misere,
        Field::Weights,
        Field::Moves,
        Field::AllMoves,
    ];
    let others = |key: &str| {
        take_other_keys(
            json!({ "game": "nim", key: 1 }).as_object_mut().unwrap(),
            &taken,
        )
    };
    for (key, meant) in [
        ("Misere", Field::Misere),
        ("misère", Field::Misere),
        ("weight", Field::Weights),
        ("move", Field::Moves),
        ("allMoves", Field::AllMoves),
        ("gmae", Field::Game),
    ] {
        assert_eq!(others(key).unwrap_err().field(), Some(meant));
    }
    for key in [
        "id", "comment", "second", "name", "max", "key", "next", "time",
    ] {
        assert_eq!(others(key).unwrap(), [key]);
    }
}

#[test]
fn results_say_how_far_they_hold() {
    let request = Request::new(&json!({ "game": "wythoff", "max": 60 })).unwrap();
    let (settings, budget) = (&request.settings(), &Budget::default());
    let region = &request.region(request.game().unwrap(), budget).unwrap();
    let check = |claim: &str| study::check(region, &claim.parse().unwrap(), settings).unwrap();
    assert_eq!(check("P => a <= 2 * b").evidence(), Evidence::Bounded);
    assert_eq!(check("P").to_json()["evidence"], "proved");
    assert_eq!(
        study::guess_rule(region, settings).unwrap().to_json()["evidence"],
        "guessed"
    );
    let period = |name: &str| bouton::period(&name.parse().unwrap(), Some(500), settings).unwrap();
    assert_eq!(period("kayles").evidence(), Evidence::Proved);
    assert_eq!(period("take:k % 2 == 1").to_json()["evidence"], "bounded");
}

#[test]
fn a_typed_move_is_read_by_the_view() {
    let (budget, chomp): (_, Game) = (&Budget::default(), "chomp".parse().unwrap());
    let position = chomp.at([4u8, 3, 3]).unwrap();
    let left = |line| {
        position
            .after(&position.read_move(line, budget)?, budget)
            .map(|left| left.to_string())
    };
    for line in [
        "cell 2 2",
        "Cell (2, 2)",
        "4 1 1",
        "(4, 1, 1)",
        "take 2 from rows 2 and 3",
    ] {
        assert_eq!(left(line).unwrap(), "chomp at (4, 1, 1)", "{line}");
    }
    for line in [
        "cell 1 1", "cell 2", "cell 0 1", "cell 9 9", "4 1 3", "4 1", "bite",
    ] {
        assert!(left(line).is_err(), "{line}");
    }
}
