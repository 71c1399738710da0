//! Mazes as graphs, and back.

use super::{Maze, bits::Bits, floor::Floor};
use crate::{
    Error, Result, Shape,
    graph::{Builder, Graph},
    grid::join,
    require_memory,
};

impl Maze {
    /// The name of a cell's vertex in [`to_graph`](Self::to_graph): its coordinates, as in `3,14`.
    pub fn vertex_name(&self, cell: u32) -> String {
        join(&self.position(cell).collect::<Vec<_>>(), ",")
    }

    /// The graph with a vertex for each open cell, in order, and an edge for each move. It is
    /// weighted if moves may be diagonal, and directed if some lead only one way.
    pub fn to_graph(&self) -> Result<Graph> {
        let (floor, mut builder) = (&self.floor, Builder::default());
        require_memory(4 * self.shape().cells(), "this maze as a graph")?;
        let mut vertices = vec![0; self.shape().cells()];
        for cell in floor.open.ones() {
            vertices[cell] = builder.vertex(&self.vertex_name(cell as u32))?;
        }
        let is_one_way = |from, to| floor.allows(from, to) && !floor.allows(to, from);
        let directed = !floor.barriers.is_empty()
            && floor
                .open
                .ones()
                .any(|from| self.shape().neighbors(from).any(|to| is_one_way(from, to)));
        let mut moves = Vec::new();
        for from in floor.open.ones() {
            floor.moves(from, self.diagonal, |to, diagonal| moves.push((to, diagonal)));
            for (to, diagonal) in moves.drain(..).filter(|&(to, _)| directed || from < to) {
                let weight = diagonal.then_some(std::f64::consts::SQRT_2);
                builder.edge([vertices[from], vertices[to]], weight)?;
            }
        }
        Ok(builder.build(directed))
    }

    /// The maze whose open cells are the vertices of `graph`, which are named by their
    /// coordinates, with a wall past the last of them. It has no ends.
    pub fn from_graph(graph: &Graph) -> Result<Self> {
        let position = |name: &str| {
            let parts = name.trim_matches(['(', ')']).split(',');
            parts.map(|part| part.trim().parse().ok()).collect::<Option<Vec<usize>>>()
        };
        let (mut positions, mut sizes) = (Vec::new(), Vec::new());
        for name in graph.names() {
            let at = position(name).filter(|at| sizes.is_empty() || at.len() == sizes.len());
            let at = at.ok_or_else(|| {
                let cause = format!("the vertex {name:?} is no cell");
                Error::input(cause, "name each by its coordinates, as in \"3,14\"")
            })?;
            sizes.resize(at.len(), 0);
            sizes
                .iter_mut()
                .zip(&at)
                .for_each(|(size, at)| *size = at.saturating_add(2).max(*size));
            positions.push(at);
        }
        let shape = Shape::new(sizes)?;
        let cells: Vec<_> = positions.iter().filter_map(|at| shape.cell(at)).collect();
        let mut open = Bits::zeros(shape.cells());
        cells.iter().for_each(|&cell| open.set(cell, true));
        let maze = Self::over(Floor::new(shape, open));
        let maze = Self { diagonal: graph.is_weighted() && maze.floor.flat().is_some(), ..maze };

        for (vertex, &cell) in (0..).zip(&cells) {
            let mut edges: Vec<_> =
                graph.neighbors(vertex).map(|(to, _)| cells[to as usize]).collect();
            let mut is_joined = true;
            maze.floor.moves(cell, maze.diagonal, |to, _| {
                is_joined &= edges.contains(&to);
                edges.retain(|&other| other != to);
            });
            if !is_joined || edges.iter().any(|&to| to != cell) {
                let cause =
                    format!("the edges of {:?} are not its cell's moves", graph.name(vertex));
                return Err(Error::input(cause, "join exactly the cells that touch"));
            }
        }
        Ok(maze)
    }
}
