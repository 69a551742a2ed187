//! Long work on other threads, while the calling one, which alone hears signals, listens.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{mem, process};

use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use termdist_analysis::Progress;

use crate::errors::invalid;

/// How often signals are checked, and how long cancelled work is given to end.
const INTERVAL: Duration = Duration::from_millis(50);

thread_local! {
    /// The threads of this thread's last call, which would take long to start beside a small query.
    static IDLE: Cell<Option<Pool>> = const { Cell::new(None) };
}

struct Pool {
    threads: ThreadPool,
    workers: Workers,
    process: u32,
}

/// How many threads to use; 0 is one a core.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Workers(usize);

impl Workers {
    pub fn new(given: &Bound<PyAny>) -> PyResult<Self> {
        match given.extract::<i64>()? {
            -1 => Ok(Self(0)),
            count @ 1..=1024 => Ok(Self(count as usize)),
            _ => Err(invalid("use a number from 1 to 1024, or -1 for all cores")),
        }
    }

    /// Runs `work` without the GIL. Ctrl-C cancels it, and returns at once even from a step that
    /// never asks its `Progress`: `work` owns its data, so it can be left to end by itself.
    pub fn run<T: Send + 'static>(
        self,
        py: Python,
        work: impl FnOnce(Progress) -> T + Send + 'static,
    ) -> PyResult<T> {
        let (pool, is_wanted) = (self.pool()?, Arc::new(AtomicBool::new(true)));
        let (keep_going, (sender, receiver)) = (Arc::clone(&is_wanted), channel());
        pool.threads.spawn(move || drop(sender.send(work(&|_, _| keep_going.load(Relaxed)))));
        let result = py.detach(move || {
            loop {
                match receiver.recv_timeout(INTERVAL) {
                    Ok(result) => return Ok(result),
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(PyRuntimeError::new_err("termdist failed; please report this"));
                    }
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals()).inspect_err(|_| {
                            is_wanted.store(false, Relaxed);
                            drop(receiver.recv_timeout(INTERVAL));
                        })?;
                    }
                }
            }
        })?;
        IDLE.set(Some(pool));
        Ok(result)
    }

    fn pool(self) -> PyResult<Pool> {
        match IDLE.take() {
            // A forked process has none of its parent's threads, and cannot even end them.
            Some(pool) if pool.process != process::id() => mem::forget(pool),
            Some(pool) if pool.workers == self => return Ok(pool),
            _ => {}
        }
        // Without a handler, a panic would abort the interpreter.
        let threads = ThreadPoolBuilder::new().num_threads(self.0).panic_handler(drop).build();
        let threads = threads.map_err(|error| PyOSError::new_err(error.to_string()))?;
        Ok(Pool { threads, workers: self, process: process::id() })
    }
}
