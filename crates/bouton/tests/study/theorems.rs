use bouton::study::theorems;

use crate::played;

fn failures(misere: bool) -> Vec<&'static str> {
    let (mut failed, mut count) = (Vec::new(), 0);
    theorems(&played(misere), |theorem| {
        failed.extend((!theorem.holds).then_some(theorem.name));
        count += 1;
        Ok(())
    })
    .unwrap();
    assert_eq!(count, 13);
    failed
}

#[test]
fn every_statement_holds() {
    assert_eq!(failures(false), [""; 0]);
}

#[test]
fn statements_fail_under_the_wrong_ending_rule() {
    let failed = failures(true);
    for name in [
        "Bouton's theorem",
        "Wythoff's theorem",
        "Odd hypercubes",
        "Even hypercubes",
        "The 4-cycle rule",
    ] {
        assert!(failed.contains(&name), "{name}");
    }
    assert!(!failed.contains(&"Hypercubes are bipartite"));
}
