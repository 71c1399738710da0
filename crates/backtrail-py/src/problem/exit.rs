//! Keeping a daemon thread's search out of Python's way at exit.
//!
//! Python ends such a thread by unwinding it, which would release objects without the GIL. So
//! just before, each is brought to rest between two calls of the user's code.

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread::{self, ThreadId},
    time::{Duration, Instant},
};

use pyo3::prelude::*;

/// The thread that is ending the interpreter.
static EXITING: OnceLock<ThreadId> = OnceLock::new();
/// How many calls of users' code are under way.
static CALLS: AtomicUsize = AtomicUsize::new(0);

fn rest() {
    while !thread::panicking() {
        thread::park();
    }
}

/// Runs a user's code, unless another thread is ending the interpreter.
pub fn guarded<T>(py: Python, code: impl FnOnce() -> T) -> T {
    /// A call that outlasts the wait is unwound after all, and that must not reach the engine.
    struct Halt;
    impl Drop for Halt {
        fn drop(&mut self) {
            rest();
        }
    }
    if EXITING.get().is_some_and(|&exiting| exiting != thread::current().id()) {
        py.detach(rest);
    }
    CALLS.fetch_add(1, Relaxed);
    let (halt, outcome) = (Halt, code());
    std::mem::forget(halt);
    CALLS.fetch_sub(1, Relaxed);
    outcome
}

/// For `atexit`: waits up to a second for the calls that are under way.
#[pyfunction]
pub fn before_exit(py: Python) {
    EXITING.get_or_init(|| thread::current().id());
    let began = Instant::now();
    while CALLS.load(Relaxed) > 0 && began.elapsed() < Duration::from_secs(1) {
        py.detach(|| thread::sleep(Duration::from_millis(1)));
    }
}
