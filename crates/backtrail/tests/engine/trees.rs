//! Trees of many shapes, and ways to ask them.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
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

/// The message of an error that names bad input.
#[track_caller]
pub fn refusal<T>(outcome: Result<T, Error>) -> String {
    match outcome {
        Err(Error::Input(bad)) => bad.to_string(),
        Err(other) => panic!("{other}"),
        Ok(_) => panic!("it was not refused"),
    }
}
