//! The HMM alignment model, by forward-backward over sparse links. Each step of one sequence links
//! to one place of another, or to none, and neighbouring steps tend to link to neighbouring places.
//!
//! It serves for the words of two sentences and for the sentences of two texts.

/// How many steps a link is remembered for.
const MEMORY: usize = 4;
/// Jumps of `-BACK..JUMPS - BACK` places count as near.
const BACK: isize = 3;
const JUMPS: usize = 10;
/// Totals are divided by this whenever they pass it.
const SCALE: f64 = 1e60;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub step: u32,
    pub place: u32,
    /// The odds of this link against none, if order meant nothing.
    pub odds: f32,
    /// One over the chance of this place, if order meant nothing.
    pub rarity: f32,
}

/// Where the next link goes, given the number of steps since the last one.
#[derive(Clone, Debug)]
pub(crate) struct Jumps {
    near: [[f32; JUMPS]; MEMORY],
    /// The chance of going anywhere instead.
    far: [f32; MEMORY],
}

/// Counts jumps to estimate [`Jumps`] from.
pub(crate) struct JumpCounts {
    near: [[f32; JUMPS]; MEMORY],
    all: [f32; MEMORY],
}

impl JumpCounts {
    /// Starts from `strength` imagined jumps, of which `in_order` keep to the diagonal.
    pub fn new(strength: f32, in_order: f32) -> Self {
        let mut near = [[0.0; JUMPS]; MEMORY];
        for (gap, row) in near.iter_mut().enumerate() {
            let straight = gap + 1 + BACK as usize;
            for (offset, share) in [0.1, 0.8, 0.1].into_iter().enumerate() {
                row[straight + offset - 1] = strength * in_order * share;
            }
        }
        JumpCounts { near, all: [strength; MEMORY] }
    }

    /// Counts the jumps between `(step, place)` links that are sorted by step.
    pub fn add(&mut self, links: &[(u32, u32)], places: usize) {
        for [(step, place), (next_step, next_place)] in links.array_windows() {
            let gap = (next_step - step) as usize;
            if (1..=MEMORY).contains(&gap) {
                self.all[gap - 1] += 1.0;
                // Some of the near jumps could have gone anywhere.
                self.near[gap - 1].iter_mut().for_each(|count| *count -= 0.5 / places as f32);
                if let Some(count) = self.near[gap - 1].get_mut(jump(*place, *next_place)) {
                    *count += 1.0;
                }
            }
        }
    }

    pub fn estimate(&self) -> Jumps {
        let near: [[f32; JUMPS]; MEMORY] =
            std::array::from_fn(|gap| self.near[gap].map(|count| count.max(0.0) / self.all[gap]));
        Jumps { near, far: near.map(|row| 1.0 - row.iter().sum::<f32>()) }
    }
}

/// The index of a jump, which is out of range for a far one.
fn jump(from: u32, to: u32) -> usize {
    (to as isize - from as isize + BACK) as usize
}

/// `value * SCALE ^ scales`
#[derive(Clone, Copy)]
struct Scaled {
    value: f64,
    scales: i32,
}

impl Jumps {
    /// The chance of a near jump from one `(step, place)` to a later one.
    pub fn near(&self, from: (u32, u32), to: (u32, u32)) -> f32 {
        let row = self.near.get(to.0.wrapping_sub(from.0).wrapping_sub(1) as usize);
        row.and_then(|row| row.get(jump(from.1, to.1))).copied().unwrap_or(0.0)
    }

    /// The log of the odds of all ways to link, against linking nothing. Links are sorted by step.
    pub fn log_odds(&self, links: &[Link], scratch: &mut Vec<f64>) -> f32 {
        let total = self.pass::<false>(links, scratch, |_, _| {});
        (libm::log(total.value) + f64::from(total.scales) * libm::log(SCALE)) as f32
    }

    /// The probability of each link.
    pub fn posteriors(&self, links: &[Link]) -> Vec<f64> {
        let mut before = Vec::with_capacity(links.len());
        let scratch = &mut Vec::new();
        let total = self.pass::<false>(links, scratch, |_, context| before.push(context));
        let mut posteriors = vec![0.0; links.len()];
        self.pass::<true>(links, scratch, |i, after| {
            let scale = SCALE.powi(before[i].scales + after.scales - total.scales);
            let odds = before[i].value * f64::from(links[i].odds) * after.value;
            posteriors[i] = odds / total.value * scale;
        });
        posteriors
    }

    /// Sums over all ways to link, and tells `visit` the sum of those that lead up to each link.
    fn pass<const BACKWARD: bool>(
        &self,
        links: &[Link],
        ending_at: &mut Vec<f64>,
        mut visit: impl FnMut(usize, Scaled),
    ) -> Scaled {
        let index = |n: usize| if BACKWARD { links.len() - 1 - n } else { n };
        let mut total = Scaled { value: 1.0, scales: 0 };
        // The ways whose last link is forgotten.
        let mut forgotten = 1.0;
        let (mut oldest, mut start) = (0, 0);
        ending_at.clear();
        while start < links.len() {
            let step = links[index(start)].step;
            let gap = |n: usize| links[index(n)].step.abs_diff(step) as usize;
            while gap(oldest) > MEMORY {
                forgotten += ending_at[oldest];
                oldest += 1;
            }
            let far: f64 =
                (oldest..start).map(|n| ending_at[n] * f64::from(self.far[gap(n) - 1])).sum();
            let mut end = start;
            while end < links.len() && gap(end) == 0 {
                let link = &links[index(end)];
                let mut value = forgotten + far;
                for n in oldest..start {
                    let other = &links[index(n)];
                    let (earlier, later) = if BACKWARD { (link, other) } else { (other, link) };
                    if let Some(near) = self.near[gap(n) - 1].get(jump(earlier.place, later.place))
                    {
                        value += ending_at[n] * f64::from(near * later.rarity);
                    }
                }
                visit(index(end), Scaled { value, scales: total.scales });
                ending_at.push(value * f64::from(link.odds));
                total.value += ending_at[end];
                end += 1;
            }
            start = end;
            if total.value > SCALE {
                ending_at[oldest..].iter_mut().for_each(|value| *value /= SCALE);
                forgotten /= SCALE;
                total = Scaled { value: total.value / SCALE, scales: total.scales + 1 };
            }
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The odds of one way to link, straight from the definition.
    fn odds(jumps: &Jumps, chosen: &[Link]) -> f64 {
        let follow = |[a, b]: &[Link; 2]| match (b.step - a.step) as usize {
            0 => 0.0,
            gap if gap > MEMORY => 1.0,
            gap => jumps.far[gap - 1] + jumps.near((a.step, a.place), (b.step, b.place)) * b.rarity,
        };
        let factors = chosen.iter().map(|link| link.odds).chain(chosen.array_windows().map(follow));
        factors.map(f64::from).product()
    }

    #[test]
    fn the_passes_equal_a_sum_over_all_ways_to_link() {
        let mut rng = fastrand::Rng::with_seed(1);
        let jumps = JumpCounts::new(1.0, 0.6).estimate();
        // The large odds make the totals pass their scale.
        for size in [1.0, 1e20].repeat(50) {
            let link = |_| Link {
                step: rng.u32(..12),
                place: rng.u32(..9),
                odds: size * rng.f32(),
                rarity: 9.0 * rng.f32(),
            };
            let mut links: Vec<Link> = (0..9).map(link).collect();
            links.sort_by_key(|link| link.step);
            let way = |set: u32| {
                let chosen = (0..9).filter(|i| set >> i & 1 == 1).map(|i| links[i]);
                odds(&jumps, &chosen.collect::<Vec<_>>())
            };
            let total: f64 = (0..1 << 9).map(way).sum();
            assert!((f64::from(jumps.log_odds(&links, &mut Vec::new())) - total.ln()).abs() < 1e-3);
            for (i, posterior) in jumps.posteriors(&links).into_iter().enumerate() {
                let with: f64 = (0..1 << 9).filter(|set| set >> i & 1 == 1).map(way).sum();
                assert!((posterior - with / total).abs() < 1e-5);
            }
        }
    }
}
