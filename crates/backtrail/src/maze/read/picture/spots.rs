//! Coloured spots, and the choice of ends among them and the gaps.

use crate::maze::{
    floor::Floor,
    read::plane::{Plane, apart},
};

/// More spots than this are a pattern, not marks.
const MOST_SPOTS: usize = 256;

pub(super) struct Spots {
    /// The largest first, each with its middle first.
    spots: Vec<Vec<u32>>,
    green: Plane,
    width: usize,
}

impl Spots {
    /// The spots of a picture whose corridors are `width` wide.
    pub fn new(coloured: Plane, green: Plane, width: usize) -> Self {
        let mut spots = Vec::new();
        if (1..=64.max(coloured.cells() / 4)).contains(&coloured.area()) {
            spots.extend(coloured.clusters(width / 8).take(MOST_SPOTS + 1));
        }
        if spots.len() > MOST_SPOTS {
            spots.clear();
        }
        spots.sort_by_key(|spot| std::cmp::Reverse(spot.len()));
        Self { spots, green, width }
    }

    /// The middles of the spots, if there are just two.
    pub fn pair(&self) -> Option<[usize; 2]> {
        let [one, other] = &self.spots[..] else { return None };
        Some([one[0] as usize, other[0] as usize])
    }

    /// The two ends, a green one first; or else the gaps, however many.
    ///
    /// Two spots inside are the ends. Failing that, so are two of the spots inside and the gaps
    /// that spots outside point at; or the only gap, with the only spot or the `room`.
    pub fn ends(self, floor: &Floor, gaps: Vec<Vec<u32>>, room: Option<u32>) -> Vec<Vec<u32>> {
        let Self { spots, green, width } = self;
        let apart = |one: u32, other: u32| apart(green.size[1], one as usize, other as usize);
        let (mut inside, outside): (Vec<_>, Vec<_>) =
            spots.into_iter().partition(|spot| floor.open.get(spot[0] as usize));
        // Lossy compression scatters specks of colour, and a line is a solution that was drawn in.
        let largest = inside.first().map_or(0, Vec::len);
        let is_line = |spot: &Vec<u32>| {
            spot.iter().any(|&cell| apart(cell, spot[0]) > 4 * spot.len().max(width * width))
        };
        if inside.len() != 2 {
            inside.retain(|spot| 16 * spot.len() >= largest && !is_line(spot));
        }
        let is_green = |spot: &Vec<u32>| green.bits.get(spot[0] as usize);
        let mut ends: Vec<_> = inside.into_iter().map(|spot| (is_green(&spot), spot)).collect();

        let mut pointed = Vec::<(usize, u32)>::new();
        for spot in if ends.len() == 2 { Vec::new() } else { outside } {
            let cells = gaps
                .iter()
                .enumerate()
                .flat_map(|(gap, cells)| cells.iter().map(move |&cell| (gap, cell)));
            let Some((gap, cell)) = cells.min_by_key(|&(_, cell)| apart(cell, spot[0])) else {
                break;
            };
            // The letters of a word point at one place.
            if !pointed
                .iter()
                .any(|&(other, near)| other == gap && apart(near, cell) <= 16 * width * width)
            {
                pointed.push((gap, cell));
                ends.push((is_green(&spot), [&[cell], &gaps[gap][..]].concat()));
            }
        }
        ends.sort_by_key(|(_, cells)| cells.iter().copied().min());
        if let [gap] = &gaps[..]
            && ends.len() < 2
        {
            if pointed.is_empty() {
                ends.insert(0, (false, gap.clone()));
            }
            ends.extend(room.filter(|_| ends.len() == 1).map(|room| (false, vec![room])));
        }
        ends.sort_by_key(|(is_green, _)| !is_green);
        if ends.len() == 2 { ends.into_iter().map(|(_, cells)| cells).collect() } else { gaps }
    }
}
