//! Runs long work on threads, without the GIL and until Ctrl-C.

use ninefold::Limit;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::num::NonZeroUsize;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// How often the calling thread looks for Ctrl-C.
const SIGNAL_CHECKS: Duration = Duration::from_millis(50);

/// What is wrong with the input, for a `ValueError`.
pub type Problem = String;

/// Runs `work`, which must end soon after its limit is reached, beside the calling thread.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    limit: Limit,
    work: impl FnOnce(&Limit) -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        std::thread::scope(|scope| {
            let ((sender, result), limit) = (channel(), &limit);
            let worker =
                std::thread::Builder::new().spawn_scoped(scope, move || sender.send(work(limit)).is_ok())?;
            loop {
                match result.recv_timeout(SIGNAL_CHECKS) {
                    Ok(result) => return Ok(result),
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals()).inspect_err(|_| limit.cancel())?
                    }
                    Err(RecvTimeoutError::Disconnected) => {
                        std::panic::resume_unwind(worker.join().expect_err("only a panic sends nothing"))
                    }
                }
            }
        })
    })
}

/// Whether one job is sure to take only milliseconds, so that it needs no thread of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    Quick,
    Slow,
}

/// Does all `jobs`, each thread with its own `Memory`. Of several problems, the first job's is raised.
pub fn run_all<Job, Memory: Default>(
    py: Python<'_>,
    jobs: impl ExactSizeIterator<Item = Job> + Send,
    threads: Option<NonZeroUsize>,
    pace: Pace,
    work: impl Fn(&mut Memory, Job, &Limit) -> Result<(), Problem> + Sync,
) -> PyResult<()> {
    let count = jobs.len();
    let (jobs, problems) = (Mutex::new(jobs.enumerate()), Mutex::new(Vec::new()));
    let work_to_end = |limit: &Limit| {
        let mut memory = Memory::default();
        let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        while let Some((index, job)) = next().filter(|_| !limit.is_reached()) {
            if let Err(problem) = work(&mut memory, job, limit) {
                problems.lock().unwrap_or_else(PoisonError::into_inner).push((index, problem));
                // Every earlier job has been taken, and will be seen through.
                while next().is_some() {}
            }
        }
    };
    if count <= 1 && pace == Pace::Quick {
        py.detach(|| work_to_end(&Limit::none()));
    } else {
        let threads =
            threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        interruptible(py, Limit::none(), |limit| {
            std::thread::scope(|scope| {
                for _ in 1..threads.min(count) {
                    // If the system refuses a thread, the others do its share.
                    let _ = std::thread::Builder::new().spawn_scoped(scope, || work_to_end(limit));
                }
                work_to_end(limit);
            })
        })?;
    }
    let first = problems.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().min();
    first.map_or(Ok(()), |(_, problem)| Err(PyValueError::new_err(problem)))
}
