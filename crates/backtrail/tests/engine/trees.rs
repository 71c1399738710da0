//! Problems to search, and ways to ask them.

use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use backtrail::{Error, Fingerprint, Listed, Listing, Optimize, Optimum, Problem, Search, Stop};

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    SolvedRoot,
    DeadRoot,
    NoSolution,
    Chain(usize),
    /// Solutions at every depth, the shallowest far above any split.
    Bushy(u64),
    Wide,
    /// All the work hangs from one long spine.
    Caterpillar,
}

pub const SHAPES: [Shape; 9] = [
    Shape::SolvedRoot,
    Shape::DeadRoot,
    Shape::NoSolution,
    Shape::Chain(3000),
    Shape::Bushy(1),
    Shape::Bushy(2),
    Shape::Bushy(3),
    Shape::Wide,
    Shape::Caterpillar,
];

/// A state is the hash of each node on the path. It raises `flag` after `fuse` choices.
pub struct Tree {
    pub shape: Shape,
    fuse: AtomicU64,
    flag: Arc<AtomicBool>,
}

pub type Path = Vec<(u32, u64)>;

fn mix(hash: u64, child: u32) -> u64 {
    let hash = (hash ^ u64::from(child + 1)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    hash ^ hash >> 29
}

impl Tree {
    pub fn new(shape: Shape) -> Self {
        Self { shape, fuse: AtomicU64::new(u64::MAX), flag: Arc::default() }
    }

    /// How many children the node has; `None` for a solution.
    fn children(&self, path: &[(u32, u64)]) -> Option<u32> {
        let (depth, (child, hash)) = (path.len() - 1, path[path.len() - 1]);
        match self.shape {
            Shape::SolvedRoot => None,
            Shape::DeadRoot => Some(0),
            Shape::NoSolution => Some(if depth < 9 { 3 } else { 0 }),
            Shape::Chain(length) => (depth < length).then_some(1),
            Shape::Bushy(_) if depth == 1 && child == 2 || depth > 1 && hash % 7 == 0 => None,
            Shape::Bushy(_) if depth < 3 => Some(5),
            Shape::Bushy(_) => Some(if depth < 13 { (hash >> 8) as u32 % 5 } else { 0 }),
            Shape::Wide => (depth < 2).then_some([8000, 4][depth % 2]),
            Shape::Caterpillar => {
                let off = path.iter().rev().take(5).position(|step| step.0 != 1 && step.1 % 2 == 1);
                match off {
                    _ if depth > 150 => None,
                    Some(4) => None,
                    _ => Some(3),
                }
            }
        }
    }

    fn arm(&self, fuse: u64) {
        self.flag.store(false, Relaxed);
        self.fuse.store(fuse, Relaxed);
    }

    /// How many choices have been made, if it was never armed.
    pub fn steps(&self) -> u64 {
        u64::MAX - self.fuse.load(Relaxed)
    }

    /// Every solution's hash, by recursion.
    pub fn twin(&self) -> Vec<u64> {
        fn below(tree: &Tree, path: &mut Path, found: &mut Vec<u64>) {
            let Some(children) = tree.children(path) else { return found.push(name(path)) };
            for child in 0..children {
                path.push(tree.step(path, child));
                below(tree, path, found);
                path.pop();
            }
        }
        let mut found = Vec::new();
        below(self, &mut self.root(), &mut found);
        found
    }

    fn step(&self, path: &[(u32, u64)], child: u32) -> (u32, u64) {
        let hash = mix(name(path), child);
        match self.shape {
            // An odd hash marks the step off the spine, which the middle children form.
            Shape::Caterpillar => {
                let on_spine = path.iter().rev().take(5).all(|step| step.1 % 2 == 0);
                (child, hash & !1 | u64::from(on_spine && child != 1))
            }
            _ => (child, hash),
        }
    }
}

pub fn name(path: &[(u32, u64)]) -> u64 {
    path[path.len() - 1].1
}

/// Few values, so that there are ties.
pub fn score(hash: u64) -> i64 {
    (hash >> 20) as i64 % 500
}

impl Problem for Tree {
    type State = Path;
    type Choice = u32;
    type Cursor = std::ops::Range<u32>;

    fn root(&self) -> Self::State {
        vec![(1, if let Shape::Bushy(seed) = self.shape { seed << 32 } else { 0 })]
    }
    fn is_solution(&self, path: &Self::State) -> bool {
        self.children(path).is_none()
    }
    fn cursor(&self, path: &Self::State) -> Self::Cursor {
        0..self.children(path).expect("solutions have no cursor")
    }
    fn next(&self, _: &Self::State, children: &mut Self::Cursor) -> Option<u32> {
        children.next()
    }
    fn choose(&self, path: &mut Self::State, child: u32) {
        if self.fuse.fetch_sub(1, Relaxed) == 0 {
            self.flag.store(true, Relaxed);
        }
        path.push(self.step(path, child));
    }
    fn undo(&self, path: &mut Self::State, child: u32) {
        assert_eq!(path.pop().unwrap().0, child);
    }
    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("tree").bytes(format!("{:?}", self.shape)))
    }
}

impl Optimize for Tree {
    fn score(&self, path: &Self::State) -> i64 {
        score(name(path))
    }
    fn bound(&self, _: &Self::State) -> i64 {
        499
    }
}

pub fn render(path: &Path, out: &mut Vec<u8>) {
    out.extend(format!("{}\n", name(path)).bytes());
}

pub fn lines(hashes: &[u64]) -> String {
    hashes.iter().map(|hash| format!("{hash}\n")).collect()
}

pub fn leftmost_best(hashes: &[u64]) -> Option<u64> {
    hashes.iter().rev().copied().max_by_key(|&hash| score(hash))
}

pub fn proved(optimum: Optimum<Path>) -> Option<u64> {
    match optimum {
        Optimum::Proved(path) => Some(name(&path)),
        Optimum::Unsolvable => None,
        Optimum::Stopped { .. } => panic!("nothing stopped it"),
    }
}

pub fn list(search: &Search, tree: &Tree, limit: Option<u64>) -> (String, Listed) {
    let mut out = Vec::new();
    let listed = search.write(tree, &mut Listing::to_writer(&mut out).limit(limit), render);
    (String::from_utf8(out).unwrap(), listed.unwrap())
}

/// Asks until the answer is complete, each time with other threads and a stop at another moment.
pub fn persist<T>(
    tree: &Tree,
    search: &Search,
    mut ask: impl FnMut(&Search) -> Option<T>,
) -> (T, u32) {
    let mut random = fastrand::Rng::with_seed(5);
    for stops in 0.. {
        tree.arm(random.u64(..2000 + 3000 * u64::from(stops)));
        let search = search.clone().threads(random.usize(1..=4)).stop_flag(Arc::clone(&tree.flag));
        if let Some(answer) = ask(&search) {
            tree.arm(u64::MAX);
            return (answer, stops);
        }
    }
    unreachable!()
}

pub fn unless_stopped<T>(outcome: Result<T, Error>, total: usize) -> Option<T> {
    match outcome {
        Ok(answer) => Some(answer),
        Err(Error::Stopped(stopped)) => {
            assert_eq!(stopped.reason, Stop::Interrupted);
            assert!(stopped.at_least <= total.into());
            None
        }
        Err(error) => panic!("{error}"),
    }
}

pub fn reason<T: std::fmt::Debug>(outcome: Result<T, Error>) -> Stop {
    match outcome {
        Err(Error::Stopped(stopped)) => stopped.reason,
        other => panic!("{other:?}"),
    }
}

/// Every number with this many digits, in order. It stops its search on reaching `stop_at`.
#[derive(Default)]
pub struct Numbers {
    pub base: u64,
    pub digits: u32,
    pub stop_at: Option<u64>,
    pub flag: Arc<AtomicBool>,
    /// How many choices have been made.
    pub steps: AtomicU64,
}

impl Numbers {
    pub fn new(base: u64, digits: u32) -> Self {
        Self { base, digits, ..Self::default() }
    }

    pub fn vast() -> Self {
        Self::new(10, 18)
    }
}

impl Problem for Numbers {
    /// The digits so far, and how many are left.
    type State = (u64, u32);
    type Choice = u64;
    type Cursor = Range<u64>;

    fn root(&self) -> (u64, u32) {
        (0, self.digits)
    }
    fn is_solution(&self, &(_, left): &(u64, u32)) -> bool {
        left == 0
    }
    fn cursor(&self, _: &(u64, u32)) -> Range<u64> {
        0..self.base
    }
    fn next(&self, _: &(u64, u32), digits: &mut Range<u64>) -> Option<u64> {
        digits.next()
    }
    fn choose(&self, state: &mut (u64, u32), digit: u64) {
        *state = (state.0 * self.base + digit, state.1 - 1);
        self.steps.fetch_add(1, Relaxed);
        if state.1 == 0 && Some(state.0) == self.stop_at {
            self.flag.store(true, Relaxed);
        }
    }
    fn undo(&self, state: &mut (u64, u32), _: u64) {
        *state = (state.0 / self.base, state.1 + 1);
    }
    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("numbers").number(self.base).number(self.digits.into()))
    }
}

/// The same numbers, where the best is the nearest to `goal`, with a bound that is too high by
/// `slack` for each digit left.
#[derive(Default)]
pub struct Nearest {
    pub numbers: Numbers,
    pub goal: u64,
    pub slack: i64,
}

impl Problem for Nearest {
    type State = (u64, u32);
    type Choice = u64;
    type Cursor = Range<u64>;
    const COSTLY: bool = true;

    fn root(&self) -> (u64, u32) {
        self.numbers.root()
    }
    fn is_solution(&self, state: &(u64, u32)) -> bool {
        self.numbers.is_solution(state)
    }
    fn cursor(&self, state: &(u64, u32)) -> Range<u64> {
        self.numbers.cursor(state)
    }
    fn next(&self, _: &(u64, u32), digits: &mut Range<u64>) -> Option<u64> {
        digits.next()
    }
    fn choose(&self, state: &mut (u64, u32), digit: u64) {
        self.numbers.choose(state, digit);
    }
    fn undo(&self, state: &mut (u64, u32), digit: u64) {
        self.numbers.undo(state, digit);
    }
}

impl Optimize for Nearest {
    fn score(&self, &(number, _): &(u64, u32)) -> i64 {
        -(number.abs_diff(self.goal) as i64)
    }
    fn bound(&self, &(digits, left): &(u64, u32)) -> i64 {
        let span = self.numbers.base.pow(left);
        self.score(&(self.goal.clamp(digits * span, digits * span + span - 1), 0))
            + self.slack * i64::from(left)
    }
}

impl Optimize for Numbers {
    fn score(&self, &(number, _): &(u64, u32)) -> i64 {
        (number % 7) as i64
    }
}

/// The message of an error that names bad input.
#[track_caller]
pub fn refusal<T>(outcome: Result<T, Error>) -> String {
    match outcome {
        Err(Error::Input(bad)) => bad.to_string(),
        Err(other) => panic!("{other}"),
        Ok(_) => panic!("it was not refused"),
    }
}
