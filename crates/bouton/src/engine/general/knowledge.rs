//! What is known about the value of one position.

/// Values below this are asked for one at a time. A higher one is found by the plain mex, since
/// each question lists the options again.
pub(super) const LOW_VALUES: u64 = 8;

/// One word, of which 0 knows nothing:
///
/// ```text
/// 1 0 v v v ... v v v v v v v v    the value is v
/// 0 p 0 0 0 ... x x x x x x x x    the value is none of the low values marked x;
///                                  p says that the search is now below this position
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Knowledge(pub(super) u32);

const EXACT: u32 = 1 << 31;
const ON_PATH: u32 = 1 << 30;

impl Knowledge {
    /// `None` if the value is too large to hold.
    pub(super) fn exact(value: u64) -> Option<Self> {
        (value < ON_PATH.into()).then_some(Self(EXACT | value as u32))
    }

    pub(super) fn value(self) -> Option<u64> {
        (self.0 & EXACT != 0).then_some((self.0 & !EXACT).into())
    }

    pub(super) fn rules_out(self, value: u64) -> bool {
        debug_assert!(self.value().is_none());
        value < LOW_VALUES && self.0 >> value & 1 == 1
    }

    /// Notes that the value is not this one, if it is low.
    pub(super) fn rule_out(&mut self, value: u64) {
        debug_assert!(self.value().is_none());
        if value < LOW_VALUES {
            self.0 |= 1 << value;
        }
    }

    pub(super) fn is_on_path(self) -> bool {
        self.0 & ON_PATH != 0
    }

    pub(super) fn on_path(self) -> Self {
        debug_assert!(self.value().is_none() && !self.is_on_path());
        Self(self.0 | ON_PATH)
    }
}
