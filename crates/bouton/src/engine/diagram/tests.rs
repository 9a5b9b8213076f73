//! The induction is all that stands between a guess and an answer, so it is given wrong guesses.

use super::induction::Claim;
use super::*;
use crate::math::Natural;
use crate::rules::Play;

/// A triangle with a light loop, for weights of any size on its sides.
fn triangle(play: Play) -> Diagram {
    let edges = [([0, 1], 99), ([1, 2], 99), ([2, 0], 99), ([1, 1], 1)];
    let axes = edges.map(|(ends, bits)| Axis {
        ends: Some(ends),
        bits,
    });
    let (vertices, axes, budget) = (3, axes.to_vec(), Budget::default());
    let scope = Scope {
        vertices,
        axes,
        play,
    };
    let mut builder = Builder::new(scope, &budget).unwrap();
    builder.run(u64::MAX, &budget).unwrap()
}

fn is_proved(diagram: &mut Diagram) -> bool {
    let claim = Claim {
        scope: &diagram.scope,
        automaton: &diagram.automaton,
        heavy: &diagram.heavy,
        floor: diagram.store.levels.len() - 1,
    };
    claim.holds(&mut diagram.store).unwrap()
}

#[test]
fn the_induction_refuses_every_changed_automaton() {
    for play in [Play::Normal, Play::Misere] {
        let mut diagram = triangle(play);
        assert_eq!(diagram.heavy, [0, 1, 2]);
        // In a minimal automaton every change makes a difference to some weighting.
        let right = diagram.automaton.minimal(&mut diagram.store.pace).unwrap();
        diagram.automaton = right.clone();
        assert!(is_proved(&mut diagram));
        for (place, state) in right.states.iter().enumerate() {
            let mut changed = vec![*state; 2];
            changed[0].next.reverse();
            if state.phase == 0 {
                changed[1].tail = !state.tail;
            }
            for wrong in changed.into_iter().filter(|wrong| wrong != state) {
                diagram.automaton.states[place] = wrong;
                assert!(!is_proved(&mut diagram), "{play}: {wrong:?}");
            }
            diagram.automaton.states[place] = *state;
        }
    }
}

#[test]
fn ranges_hold_just_the_p_positions_of_their_line() {
    let (diagram, budget) = (triangle(Play::Misere), Budget::default());
    for fixed in 0..72u8 {
        let mut weights = [40, fixed % 6, fixed / 12, fixed / 6 % 2].map(Natural::from);
        let ranges = diagram.ranges_below(&weights, 0, 1, 99, &budget).unwrap();
        assert!(ranges.windows(2).all(|pair| pair[0].end < pair[1].start));
        for value in 0..=40u8 {
            weights[0] = value.into();
            let is_listed = ranges.iter().any(|range| range.contains(&weights[0]));
            assert_eq!(is_listed, value < 40 && diagram.is_p(&weights, 1));
        }
    }
}
