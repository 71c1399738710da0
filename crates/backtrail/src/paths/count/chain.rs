//! A map as the chain of blocks between its start and its targets, which count as one place.

use super::Block;
use crate::{
    Stop,
    paths::{Blocks, Lists},
    search::{Control, Pacer, Reservation},
};

pub(super) struct Chain<'a> {
    lists: &'a Lists,
    /// The target that stands for them all, and the places with a step into any.
    sink: u32,
    entrances: Vec<u32>,
    blocks: Blocks,
    /// The least place of each block, and for each place the next in its block.
    firsts: Vec<u32>,
    later: Vec<u32>,
    /// Each place's vertex in the latest block that held it.
    vertices: Vec<u32>,
    _memory: Reservation<'a>,
}

impl<'a> Chain<'a> {
    /// `None` if there is no path. The map must be undirected, and must not start on a target.
    pub fn new(lists: &'a Lists, control: &'a Control) -> Result<Option<Self>, Stop> {
        let (places, pacer) = (lists.places(), &mut control.pacer());
        let mut memory = control.reserve(Blocks::BYTES * places)?;
        let Some(sink) = (0..places as u32).find(|&place| lists.is_target[place as usize]) else {
            return Ok(None);
        };
        let mut entrances = Vec::new();
        for place in 0..places as u32 {
            pacer.tick()?;
            let steps_in = lists.after(place).iter().filter(|&&to| lists.is_target[to as usize]);
            entrances.extend(steps_in.map(|_| place));
        }
        let neighbor = |place, index| neighbor(lists, sink, &entrances, place, index);
        let Some(blocks) = Blocks::between([lists.start, sink], places, neighbor, pacer)? else {
            return Ok(None);
        };

        let (mut firsts, mut later) = (vec![Blocks::NONE; blocks.joints.len()], vec![0; places]);
        for (place, &number) in blocks.numbers.iter().enumerate().rev() {
            pacer.tick()?;
            if let Some(first) = firsts.get_mut(number as usize) {
                later[place] = std::mem::replace(first, place as u32);
            }
        }
        memory.resize(12 * places + 8 * firsts.len())?;
        let vertices = vec![0; places];
        Ok(Some(Self { lists, sink, entrances, blocks, firsts, later, vertices, _memory: memory }))
    }

    pub fn len(&self) -> usize {
        self.blocks.joints.len() - 1
    }

    /// The block with this number, whose size is added to `memory`.
    pub fn block(
        &mut self,
        number: usize,
        memory: &mut Reservation,
        pacer: &mut Pacer,
    ) -> Result<Block, Stop> {
        let Self { lists, sink, entrances, blocks, firsts, later, vertices, .. } = self;
        let [entry, exit] = [number, number + 1].map(|joint| blocks.joints[joint]);
        let (mut places, mut place, mut steps) = (Vec::new(), firsts[number], 0);
        while place != Blocks::NONE {
            pacer.tick()?;
            places.push(place);
            (steps, place) = (steps + lists.after(place).len(), later[place as usize]);
        }
        places.insert(places.partition_point(|&place| place < exit), exit);
        for (vertex, &place) in (0..).zip(&places) {
            pacer.tick()?;
            vertices[place as usize] = vertex;
        }

        // A block stands beside its contraction for a while.
        memory.resize(2 * Block::bytes(places.len(), steps))?;
        let mut block = Block::new([entry, exit].map(|end| vertices[end as usize]));
        let is_inside = |&to: &u32| to == exit || blocks.numbers[to as usize] as usize == number;
        for place in places {
            pacer.tick()?;
            let near = (0..).map_while(|index| neighbor(lists, *sink, entrances, place, index));
            block.push(place, near.filter(is_inside).map(|to| (vertices[to as usize], 1)));
        }
        Ok(block)
    }
}

#[inline(always)]
fn neighbor(lists: &Lists, sink: u32, entrances: &[u32], place: u32, index: usize) -> Option<u32> {
    let &to = if place == sink { entrances } else { lists.after(place) }.get(index)?;
    Some(if lists.is_target[to as usize] { sink } else { to })
}

/// Whether every step between places other than targets has a step back.
pub(super) fn is_undirected(lists: &Lists, control: &Control) -> Result<bool, Stop> {
    let (places, mut pacer) = (lists.places(), control.pacer());
    let _memory = control.reserve(9 * places + 4 * lists.heads.len())?;
    let reversed = lists.reversed(&mut pacer)?;
    // For each place, one more than the latest place that listed it.
    let mut listed_by = vec![0; places];
    for place in (0..places as u32).filter(|&place| !lists.is_target[place as usize]) {
        pacer.tick()?;
        lists.after(place).iter().for_each(|&to| listed_by[to as usize] = place + 1);
        if reversed.after(place).iter().any(|&from| listed_by[from as usize] != place + 1) {
            return Ok(false);
        }
    }
    Ok(true)
}
