//! The odometer: which weights it counts through, and in which order.

use super::job::Job;
use super::lanes::Lanes;
use super::mirror::Mirror;

/// An edge outside the matching, or the Nim heap.
pub(super) struct Wheel {
    pub(super) edge: Option<usize>,
    pub(super) top: u64,
    /// Lowering the wheel moves the token from the first vertex of a pair to the second.
    pub(super) moves: Vec<[usize; 2]>,
    /// Whether this is the mirror image of the wheel before it, move by move.
    pub(super) is_image: bool,
}

/// Fastest first.
pub(super) fn arrange(
    job: &Job,
    edges: &[usize],
    lanes: &Lanes,
    mirror: Option<&Mirror>,
) -> Vec<Wheel> {
    let image = |edge: usize| mirror.map_or(edge, |mirror| mirror.edges[edge]);
    // The slowest wheel needs the most memory, and the less the more weights it has.
    let mut outside: Vec<usize> = edges
        .iter()
        .rev()
        .copied()
        .filter(|&edge| !lanes.holds(edge) && edge <= image(edge))
        .collect();
    outside.sort_by_key(|&edge| (job.tops[edge], edge != image(edge)));
    let mut wheels = Vec::new();
    for edge in outside {
        let [u, v] = job.ends[edge];
        let wheel = |edge, [u, v]: [usize; 2], is_image| Wheel {
            edge: Some(edge),
            top: job.tops[edge],
            moves: if u == v {
                vec![[u, u]]
            } else {
                vec![[u, v], [v, u]]
            },
            is_image,
        };
        wheels.push(wheel(edge, [u, v], false));
        if let Some(mirror) = mirror.filter(|_| image(edge) != edge) {
            wheels.push(wheel(
                image(edge),
                [u, v].map(|end| mirror.vertices[end]),
                true,
            ));
        }
    }
    if job.top_value > 0 {
        let heap = Wheel {
            edge: None,
            top: job.top_value,
            moves: (0..job.vertices).map(|v| [v, v]).collect(),
            is_image: false,
        };
        let slowest = wheels.last().map_or(0, |wheel| wheel.top);
        let is_better_last = u128::from(slowest) * job.vertices as u128 <= 2 * u128::from(heap.top);
        wheels.insert(if is_better_last { wheels.len() } else { 0 }, heap);
    }
    wheels
}
