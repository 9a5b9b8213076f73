//! Sorts the rays by how they cross a plane, since a square reads each kind in its own way.

use super::super::address::Address;
use super::super::axes::Axes;
use super::super::band::BandAddress;
use super::super::lines::Lines;

/// The addresses of the lines within one band and one swath.
#[derive(Default)]
pub(super) struct Roles {
    /// Rays that leave the plane. What they block is known before the plane is begun.
    pub(super) leaving: Vec<BandAddress>,
    /// The ray that takes from `across` alone, and the one that takes as much from `along` too.
    pub(super) straight: Option<BandAddress>,
    pub(super) diagonal: Option<BandAddress>,
    /// All the rays within the plane.
    pub(super) within: Vec<BandAddress>,
    /// The lines through mirror images. Within the plane they meet no row before those of the
    /// square that is its own mirror image.
    pub(super) mirrored: Vec<BandAddress>,
    /// Those of all the above that go on into later swaths.
    pub(super) sloping: Vec<BandAddress>,
}

impl Roles {
    /// The lines through a point itself.
    pub(super) fn own(&self) -> impl Iterator<Item = &BandAddress> {
        self.leaving.iter().chain(&self.within)
    }

    pub(super) fn assign(&mut self, axes: &Axes, lines: &Lines, outer: &[u64], swath: u64) {
        let Self {
            leaving,
            within,
            mirrored,
            sloping,
            ..
        } = self;
        [leaving, within, mirrored, sloping]
            .into_iter()
            .for_each(Vec::clear);
        let mut placed = |address: &Address| {
            let in_band = BandAddress::new(address, outer);
            if lines.is_level(address) {
                return in_band.lowered(64 * swath);
            }
            self.sloping.push(in_band);
            in_band
        };
        self.mirrored.extend(lines.mirrored.iter().map(&mut placed));
        let rays =
            (axes.rays.iter()).filter(|ray| ray[..axes.last()].iter().any(|&entry| entry > 0));
        for (ray, address) in rays.zip(lines.reads.iter().map(placed)) {
            let (outer, in_plane) = ray.split_at(axes.last() - 1);
            if outer.iter().any(|&entry| entry > 0) {
                self.leaving.push(address);
                continue;
            }
            self.within.push(address);
            match in_plane {
                [1, 0] => self.straight = Some(address),
                [1, 1] => self.diagonal = Some(address),
                _ => {}
            }
        }
    }
}
