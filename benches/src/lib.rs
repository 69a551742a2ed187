//! Benchmarks beside peers, and evaluations on real data.
