//! The biconnected blocks between two places of an undirected map. Nothing else is on any path
//! between them.

use crate::{Stop, search::Pacer};

/// Blocks that every path crosses one after another.
pub(crate) struct Blocks {
    /// The start, each place where one block leads into the next, and the end.
    pub joints: Vec<u32>,
    /// Each place's block, or [`NONE`](Self::NONE). A joint has its own number among the joints.
    pub numbers: Vec<u32>,
}

/// A place on the path of the search.
struct Frame {
    /// Its index among the places that have no block yet.
    index: u32,
    tried: u32,
    /// The earliest place that its subtree touches.
    low: u32,
}

impl Blocks {
    pub const NONE: u32 = u32::MAX;
    /// The most memory that the search takes for each place.
    pub const BYTES: usize = 28;

    /// By Hopcroft and Tarjan's low points. `None` if no path joins the two, which must differ.
    /// `neighbor` gives a place's neighbours by their index.
    pub fn between(
        [start, end]: [u32; 2],
        places: usize,
        neighbor: impl Fn(u32, usize) -> Option<u32>,
        pacer: &mut Pacer,
    ) -> Result<Option<Self>, Stop> {
        let mut blocks = Self { joints: vec![start], numbers: vec![Self::NONE; places] };
        // When each place was found, counted from 1.
        let (mut found, mut clock) = (vec![0; places], 1);
        found[end as usize] = clock;
        let (mut waiting, mut stack) = (vec![end], vec![Frame { index: 0, tried: 0, low: clock }]);
        while let Some(frame) = stack.last_mut() {
            pacer.tick()?;
            let place = waiting[frame.index as usize];
            let mut untried = std::iter::from_fn(|| {
                frame.tried += 1;
                neighbor(place, frame.tried as usize - 1)
            });
            let new = untried.find(|&next| {
                let when = found[next as usize];
                frame.low = if when == 0 { frame.low } else { frame.low.min(when) };
                when == 0
            });
            if let Some(next) = new {
                clock += 1;
                found[next as usize] = clock;
                stack.push(Frame { index: waiting.len() as u32, tried: 0, low: clock });
                waiting.push(next);
            } else if let (Some(child), Some(parent)) = (stack.pop(), stack.last_mut()) {
                parent.low = parent.low.min(child.low);
                let joint = waiting[parent.index as usize];
                if child.low >= found[joint as usize] {
                    let members = waiting.drain(child.index as usize..);
                    // The block is on the way if the start lies below it.
                    if found[start as usize] >= found[place as usize] {
                        blocks.add(members, joint, pacer)?;
                    }
                }
            }
        }
        blocks.numbers[end as usize] = blocks.joints.len() as u32 - 1;
        Ok((blocks.joints.len() > 1).then_some(blocks))
    }

    fn add(
        &mut self,
        members: impl Iterator<Item = u32>,
        exit: u32,
        pacer: &mut Pacer,
    ) -> Result<(), Stop> {
        for member in members {
            pacer.tick()?;
            self.numbers[member as usize] = self.joints.len() as u32 - 1;
        }
        self.joints.push(exit);
        Ok(())
    }
}
