//! A pass in the questions about a region.

use bouton::plot::{self, Show, View};
use bouton::{By, Play, Region, Selection, Settings, study};

use crate::{game, listed};

fn region(text: &str, max: u64) -> Region {
    Region::new(game(text)).with_piles(2).with_max(max)
}

#[test]
fn a_pass_is_no_pile() {
    let settings = Settings::default();
    let sorted = Selection::default().with_sorted(true);
    assert_eq!(
        listed(&region("wythoff+pass", 0), &sorted, &settings),
        [[0, 0, 0], [0, 0, 1]]
    );
    assert_eq!(
        listed(&region("wythoff+pass", 3), &sorted, &settings),
        [[0, 0, 0], [0, 0, 1], [1, 2, 0], [1, 3, 1]]
    );
    for (by, expected) in [
        (By::Sum, &[2, 0, 0, 1, 1, 0, 0][..]),
        (By::Max, &[2, 0, 1, 1]),
    ] {
        let counts = bouton::count_by(&region("wythoff+pass", 3), &sorted, by, &settings).unwrap();
        assert!(
            counts
                .terms
                .into_iter()
                .eq(expected.iter().map(|&count| count.into()))
        );
    }
    let heap = Region::new(game("kayles+pass")).with_max(9);
    assert_eq!(bouton::table(&heap, &settings).unwrap().shape, [10, 2]);
}

#[test]
fn a_claim_is_checked_with_the_pass_and_without() {
    let check = |claim: &str| {
        study::check(
            &region("wythoff+pass", 20),
            &claim.parse().unwrap(),
            &Settings::default(),
        )
        .unwrap()
    };
    let pairs = "P == (min(a, b) == floor(abs(a - b) * phi))";
    let holds = check(&format!("c == 0 => {pairs}"));
    assert_eq!(
        (holds.holds(), holds.checked),
        (true, (21u32 * 21 * 2).into())
    );
    for claim in [pairs.to_owned(), pairs.replace('P', "(grundy == 0)")] {
        let fails = check(&claim);
        assert_eq!(fails.counterexample.unwrap().position, [1, 2, 1]);
        assert_eq!(fails.checked, 16u8.into());
    }
}

#[test]
fn games_are_compared_for_each_state_of_the_pass() {
    let settings = Settings::default();
    let compare = |first: &str, second: &str| {
        study::compare(&region(first, 3), &game(second), Play::Normal, &settings)
    };
    let found = compare("wythoff+pass", "nim+pass").unwrap();
    assert_eq!(
        (found.distance.p_positions, found.distance.shared),
        ([6, 7], 2)
    );
    assert_eq!(found.difference.unwrap().position, [1, 1, 0]);
    // The completions of 0 to 3, with 4 for none: 0 2 1 4 against 0 1 2 3, and 0 3 4 1 against 0 2 1 4.
    assert_eq!(found.distance.completion, (3.0 + 7.0) / 32.0);
    assert!(compare("wythoff+pass", "wythoff").is_err());
}

#[test]
fn a_picture_holds_the_pass() {
    let draw = |view: View| plot::region(&region("wythoff+pass", 8), &view, &Settings::default());
    let svg = |view| draw(view).unwrap().to_svg().unwrap();
    assert!(svg(View::default()).contains("P-position (9 in all)"));
    assert!(svg(View::default().with_slice(vec![0])).contains("P-position (7 in all)"));
    assert!(svg(View::default().with_show(Show::Grundy)).contains("wythoff+pass, c = 1"));
    assert!(draw(View::default().with_slice(vec![2])).is_err());
}
