//! Polling for stops from a tight loop.

use std::time::{Duration, Instant};

use super::{Control, Stop};

impl Control<'_> {
    pub fn pacer(&self) -> Pacer<'_> {
        Pacer { control: self, left: 16, stride: 16, polled_at: Instant::now() }
    }
}

/// Polls a [`Control`] from a tight loop, as often as that loop's steps turn out to need.
pub(crate) struct Pacer<'a> {
    control: &'a Control<'a>,
    left: u32,
    stride: u32,
    polled_at: Instant,
}

impl Pacer<'_> {
    const INTERVAL: Duration = Duration::from_micros(100);
    /// Steps may suddenly become slow, so even the quickest are polled this often.
    const LONGEST_STRIDE: u32 = 2048;

    /// Counts one step of work.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Stop> {
        self.left -= 1;
        if self.left == 0 { self.poll() } else { Ok(()) }
    }

    /// How many steps to take before [`poll`](Self::poll), for loops that do their own counting.
    pub fn stride(&self) -> u32 {
        self.stride
    }

    pub fn polled_at(&self) -> Instant {
        self.polled_at
    }

    #[cold]
    pub fn poll(&mut self) -> Result<(), Stop> {
        self.poll_at(Instant::now())
    }

    fn poll_at(&mut self, now: Instant) -> Result<(), Stop> {
        self.stride = match now - self.polled_at {
            taken if taken < Self::INTERVAL => Self::LONGEST_STRIDE.min(2 * self.stride),
            taken if taken < 16 * Self::INTERVAL => self.stride,
            _ => self.stride.div_ceil(8),
        };
        (self.left, self.polled_at) = (self.stride, now);
        self.control.check_at(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Search;

    #[test]
    fn a_stop_is_seen_at_the_end_of_the_stride() {
        let search = Search::new().time_limit(Duration::ZERO);
        let control = search.begin().unwrap();
        let mut pacer = control.pacer();
        assert_eq!((1..100).find(|_| pacer.tick().is_err()), Some(16));
    }

    #[test]
    fn the_stride_follows_the_cost_of_a_step() {
        let search = Search::new();
        let control = search.begin().unwrap();
        let mut pacer = control.pacer();
        let strides = [1, 1, 1, 1, 1, 1, 1, 1, 5000, 1000, 5000, 5000, 5000, 5000].map(|micros| {
            pacer.poll_at(pacer.polled_at() + Duration::from_micros(micros)).unwrap();
            pacer.stride()
        });
        assert_eq!(strides, [32, 64, 128, 256, 512, 1024, 2048, 2048, 256, 256, 32, 4, 1, 1]);
    }
}
