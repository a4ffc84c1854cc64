//! How far static chains reach, for all candidates at once.
//!
//! This only tells which assumptions are worth a [`Trace`](super::trace::Trace), and is far faster
//! than tracing them all.

use super::graph::{Graph, Id, Links};
use super::trace::Facts;

pub struct Reach<const W: usize> {
    /// Pairs of a false candidate and one that it makes true.
    pub strong: Vec<(Id, Id)>,
    /// Pairs of a true candidate and one that it makes true by way of one false one.
    steps: Vec<(u16, u16)>,
    /// What each true candidate makes false and true, by chains of up to `depth` true candidates.
    pub found: Vec<Facts<W>>,
    before: Vec<Facts<W>>,
    pub depth: usize,
}

impl<const W: usize> Reach<W> {
    pub fn of(graph: &Graph<W>, links: Links) -> Self {
        let found: Vec<Facts<W>> =
            graph.ids().map(|id| Facts { falses: graph.weak(id, links), trues: id.into() }).collect();
        let (mut strong, mut steps) =
            (Vec::with_capacity(found.len() * 2), Vec::with_capacity(found.len() * 8));
        for id in graph.ids() {
            for next in graph.strong(id, links).iter() {
                strong.push((id, next));
                // What `id` makes false is also what makes it false.
                steps.extend((found[id].falses - next).iter().map(|cause| (cause as u16, next as u16)));
            }
        }
        Self { strong, steps, before: found.clone(), found, depth: 1 }
    }

    /// Allows one more true candidate in a chain, and says whether that reaches further.
    pub fn deepen(&mut self) -> bool {
        self.before.copy_from_slice(&self.found);
        for &(id, next) in &self.steps {
            let own = &mut self.found[usize::from(id)];
            *own = *own | self.before[usize::from(next)];
        }
        self.depth += 1;
        self.found != self.before
    }
}
