//! The three kinds of number that a distance is summed in.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};

/// An exact distance, in lowest terms.
pub type Fraction = BigRational;

/// A whole number of tiny units. Sums of these do not depend on their order, which lets every way
/// of computing a distance give the same bits.
pub(crate) type Units = i128;

/// What costing differences needs of a number.
pub(crate) trait Amount: Clone + PartialOrd {
    fn sum(amounts: impl Iterator<Item = Self>) -> Self;

    /// The cost of two different values that are `distance` apart, which is never 0.
    fn scaled(self, distance: f64) -> Self;

    /// The cost of the `rank`-th occurrence of a difference: w(o) = (3 rank + 1) / (4 rank) of it.
    fn repeated(self, rank: u32) -> Self;
}

/// What weighing symbols needs of a number.
pub(crate) trait Real: Amount {
    fn times(&self, factor: f64) -> Self;

    /// This divided by `divisor` to the power of `decay`.
    fn decayed(&self, divisor: u64, decay: f64) -> Self;
}

/// The distance of values that differ although their measure cannot see it.
const LEAST_DISTANCE: f64 = f64::EPSILON;

impl Amount for f64 {
    /// Carries each rounding error along, so that equal sums are equal in whatever order.
    fn sum(amounts: impl Iterator<Item = f64>) -> f64 {
        let (sum, lost) = amounts.fold((0.0, 0.0), |(sum, lost), amount| {
            let next = sum + amount;
            let added = next - sum;
            (next, lost + ((sum - (next - added)) + (amount - added)))
        });
        sum + lost
    }

    fn scaled(self, distance: f64) -> f64 {
        self * distance.max(LEAST_DISTANCE)
    }

    fn repeated(self, rank: u32) -> f64 {
        self * (3.0 * f64::from(rank) + 1.0) / (4.0 * f64::from(rank))
    }
}

impl Real for f64 {
    fn times(&self, factor: f64) -> f64 {
        self * factor
    }

    fn decayed(&self, divisor: u64, decay: f64) -> f64 {
        self / if decay == 1.0 { divisor as f64 } else { libm::pow(divisor as f64, decay) }
    }
}

/// Converting through `i64` is one instruction, and rounds the same way.
#[inline]
pub(crate) fn to_float(units: Units) -> f64 {
    #[cold]
    #[inline(never)]
    fn wide(units: Units) -> f64 {
        units as f64
    }
    i64::try_from(units).map_or_else(|_| wide(units), |units| units as f64)
}

/// What the `rank`-th occurrence of a difference saves of its `cost` in units. The most that it can
/// save is a quarter, and it falls short of that by a `rank`-th.
#[inline]
pub(crate) fn saving(cost: i64, rank: u32) -> i64 {
    /// 2⁶⁴ over each of the first ranks, to multiply by where dividing would be slow.
    const INVERSES: [u64; 32] = {
        let (mut inverses, mut rank) = ([0; 32], 1);
        while rank < 32 {
            inverses[rank] = u64::MAX / rank as u64;
            rank += 1;
        }
        inverses
    };
    let inverse =
        INVERSES.get(rank as usize).copied().unwrap_or_else(|| u64::MAX / u64::from(rank));
    let quarter = cost as u64 / 4;
    (quarter - ((u128::from(quarter) * u128::from(inverse) + (1 << 63)) >> 64) as u64) as i64
}

/// Takes shares of one cost in units. Adding a power of two leaves the share, rounded, in the
/// float's low bits; unlike a cast, that vectorises.
#[derive(Clone, Copy)]
pub(crate) struct Scaler {
    cost: f64,
    power: f64,
    shift: u32,
}

impl Scaler {
    #[inline(always)]
    pub fn new(cost: i64) -> Scaler {
        let shift = (i64::BITS - cost.leading_zeros()).saturating_sub(52);
        Scaler { cost: cost as f64, power: (1u64 << (52 + shift)) as f64, shift }
    }

    #[inline(always)]
    pub fn cost(self, distance: f64) -> i64 {
        let rounded = (self.power + self.cost * distance).to_bits() - self.power.to_bits();
        ((rounded << self.shift) as i64).max(1)
    }
}

impl Amount for Units {
    #[inline]
    fn sum(amounts: impl Iterator<Item = Units>) -> Units {
        amounts.sum()
    }

    #[inline]
    fn scaled(self, distance: f64) -> Units {
        Scaler::new(self as i64).cost(distance).into()
    }

    fn repeated(self, rank: u32) -> Units {
        self - Units::from(saving(self.min(i64::MAX.into()) as i64, rank))
    }
}

// The library's own operators reduce by the binary method after every step, which takes quadratic
// time on the contexts of long lists. Those nearly divide each other, which suits Euclid's method.
impl Amount for Fraction {
    fn sum(amounts: impl Iterator<Item = Fraction>) -> Fraction {
        amounts.fold(Fraction::zero(), |sum, amount| {
            let shared = euclid(sum.denom().clone(), amount.denom().clone());
            let (scale_sum, scale_amount) = (amount.denom() / &shared, sum.denom() / &shared);
            let numerator = sum.numer() * &scale_sum + amount.numer() * scale_amount;
            Fraction::new_raw(numerator, sum.denom() * scale_sum)
        })
    }

    fn scaled(self, distance: f64) -> Fraction {
        self.times(distance.max(LEAST_DISTANCE))
    }

    fn repeated(self, rank: u32) -> Fraction {
        let rank = u64::from(rank);
        Fraction::new_raw(self.numer() * (3 * rank + 1), self.denom() * (4 * rank))
    }
}

impl Real for Fraction {
    fn times(&self, factor: f64) -> Fraction {
        if factor == 1.0 {
            return self.clone();
        }
        let factor = simplest(factor);
        Fraction::new_raw(self.numer() * factor.numer(), self.denom() * factor.denom())
    }

    fn decayed(&self, divisor: u64, decay: f64) -> Fraction {
        let divisor = BigInt::from(divisor).pow(decay as u32);
        Fraction::new_raw(self.numer().clone(), self.denom() * divisor)
    }
}

fn euclid(mut first: BigInt, mut second: BigInt) -> BigInt {
    while !second.is_zero() {
        let remainder = &first % &second;
        (first, second) = (second, remainder);
    }
    first
}

/// The first convergent of `number` that rounds back to it, so that 0.1 is 1/10.
fn simplest(number: f64) -> Fraction {
    let (mut above, mut below) = Fraction::from_float(number).unwrap_or_default().into_raw();
    let mut previous = (BigInt::zero(), BigInt::one());
    let mut current = (BigInt::one(), BigInt::zero());
    loop {
        let (whole, remainder) = (&above / &below, &above % &below);
        let next = (&whole * &current.0 + previous.0, &whole * &current.1 + previous.1);
        let convergent = Fraction::new_raw(next.0.clone(), next.1.clone());
        if remainder.is_zero() || convergent.to_f64() == Some(number) {
            return convergent;
        }
        (previous, current, above, below) = (current, next, below, remainder);
    }
}
