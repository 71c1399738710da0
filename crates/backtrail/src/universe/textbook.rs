//! The searches that a textbook describes, for watching. Backtracking tries each move with each
//! payment; the fewest bars come from a shortest path on which only trolls count.

use super::{Cell, Escape, Purse, draw::Slices, plain::Trail, purse::payment};
use crate::{
    Optimize, Problem,
    trace::{Candidate, Explain, Mark, Network, Scene, Stage, Style},
};

pub(super) struct Textbook(pub Escape);

pub(super) struct Traveller {
    trail: Trail,
    /// The purse after each step, the first being the one that set out.
    purses: Vec<Purse>,
    payments: Vec<u8>,
}

impl Traveller {
    fn purse(&self) -> Purse {
        self.purses[self.purses.len() - 1]
    }
}

/// A cell to enter, and the bars to hand over there: none unless it holds a troll.
type Move = (u32, u8);

impl Textbook {
    /// Every move that stays on the grid, legal or not.
    fn moves(&self, traveller: &Traveller) -> impl Iterator<Item = Move> + '_ {
        let (universe, head) = (&self.0.universe, traveller.trail.head());
        let before = traveller.trail.path.iter().rev().nth(1).copied();
        universe.neighbors(head).filter(move |&cell| Some(cell) != before).flat_map(|cell| {
            let payments = if universe.at(cell).is_troll() { 1..=2 } else { 0..=0 };
            payments.map(move |bars| (cell, bars))
        })
    }

    /// The purse after a move, or why it cannot be made.
    fn attempt(&self, traveller: &Traveller, (cell, bars): Move) -> Result<Purse, &'static str> {
        match self.0.universe.at(cell) {
            Cell::Bomb => Err("a bomb"),
            _ if traveller.trail.contains(cell) => Err("entered before"),
            Cell::Gold => traveller.purse().pay(Cell::Gold, bars).ok_or("too little gold"),
            Cell::Silver => traveller.purse().pay(Cell::Silver, bars).ok_or("too little silver"),
            Cell::Empty | Cell::Escape => Ok(traveller.purse()),
        }
    }
}

impl Problem for Textbook {
    type State = Traveller;
    type Choice = Move;
    type Cursor = std::vec::IntoIter<Move>;

    fn root(&self) -> Traveller {
        Traveller { trail: Trail::new(&self.0), purses: vec![self.0.purse], payments: Vec::new() }
    }

    fn is_solution(&self, traveller: &Traveller) -> bool {
        self.0.universe.at(traveller.trail.head()) == Cell::Escape
    }

    fn cursor(&self, traveller: &Traveller) -> Self::Cursor {
        let legal = self.moves(traveller).filter(|&step| self.attempt(traveller, step).is_ok());
        legal.collect::<Vec<_>>().into_iter()
    }

    fn next(&self, _: &Traveller, moves: &mut Self::Cursor) -> Option<Move> {
        moves.next()
    }

    fn choose(&self, traveller: &mut Traveller, step @ (cell, bars): Move) {
        traveller.purses.extend(self.attempt(traveller, step));
        traveller.payments.push(bars);
        traveller.trail.enter(cell, self.0.universe.at(cell));
    }

    fn undo(&self, traveller: &mut Traveller, (cell, _): Move) {
        traveller.purses.pop();
        traveller.payments.pop();
        traveller.trail.leave(cell, self.0.universe.at(cell));
    }
}

impl Optimize for Textbook {
    fn score(&self, traveller: &Traveller) -> i64 {
        traveller.purse().gold as i64
    }

    fn bound(&self, traveller: &Traveller) -> i64 {
        traveller.purse().ideal()
    }
}

impl Explain for Textbook {
    fn describe(&self, traveller: &Traveller) -> String {
        format!("{}: {}", self.0.universe.name(traveller.trail.head()), traveller.purse())
    }

    fn label(&self, _: &Traveller, (cell, bars): Move) -> String {
        let universe = &self.0.universe;
        match bars {
            0 => universe.name(cell),
            _ => format!("{} {}", universe.name(cell), payment(universe.at(cell), bars)),
        }
    }

    fn candidates(&self, traveller: &Traveller) -> Vec<Candidate<Move>> {
        let slices = Slices::new(&self.0.universe);
        let candidate = |(cell, bars): Move| {
            // A cell that cannot be entered at any price is turned down once.
            let bars = match traveller.trail.contains(cell) {
                true if bars == 2 => return None,
                true => 0,
                false => bars,
            };
            Some(match self.attempt(traveller, (cell, bars)) {
                Ok(_) => Candidate::Viable((cell, bars)),
                Err(reason) => {
                    let label = self.label(traveller, (cell, bars));
                    Candidate::rejected(label, reason, slices.place(cell))
                }
            })
        };
        self.moves(traveller).filter_map(candidate).collect()
    }

    fn show(&self, traveller: &Traveller) -> String {
        let route = self.0.universe.route(&traveller.trail.path);
        format!("{route}\nleaves with {}", traveller.purse())
    }

    fn stage(&self) -> Option<Stage> {
        Slices::new(&self.0.universe).stage(self.0.start)
    }

    fn scene(&self, traveller: &Traveller) -> Scene {
        let slices = Slices::new(&self.0.universe);
        let route: Vec<_> = traveller.trail.path.iter().map(|&cell| slices.place(cell)).collect();
        let mark = |(step, (&place, bars)): (usize, (&usize, u8))| {
            let style = if step + 1 == route.len() { Style::Piece } else { Style::Spent };
            let letter = char::from(self.0.universe.at(traveller.trail.path[step]).letter());
            Mark::new(
                place,
                style,
                if bars == 0 { String::new() } else { format!("{bars}{letter}") },
            )
        };
        let payments = [0].into_iter().chain(traveller.payments.iter().copied());
        let marks = route.iter().zip(payments).enumerate().map(mark).collect();
        Scene { marks, route, caption: format!("purse: {}", traveller.purse()) }
    }
}

impl Network for Textbook {
    fn start(&self) -> usize {
        Slices::new(&self.0.universe).place(self.0.start)
    }

    fn targets(&self) -> Vec<usize> {
        let (slices, cells) = (Slices::new(&self.0.universe), self.0.universe.cells());
        let escapes = (0..).zip(cells).filter(|&(_, &kind)| kind == Cell::Escape);
        let places: Vec<_> = escapes.map(|(cell, _)| slices.place(cell)).collect();
        // No targets would ask for the distance to every place, so name one that is nowhere.
        if places.is_empty() { vec![usize::MAX] } else { places }
    }

    fn steps(&self, place: usize) -> Vec<(usize, f64)> {
        let (universe, slices) = (&self.0.universe, Slices::new(&self.0.universe));
        let open =
            universe.neighbors(slices.cell(place)).filter(|&it| universe.at(it) != Cell::Bomb);
        open.map(|cell| (slices.place(cell), f64::from(universe.at(cell).is_troll()))).collect()
    }

    fn name(&self, place: usize) -> String {
        self.0.universe.name(Slices::new(&self.0.universe).cell(place))
    }

    fn stage(&self) -> Option<Stage> {
        Explain::stage(self)
    }
}
