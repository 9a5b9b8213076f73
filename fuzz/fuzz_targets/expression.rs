//! An expression is refused, or prints as one with the same value.
#![no_main]

use bouton::expr::Expr;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(expr) = text.parse::<Expr>() {
        let value = |expr: &Expr| expr.evaluate(&[("a", 3.into()), ("b", 0.into())]).ok();
        assert_eq!(value(&expr.to_string().parse().unwrap()), value(&expr));
    }
});
