//! Damages files a little, as a fuzzer would.

/// `rounds` seeded mutations of each sample, with letters from `inserted`.
pub fn mutations(samples: &[&str], inserted: &str, rounds: usize) -> Vec<String> {
    let mut rng = fastrand::Rng::with_seed(1);
    let inserted: Vec<char> = inserted.chars().collect();
    let mutate = |text: &str| {
        let mut letters: Vec<char> = text.chars().collect();
        for _ in 0..rng.usize(1..5) {
            let at = rng.usize(..letters.len() - 1);
            letters.splice(
                at..at + rng.usize(..3),
                rng.bool().then(|| inserted[rng.usize(..inserted.len())]),
            );
        }
        String::from_iter(letters)
    };
    samples.repeat(rounds).into_iter().map(mutate).collect()
}
