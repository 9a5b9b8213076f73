use bouton::{Budget, Game, Move, Natural, Region, Settings, table};

use crate::{game, values};

#[test]
fn names_of_one_game_agree() {
    for names in [
        ["kayles", "octal:.77", " OCTAL: 0.770 "],
        ["grundy", "split:b > a", "split:a + 0 != b"],
        [
            "subtract:1,2+split:true",
            "octal:4.33",
            "take:k + 1 <= 3 + split:a + b == n",
        ],
        [
            "subtract:1..3,7",
            "subtract:{1, 2, 3, 7}",
            "take:k < 4 || k == 7",
        ],
        ["take:k == 1 + 1+kayles", "subtract:2+octal:0.77", "kayles"],
    ] {
        let tables = names.map(|name| values(name, 300, &Settings::default()));
        assert!(
            tables[0] == tables[1] && tables[1] == tables[2],
            "{names:?}"
        );
        assert!(
            names
                .iter()
                .all(|name| game(&game(name).to_string()) == game(name))
        );
    }
}

#[test]
fn faults_name_their_cause() {
    for (name, cause) in [
        ("subtract:0,1", "amount 0"),
        ("subtract", "subtract:1,3,4"),
        ("subtract:0..2", "amount 0"),
        ("subtract:3..1", "empty range"),
        ("subtract:1-3", "subtract:1..5"),
        ("subtract:1,2,...,9", "subtract:1..5"),
        ("Q3", "write 'hypercube:3'"),
        ("4-cube", "write 'hypercube:4'"),
        ("K_4", "write 'complete:4'"),
        ("K_{3,3}", "write 'bipartite:3x3'"),
        ("C5", "write 'cycle:5'"),
        ("cycle(5)", "write 'cycle:5'"),
        ("grid3x4", "write 'grid:3x4'"),
        ("E8", "write 'roots:E8'"),
        ("{1, 3, 4}", "write 'subtract:1,3,4'"),
        ("S(2,5)", "write 'subtract:2,5'"),
        ("Grundy's game", "write 'grundy'"),
        ("misere-nim", "write 'nim' and ask for misère play"),
        ("Misère Q3", "write 'hypercube:3' and ask for misère play"),
        ("octal:0.8", "0 to 7"),
        ("0.137", "octal:0.137"),
        ("octal:137", "no point"),
        ("octal:1.3", "0 or 4"),
        ("take:a < 3", "use k, n"),
        ("split:k", "use a, b, n"),
        ("take:k +", "text ends"),
        ("take:k<3+splt:true", "did you mean split"),
        ("nim+kayles", "cannot be joined"),
        ("kayles:3", "nothing after"),
        ("roots:E9", "no root system"),
        ("roots:", "no root system"),
        ("roots:é", "no root system"),
        ("roots:B3+wythoff", "2 piles"),
    ] {
        let message = name.parse::<Game>().unwrap_err().to_string();
        assert!(message.contains(cause), "{name}: {message}");
    }
}

#[test]
fn a_caret_that_looks_like_a_power_gets_a_warning() {
    let warnings = |text: &str| text.parse::<bouton::expr::Expr>().unwrap().warnings();
    for text in [
        "a + b <= 10^2",
        "a^2 + b^2 == c^2",
        "b == 2^a",
        "b == 2 ^ a",
        "(a + b) ^ 2 < 50",
        "(-1)^a > 0",
        "a < 3^(b+1)",
    ] {
        assert!(
            matches!(&warnings(text)[..], [only] if only.contains("**")),
            "{text}"
        );
    }
    for text in [
        "a ^ b ^ c == 0",
        "a^b",
        "a ^ 1",
        "a^1 == b",
        "1 ^ a",
        "a^b^3 == 0",
        "a ^ 3 == b",
        "a^0xff",
        "10 ⊕ 2",
        "3 ^ 5 ^ 6",
    ] {
        assert_eq!(warnings(text), [""; 0], "{text}");
    }
    let heaps: bouton::Game = game("kayles+take:k^2 <= n");
    assert_eq!(heaps.warnings().len(), 1);
}

#[test]
fn root_systems_have_bourbakis_roots() {
    for (name, count, highest) in [
        ("A4", 10, &[1u8, 1, 1, 1][..]),
        ("B3", 9, &[1, 2, 2]),
        ("C3", 9, &[2, 2, 1]),
        ("D5", 20, &[1, 2, 2, 1, 1]),
        ("G2", 6, &[3, 2]),
        ("F4", 24, &[2, 3, 4, 2]),
        ("E6", 36, &[1, 2, 2, 3, 2, 1]),
        ("E7", 63, &[2, 2, 3, 4, 3, 2, 1]),
        ("E8", 120, &[2, 3, 4, 6, 5, 4, 3, 2]),
    ] {
        let position = game(&format!("roots:{name}"))
            .at(highest.iter().copied())
            .unwrap();
        let mut below = vec![vec![]];
        for &most in highest {
            below = below
                .iter()
                .flat_map(|start| (0..=most).map(move |next| [&start[..], &[next]].concat()))
                .collect();
        }
        // Multiples of a root are moves too, so only vectors without a common factor count.
        let is_root = |taken: &&Vec<u8>| {
            let to = highest
                .iter()
                .zip(*taken)
                .map(|(had, taken)| Natural::from(had - taken))
                .collect();
            (2..=5).all(|factor| taken.iter().any(|entry| entry % factor != 0))
                && position
                    .after(&Move::Piles { to }, &Budget::default())
                    .is_ok()
        };
        assert!(is_root(&&highest.to_vec()), "{name}");
        assert_eq!(below.iter().filter(is_root).count(), count, "{name}");
    }
}

#[test]
fn type_a_is_the_consecutive_game() {
    let values = |name| {
        table(
            &Region::new(game(name)).with_piles(3).with_max(8),
            &Settings::default(),
        )
        .unwrap()
        .values
    };
    assert_eq!(values("roots:A3"), values("consecutive"));
}
