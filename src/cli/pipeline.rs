//! Runs work on several threads and delivers it in order, in bounded memory.
//!
//! Every thread does the same: take the next task, work on it, hand in the result. Whoever hands in
//! the result that is due delivers it, and those behind it. No thread is set aside for input or
//! output, so one thread means one, and a short run starts none.

use super::args::Threads;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Tasks grow until they take about this long, which keeps output flowing and threads evenly busy.
const TASK_TIME: Duration = Duration::from_millis(5);
/// How long one thread works alone.
const SOLO_TIME: Duration = Duration::from_micros(500);
/// The most items of all threads' tasks together, whatever their number.
const MOST_IN_FLIGHT: usize = 16_384;

pub struct Pipeline {
    pub threads: Threads,
    /// The most items in one task.
    pub most: usize,
}

/// Results that wait for their turn.
struct Queue<R> {
    /// The number of the result that is due.
    due: u64,
    ready: BTreeMap<u64, R>,
    /// Delivered results, kept for their buffers.
    spare: Vec<R>,
    failure: Option<anyhow::Error>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pipeline {
    /// `take` fills a task with up to some number of items and says whether there was any. `work`
    /// turns it into a result, and `deliver` must leave that result ready for reuse.
    pub fn run<T: Default, R: Default + Send>(
        &self,
        take: impl FnMut(&mut T, usize) -> bool + Send,
        work: impl Fn(&T, &mut R) + Sync,
        deliver: impl FnMut(&mut R) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        let (take, deliver) = (Mutex::new((0, take)), Mutex::new(deliver));
        let queue = Mutex::new(Queue { due: 0, ready: BTreeMap::new(), spare: Vec::new(), failure: None });
        let (has_room, size, threads) = (Condvar::new(), AtomicUsize::new(1), AtomicUsize::new(1));

        // Does one task, and returns whether to go on.
        let step = |task: &mut T| -> bool {
            let is_full = |queue: &mut Queue<R>| queue.ready.len() > threads.load(Relaxed);
            let mut state =
                has_room.wait_while(lock(&queue), is_full).unwrap_or_else(PoisonError::into_inner);
            if state.failure.is_some() {
                return false;
            }
            let mut result = state.spare.pop().unwrap_or_default();
            drop(state);
            let (number, items) = {
                let ((next, take), items) = (&mut *lock(&take), size.load(Relaxed));
                if !take(task, items) {
                    return false;
                }
                (std::mem::replace(next, *next + 1), items)
            };
            let start = Instant::now();
            work(task, &mut result);
            let fitting = items as u128 * TASK_TIME.as_nanos() / start.elapsed().as_nanos().max(1);
            let most = self.most.min(MOST_IN_FLIGHT / threads.load(Relaxed)).min(items * 4).max(1);
            size.store(fitting.clamp(1, most as u128) as usize, Relaxed);

            let mut state = lock(&queue);
            state.ready.insert(number, result);
            while state.failure.is_none()
                && let Some(mut result) = state.take_due()
            {
                drop(state);
                let outcome = lock(&deliver)(&mut result);
                state = lock(&queue);
                (state.due, state.failure) = (state.due + 1, outcome.err());
                state.spare.push(result);
                has_room.notify_all();
            }
            // Another thread may be waiting for input, from which it cannot be called back.
            if let Some(error) = &state.failure
                && threads.load(Relaxed) > 1
            {
                std::process::exit(super::report(error) as i32);
            }
            true
        };
        let work_to_end = |mut task: T| while step(&mut task) {};

        let (start, mut task) = (Instant::now(), T::default());
        while step(&mut task) {
            if start.elapsed() > SOLO_TIME {
                let cores = || std::thread::available_parallelism().ok();
                threads.store(
                    self.threads.threads.or_else(cores).map_or(1, NonZeroUsize::get).min(256),
                    Relaxed,
                );
                std::thread::scope(|scope| {
                    // If the system refuses a thread, the others do its share.
                    (1..threads.load(Relaxed)).for_each(|_| {
                        drop(std::thread::Builder::new().spawn_scoped(scope, || work_to_end(T::default())))
                    });
                    work_to_end(task);
                });
                break;
            }
        }
        lock(&queue).failure.take().map_or(Ok(()), Err)
    }
}

impl<R> Queue<R> {
    fn take_due(&mut self) -> Option<R> {
        self.ready.remove(&self.due)
    }
}
