//! How far static chains reach, for all candidates at once.
//!
//! This only tells which assumptions are worth a [`Trace`](super::trace::Trace), and is far faster
//! than tracing them all.

use super::graph::{Bits, Graph, Id, Links};

pub struct Reach<const W: usize> {
    /// Pairs of a false candidate and one that it makes true.
    pub strong: Vec<(Id, Id)>,
    /// Pairs of a true candidate and one that it makes true by way of one false one.
    steps: Vec<(u16, u16)>,
    /// What each true candidate makes false and true, by chains of up to `depth` true candidates.
    pub found: Vec<[Bits<W>; 2]>,
    before: Vec<[Bits<W>; 2]>,
    pub depth: usize,
}

impl<const W: usize> Reach<W> {
    pub fn of(graph: &Graph<W>, links: Links) -> Self {
        let found: Vec<[Bits<W>; 2]> = graph.ids().map(|id| [graph.weak(id, links), Bits::of(id)]).collect();
        let (mut strong, mut steps) =
            (Vec::with_capacity(found.len() * 2), Vec::with_capacity(found.len() * 8));
        for id in graph.ids() {
            for next in graph.strong(id, links).iter() {
                strong.push((id, next));
                // What `id` makes false is also what makes it false.
                steps.extend((found[id][0] - Bits::of(next)).iter().map(|cause| (cause as u16, next as u16)));
            }
        }
        Self { strong, steps, before: found.clone(), found, depth: 1 }
    }

    /// Allows one more true candidate in a chain, and says whether that reaches further.
    pub fn deepen(&mut self) -> bool {
        self.before.copy_from_slice(&self.found);
        for &(id, next) in &self.steps {
            let (own, [falses, trues]) = (&mut self.found[usize::from(id)], self.before[usize::from(next)]);
            own[0] |= falses;
            own[1] |= trues;
        }
        self.depth += 1;
        self.found != self.before
    }
}
