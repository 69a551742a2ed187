//! Long work without the GIL, which Ctrl-C stops.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::invalid;
use crate::keywords::Keywords;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Says whether the caller still wants the result.
pub type KeepGoing<'a> = &'a (dyn Fn() -> bool + Sync);

/// How many threads to use; 0 is one a core.
#[derive(Clone, Copy)]
pub struct Workers(usize);

impl Workers {
    pub fn take(keywords: &mut Keywords) -> PyResult<Self> {
        match keywords.get::<i64>("workers")? {
            None | Some(-1) => Ok(Self(0)),
            Some(count @ 1..=1024) => Ok(Self(count as usize)),
            Some(_) => Err(invalid("workers: use a number from 1 to 1024, or -1 for all cores")),
        }
    }

    /// Runs `work` on these threads, while the calling one, which alone hears signals, listens.
    pub fn run<T: Send>(
        self,
        py: Python,
        work: impl FnOnce(KeepGoing) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        py.detach(|| {
            // A pool for each call, because a lasting one would hang in a forked process.
            let pool = rayon::ThreadPoolBuilder::new().num_threads(self.0).build();
            let pool = pool.map_err(|error| PyOSError::new_err(error.to_string()))?;
            let (wanted, (sender, receiver)) = (&AtomicBool::new(true), channel());
            pool.in_place_scope(|scope| {
                scope.spawn(move |_| drop(sender.send(work(&|| wanted.load(Relaxed)))));
                loop {
                    match receiver.recv_timeout(SIGNAL_INTERVAL) {
                        Ok(result) => return result,
                        Err(RecvTimeoutError::Timeout) => {
                            Python::attach(|py| py.check_signals())
                                .inspect_err(|_| wanted.store(false, Relaxed))?
                        }
                        Err(RecvTimeoutError::Disconnected) => return Err(invalid("no result")),
                    }
                }
            })
        })
    }
}
