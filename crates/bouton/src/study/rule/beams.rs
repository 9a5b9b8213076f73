//! The lines from the origin that the P-positions of a two-pile game keep near.

use std::fmt;

use serde_json::{Value, json};

/// A narrow bundle of P-positions (a, b). It is measured, not exact.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Beam {
    /// The sum of its b over the sum of its a.
    pub slope: f64,
    /// The least and greatest b/a in it.
    pub range: [f64; 2],
    /// Its share of the P-positions beyond a quarter of the bound.
    pub share: f64,
}

/// Splits the positions wherever their directions leave a gap. Gives nothing unless narrow
/// bundles hold most of them.
pub(super) fn find(outer: &[Vec<u64>]) -> Vec<Beam> {
    // In radians.
    const GAP: f64 = 0.01;
    const WIDEST: f64 = 0.1;
    let mut points: Vec<[f64; 2]> = outer
        .iter()
        .map(|p| [p[0].max(1) as f64, p[1] as f64])
        .collect();
    let angle = |[a, b]: &[f64; 2]| b.atan2(*a);
    points.sort_by(|p, q| angle(p).total_cmp(&angle(q)));
    let bundles = points.chunk_by(|p, q| angle(q) - angle(p) < GAP);
    let beams = bundles.filter_map(|bundle| {
        let ends = [bundle.first()?, bundle.last()?];
        let sum = |pile: usize| bundle.iter().map(|point| point[pile]).sum::<f64>();
        let beam = Beam {
            slope: sum(1) / sum(0),
            range: ends.map(|[a, b]| b / a),
            share: bundle.len() as f64 / points.len() as f64,
        };
        let is_narrow = angle(ends[1]) - angle(ends[0]) < WIDEST;
        (is_narrow && bundle.len() >= 10 && beam.share >= 0.02).then_some(beam)
    });
    let beams: Vec<_> = beams.collect();
    let covered: f64 = beams.iter().map(|beam| beam.share).sum();
    if covered >= 0.6 { beams } else { Vec::new() }
}

impl Beam {
    pub(super) fn to_json(self) -> Value {
        json!({ "slope": self.slope, "range": self.range, "share": self.share })
    }
}

impl fmt::Display for Beam {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            slope,
            range: [low, high],
            share,
        } = self;
        write!(
            f,
            "slope b/a about {slope:.4} (from {low:.4} to {high:.4}), with {:.0}% of them",
            100.0 * share
        )
    }
}
