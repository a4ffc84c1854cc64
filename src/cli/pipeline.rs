//! Runs work on several threads and delivers it in order, in bounded memory.
//!
//! Every worker does the same: take the next task, work on it, hand in the result. Whoever hands in
//! the result that is due delivers it, and those behind it. The calling thread works alone at first,
//! so a short run starts no thread. After that it only waits, which lets it return from a failure
//! even while a worker waits for input.

use super::args::Threads;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A task time that keeps output flowing and threads evenly busy.
pub const TASK_TIME: Duration = Duration::from_millis(5);
/// How long one thread works alone.
const SOLO_TIME: Duration = Duration::from_micros(500);
/// The most items of all threads' tasks together, whatever their number.
const MOST_IN_FLIGHT: usize = 65_536;

pub struct Pipeline {
    pub threads: Threads,
    /// The most items in one task.
    pub most: usize,
    /// Tasks grow until they take about this long.
    pub task_time: Duration,
}

type Take<Task> = dyn FnMut(&mut Task, usize) -> bool + Send;
type Work<Task, Done> = dyn Fn(&Task, &mut Done) + Send + Sync;
type Deliver<Sink, Done> = dyn Fn(&mut Sink, &mut Done) -> anyhow::Result<()> + Send + Sync;

/// What the workers share.
struct Run<Task, Done, Sink> {
    most: usize,
    task_time: Duration,
    /// The number of the next task, and where it comes from.
    source: Mutex<(u64, Box<Take<Task>>)>,
    work: Box<Work<Task, Done>>,
    deliver: Box<Deliver<Sink, Done>>,
    state: Mutex<State<Done, Sink>>,
    has_room: Condvar,
    has_ended: Condvar,
}

struct State<Done, Sink> {
    /// Absent while a worker delivers to it.
    sink: Option<Sink>,
    /// The number of the result that is due, and the results that wait for their turn.
    due: u64,
    ready: BTreeMap<u64, Done>,
    /// Delivered results, kept for their buffers.
    spare: Vec<Done>,
    /// How many items the next task gets.
    items: usize,
    workers: usize,
    has_stopped: bool,
    failure: Option<std::thread::Result<anyhow::Error>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pipeline {
    /// `take` fills a task with up to some number of items and says whether there was any. `work`
    /// turns it into a result. `deliver` hands that to `sink`, and must leave it ready for reuse.
    /// A panic in any of them goes on in the caller.
    pub fn run<Task: Default + 'static, Done: Default + Send + 'static, Sink: Send + 'static>(
        &self,
        take: impl FnMut(&mut Task, usize) -> bool + Send + 'static,
        work: impl Fn(&Task, &mut Done) + Send + Sync + 'static,
        sink: Sink,
        deliver: impl Fn(&mut Sink, &mut Done) -> anyhow::Result<()> + Send + Sync + 'static,
    ) -> anyhow::Result<Sink> {
        let run = Arc::new(Run {
            most: self.most,
            task_time: self.task_time,
            source: Mutex::new((0, Box::new(take))),
            work: Box::new(work),
            deliver: Box::new(deliver),
            state: Mutex::new(State {
                sink: Some(sink),
                due: 0,
                ready: BTreeMap::new(),
                spare: Vec::new(),
                items: 1,
                workers: 0,
                has_stopped: false,
                failure: None,
            }),
            has_room: Condvar::new(),
            has_ended: Condvar::new(),
        });
        let (start, mut task, mut has_tried_threads) = (Instant::now(), Task::default(), false);
        while run.step(&mut task) {
            if !has_tried_threads && start.elapsed() > SOLO_TIME {
                has_tried_threads = true;
                if self.start_workers(&run) {
                    break;
                }
            }
        }
        let is_running = |state: &mut State<Done, Sink>| state.workers > 0 && !state.has_stopped;
        let mut state =
            run.has_ended.wait_while(lock(&run.state), is_running).unwrap_or_else(PoisonError::into_inner);
        let sink = state.sink.take();
        match state.failure.take() {
            None => Ok(sink.expect("no worker is left to hold the sink")),
            Some(Ok(error)) => Err(error),
            Some(Err(panic)) => resume_unwind(panic),
        }
    }

    /// Says whether any started. If the system refuses a thread, the others do its share.
    fn start_workers<Task: Default + 'static, Done: Default + Send + 'static, Sink: Send + 'static>(
        &self,
        run: &Arc<Run<Task, Done, Sink>>,
    ) -> bool {
        let threads = self.threads.count().get();
        let mut state = lock(&run.state);
        for _ in (0..threads).filter(|_| threads > 1) {
            let run = Arc::clone(run);
            let started = std::thread::Builder::new().spawn(move || run.work_to_end());
            state.workers += usize::from(started.is_ok());
        }
        state.workers > 0
    }
}

impl<Task: Default, Done: Default, Sink> Run<Task, Done, Sink> {
    fn work_to_end(&self) {
        let mut task = Task::default();
        let outcome = catch_unwind(AssertUnwindSafe(|| while self.step(&mut task) {}));
        let mut state = lock(&self.state);
        state.workers -= 1;
        if let Err(panic) = outcome {
            self.stop(&mut state, Err(panic));
        }
        self.has_ended.notify_all();
    }

    fn stop(&self, state: &mut State<Done, Sink>, failure: std::thread::Result<anyhow::Error>) {
        state.has_stopped = true;
        state.failure.get_or_insert(failure);
        self.has_room.notify_all();
        self.has_ended.notify_all();
    }

    /// Does one task, and says whether to go on.
    fn step(&self, task: &mut Task) -> bool {
        let is_full = |state: &mut State<Done, Sink>| state.ready.len() > state.workers && !state.has_stopped;
        let mut state =
            self.has_room.wait_while(lock(&self.state), is_full).unwrap_or_else(PoisonError::into_inner);
        if state.has_stopped {
            return false;
        }
        let (mut done, items) = (state.spare.pop().unwrap_or_default(), state.items);
        drop(state);
        let Some(number) = self.take(task, items) else { return false };

        let start = Instant::now();
        (self.work)(task, &mut done);
        let fitting = items as u128 * self.task_time.as_nanos() / start.elapsed().as_nanos().max(1);

        let mut state = lock(&self.state);
        let most = self.most.min(MOST_IN_FLIGHT / state.workers.max(1)).min(items * 4);
        state.items = fitting.min(most as u128).max(1) as usize;
        state.ready.insert(number, done);
        self.deliver_due(state);
        true
    }

    fn take(&self, task: &mut Task, items: usize) -> Option<u64> {
        let (next, take) = &mut *lock(&self.source);
        take(task, items).then(|| std::mem::replace(next, *next + 1))
    }

    fn deliver_due<'a>(&'a self, mut state: MutexGuard<'a, State<Done, Sink>>) {
        while !state.has_stopped
            && let due = state.due
            && let Some(mut done) = state.ready.remove(&due)
            && let Some(mut sink) = state.sink.take()
        {
            drop(state);
            let outcome = (self.deliver)(&mut sink, &mut done);
            state = lock(&self.state);
            state.sink = Some(sink);
            state.spare.push(done);
            state.due += 1;
            self.has_room.notify_all();
            if let Err(error) = outcome {
                self.stop(&mut state, Ok(error));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::num::NonZeroUsize;
    use std::sync::mpsc::channel;

    /// Doubles the numbers below 300 on four threads, and gives up after a while. With `stays_open`,
    /// the input then waits for ever.
    fn run(
        stays_open: bool,
        work: fn(u64),
        deliver: fn(u64) -> anyhow::Result<()>,
    ) -> std::thread::Result<anyhow::Result<Vec<u64>>> {
        let mut numbers = 0..300;
        let take = move |task: &mut u64, _| {
            while stays_open && numbers.is_empty() {
                std::thread::park();
            }
            numbers.next().map(|number| *task = number).is_some()
        };
        let double = move |&task: &u64, done: &mut u64| {
            std::thread::sleep(Duration::from_micros(task % 7 * 100));
            work(task);
            *done = task * 2;
        };
        let collect = move |all: &mut Vec<u64>, done: &mut u64| deliver(*done).map(|()| all.push(*done));
        let pipeline =
            Pipeline { threads: Threads { threads: NonZeroUsize::new(4) }, most: 1, task_time: TASK_TIME };
        let (sender, outcome) = channel();
        std::thread::spawn(move || {
            sender
                .send(catch_unwind(AssertUnwindSafe(|| pipeline.run(take, double, Vec::new(), collect))))
                .is_ok()
        });
        outcome.recv_timeout(Duration::from_secs(30)).expect("the pipeline hangs")
    }

    #[test]
    fn results_arrive_in_order() {
        assert!(run(false, drop, |_| Ok(())).unwrap().unwrap().into_iter().eq((0..600).step_by(2)));
    }

    #[test]
    fn a_failure_ends_the_run_while_a_worker_waits_for_input() {
        let deliver = |done| if done == 598 { anyhow::bail!("full") } else { Ok(()) };
        assert_eq!(run(true, drop, deliver).unwrap().unwrap_err().to_string(), "full");
    }

    #[test]
    fn a_panic_in_a_worker_reaches_the_caller() {
        let panic = run(false, |task| assert!(task != 100, "unlucky"), |_| Ok(())).unwrap_err();
        assert_eq!(panic.downcast_ref(), Some(&"unlucky"));
    }
}
