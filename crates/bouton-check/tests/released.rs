//! The public API of release 0.1.0, and certificates that it wrote. Nothing here may be changed.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::io::BufRead;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;

use bouton_check::{Failure, Verified, verify, verify_while};
use serde_json::{Value, json};

fn _is_data(
    _: impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Eq + Display,
) {
}

fn _traits(verified: Verified, failure: Failure) -> impl Error {
    _is_data(verified);
    _is_data(failure.clone());
    failure
}

fn _functions(
    text: impl BufRead + Copy,
    may_go_on: impl Fn(u64) -> bool,
) -> [Result<Verified, Failure>; 2] {
    let _: fn(&Verified) -> String = Verified::to_json;
    let _: fn(&Failure) -> u8 = Failure::exit_code;
    [verify(text), verify_while(text, may_go_on)]
}

fn _fields(it: Verified) -> (char, bool, String, String, String) {
    (it.outcome, it.misere, it.game, it.rules, it.position)
}

/// Programs match this with no wildcard, so it cannot grow.
fn _variants(failure: Failure) -> String {
    match failure {
        Failure::Rejected(why) | Failure::Unreadable(why) | Failure::GaveUp(why) => why,
    }
}

fn stored(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/released");
    std::fs::read_to_string(folder.join(name)).unwrap()
}

/// `verdicts.json` has what the release said of each certificate.
#[test]
fn a_stored_certificate_of_each_kind_proves_the_same_claim() {
    let verdicts: Value = stored("verdicts.json").parse().unwrap();
    assert_eq!(verdicts.as_object().unwrap().len(), 12);
    for (name, released) in verdicts.as_object().unwrap() {
        let verified = verify(stored(name).as_bytes()).unwrap_or_else(|no| panic!("{name}: {no}"));
        assert_eq!(json!(verified.outcome), released["outcome"], "{name}");
        assert_eq!(verified.misere, released["play"] == "misere", "{name}");
        let verdict: Value = verified.to_json().parse().unwrap();
        for (key, value) in released.as_object().unwrap() {
            assert_eq!(&verdict[key], value, "{key} of {name}");
        }
    }
}

#[test]
fn each_failure_keeps_its_variant_and_exit_code() {
    let proof = stored("box.proof");
    let rejected = verify(proof.replace("3: 5", "3: 4").as_bytes()).unwrap_err();
    let unreadable = verify(&b"no claim\n"[..]).unwrap_err();
    let gave_up = verify_while(proof.as_bytes(), |_| false).unwrap_err();
    assert!(matches!(rejected, Failure::Rejected(_)), "{rejected}");
    assert!(matches!(unreadable, Failure::Unreadable(_)), "{unreadable}");
    assert!(matches!(gave_up, Failure::GaveUp(_)), "{gave_up}");
    let codes = [rejected, unreadable, gave_up].map(|failure| failure.exit_code());
    assert_eq!(codes, [1, 2, 3]);
}
