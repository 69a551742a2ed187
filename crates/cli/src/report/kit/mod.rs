//! What all pages share: the frame, its styles and scripts, and ways to keep their data small.

pub mod budget;
pub mod histogram;
pub mod page;
pub mod pool;
