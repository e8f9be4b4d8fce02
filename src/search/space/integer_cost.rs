//! Costs whose overflow can be noticed, and whose bits can be looked at.

use crate::search::Cost;

/// What a move may cost in a [`Space`](super::Space): an integer of 32 bits or more.
pub trait IntegerCost: Cost {
    /// The type's largest value, which no path may cost.
    const MAX: Self;

    /// The sum, or [`MAX`](Self::MAX) if that is less.
    fn saturating_add(self, other: Self) -> Self;

    /// The highest bit in which the two differ, if any.
    fn highest_difference(self, other: Self) -> Option<u32>;
}

macro_rules! integer_costs {
    ($($integer:ty)*) => {$(
        impl IntegerCost for $integer {
            const MAX: Self = <$integer>::MAX;

            #[inline]
            fn saturating_add(self, other: Self) -> Self {
                <$integer>::saturating_add(self, other)
            }

            #[inline]
            fn highest_difference(self, other: Self) -> Option<u32> {
                (self ^ other).checked_ilog2()
            }
        }
    )*};
}

integer_costs!(u32 u64 u128 usize i32 i64 i128);
