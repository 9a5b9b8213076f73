//! The checker against proofs written out here, with nothing from the solver.

mod costs;
mod format;
mod graphs;
mod heaps;
mod piles;
mod program;

use bouton_check::{Failure, Verified, verify};

/// `claim` is an outcome and perhaps "misere". Semicolons part the lines of `proof`.
fn certificate(claim: &str, fields: &str, proof: &str) -> String {
    let (outcome, play) = claim.split_once(' ').unwrap_or((claim, "normal"));
    let proof = proof.replace(';', "\n");
    format!(
        "{{\"bouton_certificate\":1,\"outcome\":\"{outcome}\",\"play\":\"{play}\",{fields}}}\n{proof}\nend\n"
    )
}

/// For piles and heaps. Terms are parted by ` + `.
fn sized(claim: &str, game: &str, sizes: &str, proof: &str) -> String {
    let terms: Vec<_> = game.split(" + ").collect();
    certificate(
        claim,
        &format!("\"game\":{terms:?},\"position\":[{sizes}]"),
        proof,
    )
}

#[track_caller]
fn accepted(text: &str) -> Verified {
    verify(text.as_bytes()).unwrap_or_else(|failure| panic!("{failure}\n{text}"))
}

#[track_caller]
fn fails(text: &str, exit_code: u8, reason: &str) {
    let failure: Failure = verify(text.as_bytes()).expect_err(text);
    assert!(failure.to_string().contains(reason), "{failure}\n{text}");
    assert_eq!(failure.exit_code(), exit_code, "{failure}");
}

#[track_caller]
fn rejected(text: &str, reason: &str) {
    fails(text, 1, reason);
}

fn spaced(numbers: &[usize], between: &str) -> String {
    numbers
        .iter()
        .map(usize::to_string)
        .collect::<Vec<_>>()
        .join(between)
}
