//! Ctrl-C and SIGTERM. They stop a search, and at any other time end the program at once.

use std::{
    sync::{
        Arc, LazyLock, Once,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

/// How long a stopped search may take to report, should nobody be reading its output.
const GRACE: Duration = Duration::from_secs(3);

#[derive(Default)]
struct Flags {
    at_once: Arc<AtomicBool>,
    stop: Arc<AtomicBool>,
    status: Arc<AtomicUsize>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let flags = Flags::default();
    flags.at_once.store(true, SeqCst);
    for signal in [SIGINT, SIGTERM] {
        let status = 128 + signal;
        // If a handler cannot be set, the signal still ends the program, as it does by default.
        let _ = flag::register_conditional_shutdown(signal, status, Arc::clone(&flags.at_once));
        let _ = flag::register_usize(signal, Arc::clone(&flags.status), status as usize);
        let _ = flag::register(signal, Arc::clone(&flags.stop));
    }
    // Unhandled, `ulimit -f` kills the program. Handled, it fails a write as a full disk does.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    flags
});

/// The flag that a signal raises.
pub fn listen() -> Arc<AtomicBool> {
    Arc::clone(&FLAGS.stop)
}

/// While `search` runs, a signal stops it and lets it report what it knows.
pub fn deferred<T>(search: impl FnOnce() -> T) -> T {
    FLAGS.at_once.store(false, SeqCst);
    let found = search();
    FLAGS.at_once.store(!FLAGS.stop.load(SeqCst), SeqCst);
    found
}

/// Ends the program if it outlives a signal for long. For output that may block on a full pipe.
pub fn enforce() {
    static WATCHING: Once = Once::new();
    let watch = || {
        while !FLAGS.stop.load(SeqCst) {
            thread::sleep(GRACE / 10);
        }
        thread::sleep(GRACE);
        signal_hook::low_level::exit(status().into());
    };
    WATCHING.call_once(|| drop(thread::Builder::new().spawn(watch)));
}

/// The exit status for the signal that came.
pub fn status() -> u8 {
    FLAGS.status.load(SeqCst) as u8
}
