//! As many different sponges as wanted, each a real one with some values changed.

use std::collections::HashMap;

use fastrand::Rng;
use termdist_core::Value;

pub struct Mutants {
    parents: Vec<Value<'static>>,
    /// Every single value that each key has in any parent.
    pools: HashMap<String, Vec<Value<'static>>>,
    /// The chance that a value changes. An entry, however large, is lost a quarter as often.
    rate: f64,
    rng: Rng,
}

impl Mutants {
    pub fn new(parents: Vec<Value<'static>>, rate: f64, seed: u64) -> Self {
        let mut pools: HashMap<String, Vec<Value>> = HashMap::new();
        let mut pending: Vec<(&str, &Value)> = parents.iter().map(|parent| ("", parent)).collect();
        while let Some((key, value)) = pending.pop() {
            match value {
                Value::Object(entries) => {
                    pending.extend(entries.iter().map(|(key, value)| (&**key, value)))
                }
                Value::Array(items) => pending.extend(items.iter().map(|item| (key, item))),
                _ => pools.entry(key.to_owned()).or_default().push(value.clone()),
            }
        }
        Mutants { parents, pools, rate, rng: Rng::with_seed(seed) }
    }

    fn mutate(&mut self, key: &str, value: &mut Value<'static>) {
        match value {
            Value::Object(entries) => {
                entries.retain(|_| self.rng.f64() >= self.rate / 4.0);
                entries.iter_mut().for_each(|(key, value)| self.mutate(key, value));
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.mutate(key, item)),
            _ if self.rng.f64() < self.rate => {
                let pool = &self.pools[key];
                *value = pool[self.rng.usize(..pool.len())].clone();
            }
            _ => {}
        }
    }
}

impl Iterator for Mutants {
    type Item = Value<'static>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut child = self.rng.choice(&self.parents)?.clone();
        self.mutate("", &mut child);
        Some(child)
    }
}
