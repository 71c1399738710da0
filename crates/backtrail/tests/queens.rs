//! Each queens method beside brute force and the published counts.

use std::time::Duration;

use backtrail::{
    Error, Listing, Search, Vectors,
    queens::{Board, Queens, Square},
};

/// OEIS A000170 and A002562, from N = 1.
const TOTAL: [u64; 16] =
    [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512];
const UNIQUE: [u64; 16] =
    [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955];

/// Every solution in order, by trying each square against each earlier queen.
fn twin(size: usize, at: &dyn Fn(usize, usize) -> Square, queens: &mut Vec<u32>) -> Vec<Vec<u32>> {
    let column = queens.len();
    if column == size {
        return vec![queens.clone()];
    }
    let mut found = Vec::new();
    for row in 0..size {
        let attacks = |(c, &r): (usize, &u32)| [0, column - c].contains(&row.abs_diff(r as usize));
        let displaces = (0..size).any(|other| other != row && at(other, column) == Square::Queen);
        if at(row, column) != Square::Blocked
            && !displaces
            && !queens.iter().enumerate().any(attacks)
        {
            queens.push(row as u32);
            found.extend(twin(size, at, queens));
            queens.pop();
        }
    }
    found
}

fn listed(queens: &Queens, search: &Search, limit: Option<u64>) -> Vec<Vec<u32>> {
    let mut bytes = Vec::new();
    let render = |rows: &[u32], out: &mut Vec<u8>| out.extend(rows.iter().map(|&row| row as u8));
    queens.write(search, &mut Listing::to_writer(&mut bytes).limit(limit), render).unwrap();
    bytes.chunks(queens.size()).map(|rows| rows.iter().map(|&row| row.into()).collect()).collect()
}

fn searches() -> impl Iterator<Item = Search> {
    let fast = (1..)
        .zip(Vectors::ALL)
        .map(|(threads, level)| Search::new().threads(threads).vectors(level));
    fast.chain([Search::new().plain(true)])
}

#[track_caller]
fn assert_legal(queens: &Queens, rows: &[u32]) {
    queens.check(&rows.iter().map(|&row| row.into()).collect::<Vec<_>>()).unwrap();
}

#[test]
fn counts_are_the_published_ones_at_every_vector_level() {
    let largest = [14, 13, 15, 16, 11];
    for (search, largest) in searches().zip(largest) {
        for n in 1..=largest {
            let queens = Queens::new(n).unwrap();
            assert_eq!(queens.count(&search).unwrap(), TOTAL[n - 1].into(), "{n}");
            assert_eq!(
                queens.unique().unwrap().count(&search).unwrap(),
                UNIQUE[n - 1].into(),
                "{n}"
            );
        }
    }
}

#[test]
fn little_memory_only_slows_a_count() {
    let search = Search::new().threads(1).memory_limit(150 << 10);
    assert_eq!(Queens::new(16).unwrap().count(&search).unwrap(), TOTAL[15].into());
}

#[test]
fn the_widest_counts_begin_and_stop() {
    for n in [23, 26, 30, 31, 32] {
        let search = Search::new().memory_limit(8 << 20).time_limit(Duration::from_millis(30));
        assert!(matches!(Queens::new(n).unwrap().count(&search), Err(Error::Stopped(_))));
    }
}

#[test]
fn lists_are_in_the_plain_order() {
    let turned = |rows: &Vec<u32>| {
        let column_of = |row| rows.iter().position(|&r| r as usize == row).unwrap() as u32;
        (0..rows.len()).rev().map(column_of).collect::<Vec<_>>()
    };
    for n in 1..=10 {
        let (queens, all) =
            (Queens::new(n).unwrap(), twin(n, &|_, _| Square::Free, &mut Vec::new()));
        let is_first = |rows: &&Vec<u32>| {
            let mut turns =
                std::iter::successors(Some(rows.to_vec()), |rows| Some(turned(rows))).take(4);
            turns.all(|image| **rows <= image && rows.iter().le(image.iter().rev()))
        };
        let firsts: Vec<_> = all.iter().filter(is_first).cloned().collect();
        let unique = queens.clone().unique().unwrap();
        for search in searches() {
            assert_eq!(listed(&queens, &search, None), all);
            assert_eq!(listed(&unique, &search, None), firsts);
            assert_eq!(queens.first(&search).unwrap().as_ref(), all.first());
        }
        assert_eq!(queens.solutions().unwrap().map(Result::unwrap).collect::<Vec<_>>(), all);
    }
}

#[test]
fn wide_lists_begin_as_the_plain_walk_does() {
    for n in [16, 17, 21] {
        let queens = Queens::new(n).unwrap();
        let plain = listed(&queens, &Search::new().plain(true), Some(60));
        searches().for_each(|search| assert_eq!(listed(&queens, &search, Some(60)), plain));
    }
}

#[test]
fn any_size_gets_a_legal_board() {
    for n in (25..100).chain([1000, 100_001]) {
        let queens = Queens::new(n).unwrap();
        assert_legal(&queens, &queens.first(&Search::new()).unwrap().unwrap());
    }
}

#[test]
fn completions_are_those_of_brute_force() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut solvable = 0;
    for _ in 0..150 {
        let (n, blocked) = (random.usize(1..=9), random.u8(..50));
        let square = |_| if random.u8(..100) < blocked { Square::Blocked } else { Square::Free };
        let mut squares: Vec<_> = (0..n * n).map(square).collect();
        (0..random.u8(..3)).for_each(|_| squares[random.usize(..n * n)] = Square::Queen);
        let all = twin(n, &|row, column| squares[row * n + column], &mut Vec::new());
        let queens = Queens::completing(Board::new(n, squares).unwrap());
        solvable += usize::from(!all.is_empty());
        for search in searches() {
            let mut found = listed(&queens, &search, None);
            found.sort();
            assert_eq!(found, all);
            assert_eq!(queens.count(&search).unwrap(), all.len().into());
            let first = queens.first(&search).unwrap();
            assert!(first.map_or(all.is_empty(), |rows| all.contains(&rows)));
        }
    }
    assert!((40..120).contains(&solvable), "{solvable}");
}

#[test]
fn a_planted_solution_is_listed_on_both_sides_of_64_missing_queens() {
    let mut random = fastrand::Rng::with_seed(6);
    for n in [63, 64, 65, 130] {
        let planted = Queens::new(n).unwrap().first(&Search::new()).unwrap().unwrap();
        let mut squares = vec![Square::Blocked; n * n];
        for (column, &row) in planted.iter().enumerate() {
            squares[row as usize * n + column] = Square::Free;
            (0..3).for_each(|_| squares[random.usize(..n * n)] = Square::Free);
        }
        let queens = Queens::completing(Board::new(n, squares).unwrap());
        let found = listed(&queens, &Search::new().threads(3), None);
        found.iter().for_each(|rows| assert_legal(&queens, rows));
        assert!(found.contains(&planted));
    }
}

#[test]
fn threads_share_a_completion_without_loss() {
    let queens = Queens::completing(Board::new(12, vec![Square::Free; 144]).unwrap());
    let alone = listed(&queens, &Search::new().threads(1), None);
    assert_eq!(alone.len() as u64, TOTAL[11]);
    assert!(listed(&queens, &Search::new().threads(4), None) == alone);
}

#[test]
fn a_wide_board_is_completed_however_few_queens_are_given() {
    let n = 1000;
    let rows = Queens::new(n).unwrap().first(&Search::new()).unwrap().unwrap();
    let mut random = fastrand::Rng::with_seed(3);
    for given in [0, 1, 500, 900] {
        let mut squares = vec![Square::Free; n * n];
        for column in random.choose_multiple(0..n, given) {
            squares[rows[column] as usize * n + column] = Square::Queen;
        }
        let queens = Queens::completing(Board::new(n, squares).unwrap());
        assert_legal(&queens, &queens.first(&Search::new()).unwrap().unwrap());
    }
}

#[test]
fn boards_are_read_as_people_type_them() {
    let clean = Board::parse("Q.x\n...\n.x.\n").unwrap();
    for text in [
        "Board no. 1,,\nQ,,x\n,,\n,x,\n",
        "Q\t\tx\n\t\t\n\tx\t",
        "q . X\r\n. . .\r\n. x .",
        "My board\n\n3\n  Q.x\r...\r\r.x.\n\n",
        "Q,.,x\n.,.,.\n,,\n\".\";x;.\n# the end",
    ] {
        assert_eq!(Board::parse(text).unwrap(), clean, "{text:?}");
    }
    for (text, complaint) in [
        ("Q.o\n...\n...", "line 1: 'o' is no square"),
        ("...\n..?\n...", "line 2: '?' is no square"),
        ("...\n..\n...", "line 2: this row has 2 squares"),
        ("Q..\n...", "3 squares wide and 2 high"),
        ("    \n Q  \n    \n    ", "line 2: blanks cannot"),
        ("\n", "there is no board"),
    ] {
        let error = Board::parse(text).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}
