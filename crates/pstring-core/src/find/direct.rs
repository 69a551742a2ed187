//! Occurrences under the edit distance when the rules leave no schema to choose: one bit-parallel
//! scan gives every end, and only those that are reported are traced back to their start.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::Haystack;
use super::draft::Draft;
use super::grow::{Hit, Hits};
use super::variants::is_variant;
use super::waves::Waves;
use crate::kernel::Scanner;
use crate::{Builtin, Cancelled, Progress};

const SHORTEST_STRETCH: usize = 1 << 18;
/// Of so many equally close ends in a row, the one that best keeps the pattern's length counts.
const RIVALS: usize = 8;

/// The occurrences to report, or `None` if this way does not apply.
pub(super) fn hits(
    haystack: &Haystack,
    max_errors: usize,
    progress: Progress,
) -> Result<Option<Hits>, Cancelled> {
    let Haystack { metric, pattern, text, limits, held, .. } = haystack;
    let applies = *metric == Builtin::Edit && limits.leaves_no_choice();
    let Some(scanner) = applies.then(|| Scanner::new(pattern, held, limits.sizes[1])).flatten()
    else {
        return Ok(None);
    };
    let longest = pattern.len() + max_errors;
    let starts: Vec<_> = (0..text.len()).step_by(SHORTEST_STRETCH.max(64 * longest)).collect();
    let (done, total) = (AtomicU64::new(0), starts.len() as u64);
    let scan = |(index, &start): (usize, &usize)| {
        Cancelled::check(progress, done.fetch_add(1, Ordering::Relaxed), total)?;
        let from = start.saturating_sub(longest);
        let past = starts.get(index + 1).copied().unwrap_or(text.len());
        let ends = scanner.ends(&text[from..past], max_errors).into_iter();
        Ok(Vec::from_iter(
            ends.map(|(end, distance)| (distance, from + end)).filter(|it| it.1 > start),
        ))
    };
    let mut ends = starts.par_iter().enumerate().map(scan).collect::<Result<Vec<_>, _>>()?.concat();
    ends.sort_unstable();

    let (mut kept, mut waves) = (Hits::new(), Waves::new(Builtin::Edit));
    let schema = Draft::new(limits, held).snapshot();
    for (index, &(distance, end)) in ends.iter().enumerate() {
        if distance == 0 {
            kept.insert(end, Hit { start: end - pattern.len(), distance, schema: schema.clone() });
        } else if !is_variant(&kept, end, pattern.len()) {
            Cancelled::check(progress, total, total)?;
            let reach = RIVALS.min(pattern.len() / 2);
            let rivals =
                ends[index..].iter().take_while(|it| it.0 == distance && it.1 <= end + reach);
            let spans = rivals.filter(|it| !is_variant(&kept, it.1, pattern.len()));
            let spans = spans.map(|&(_, end)| start_of(haystack, end, &mut waves)..end);
            let best = spans.min_by_key(|span| span.len().abs_diff(pattern.len()));
            let hit = |start| Hit { start, distance, schema: schema.clone() };
            kept.extend(best.map(|span| (span.end, hit(span.start))));
        }
    }
    Ok(Some(kept))
}

/// Where the closest substring that has this end starts.
fn start_of(haystack: &Haystack, end: usize, waves: &mut Waves) -> usize {
    let Haystack { pattern, text, held, .. } = haystack;
    let matches =
        |i: usize, j: usize| held.contains(pattern[pattern.len() - 1 - i], text[end - 1 - j]);
    waves.reset(pattern.len(), end);
    while !waves.advance(&mut 0, matches) {}
    let shift = waves.arrivals().next().map_or(0, |arrival| arrival.shift);
    end - pattern.len().wrapping_add_signed(shift)
}
