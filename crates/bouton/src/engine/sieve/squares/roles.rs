//! Sorts the rays by how they cross a plane, since a square reads each kind in its own way.

use super::super::axes::Axes;
use super::super::band::{Band, BandAddress};
use super::super::lines::Lines;

pub(super) struct Roles {
    /// Rays that leave the plane. What they block is known before the plane is begun.
    pub(super) leaving: Vec<BandAddress>,
    /// The ray that takes from `across` alone, and the one that takes as much from `along` too.
    pub(super) straight: Option<BandAddress>,
    pub(super) diagonal: Option<BandAddress>,
    /// All the rays within the plane.
    pub(super) within: Vec<BandAddress>,
    /// Set for a row that has its P-position.
    pub(super) settled: BandAddress,
    /// The lines through mirror images. Within the plane they meet no row before those of the
    /// square that is its own mirror image.
    pub(super) mirrored: Vec<BandAddress>,
}

impl Roles {
    /// The lines through a point itself.
    pub(super) fn own(&self) -> impl Iterator<Item = &BandAddress> {
        [&self.settled]
            .into_iter()
            .chain(&self.leaving)
            .chain(&self.within)
    }

    /// Every line that a P-position takes.
    pub(super) fn all(&self) -> impl Iterator<Item = &BandAddress> {
        self.own().chain(&self.mirrored)
    }

    pub(super) fn new(axes: &Axes, lines: &Lines, band: &Band) -> Option<Self> {
        let in_band = |address| BandAddress::new(address, &band.outer);
        let mut roles = Self {
            leaving: Vec::new(),
            straight: None,
            diagonal: None,
            within: Vec::new(),
            settled: in_band(lines.settled.as_ref()?),
            mirrored: lines.mirrored.iter().map(in_band).collect(),
        };
        let rays = axes
            .rays
            .iter()
            .filter(|ray| ray[..axes.last()].iter().any(|&entry| entry > 0));
        for (ray, address) in rays.zip(lines.reads.iter().map(in_band)) {
            let (outer, in_plane) = ray.split_at(axes.last() - 1);
            if outer.iter().any(|&entry| entry > 0) {
                roles.leaving.push(address);
                continue;
            }
            roles.within.push(address);
            match in_plane {
                [1, 0] => roles.straight = Some(address),
                [1, 1] => roles.diagonal = Some(address),
                _ => {}
            }
        }
        Some(roles)
    }
}
