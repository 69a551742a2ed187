//! Two made-up languages that share nothing but their numbers.

use fastrand::Rng;

pub struct Language {
    rng: Rng,
    words: Vec<[String; 2]>,
}

impl Language {
    /// The source has Latin letters, and the target Han characters without spaces.
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut word = |letters: std::ops::RangeInclusive<char>, length| {
            (0..length).map(|_| rng.char(letters.clone())).collect()
        };
        let words = (0..300).map(|_| [word('a'..='z', 6), word('一'..='龥', 2)]).collect();
        Language { rng, words }
    }

    /// Sentences and their translations, of which one in four has a number.
    pub fn sentences(&mut self, count: usize) -> (Vec<String>, Vec<String>) {
        (0..count).map(|_| self.sentence()).unzip()
    }

    fn sentence(&mut self) -> (String, String) {
        let rng = &mut self.rng;
        let mut words: Vec<[String; 2]> = (0..rng.usize(5..15))
            .map(|_| self.words[(rng.f64().powi(2) * self.words.len() as f64) as usize].clone())
            .collect();
        if rng.u8(..4) == 0 {
            let number = rng.u32(1000..9999).to_string();
            words.push([number.clone(), number]);
        }
        let side = |side: usize| words.iter().map(|word| &*word[side]).collect::<Vec<_>>();
        (side(0).join(" "), side(1).concat())
    }

    pub fn words(&self) -> impl Iterator<Item = (&str, &str)> {
        self.words.iter().map(|[source, target]| (&**source, &**target))
    }
}
