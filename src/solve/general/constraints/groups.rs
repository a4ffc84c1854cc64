//! Sorts the cells of a sum into groups whose digits differ, which gives far tighter bounds.

use crate::solve::general::model::Peers;

/// Cells that differ and have one factor. It ends at this index of the sum's cells, where the next starts.
#[derive(Clone, Copy)]
pub struct Group {
    pub end: usize,
    pub factor: i32,
}

/// The groups, which it makes large, and the cells in their order.
pub fn groups(terms: &[(u16, i32)], peers: &Peers) -> (Vec<Group>, Vec<u16>) {
    let (mut rest, mut cells, mut groups) = (terms.to_vec(), Vec::with_capacity(terms.len()), Vec::new());
    let go_together = |a: (u16, i32), b: (u16, i32)| a.1 == b.1 && peers.differ(a.0, b.0);
    let grown = |seed: (u16, i32), among: &[(u16, i32)]| {
        let (mut group, mut fitting) = (vec![seed], among.to_vec());
        fitting.retain(|&other| go_together(seed, other));
        let company = |term, among: &[_]| among.iter().filter(|&&other| go_together(term, other)).count();
        while let Some(&best) = fitting.iter().max_by_key(|&&term| company(term, &fitting)) {
            group.push(best);
            fitting.retain(|&other| go_together(best, other));
        }
        group
    };
    while let Some(&first) = rest.first() {
        let is_one = rest.iter().enumerate().all(|(at, &a)| rest[..at].iter().all(|&b| go_together(a, b)));
        let seeds = rest.iter().take(if rest.len() <= 81 { 81 } else { 1 });
        let largest = || seeds.map(|&seed| grown(seed, &rest)).max_by_key(Vec::len).unwrap_or(vec![first]);
        let group = if is_one { std::mem::take(&mut rest) } else { largest() };
        rest.retain(|term| !group.contains(term));
        cells.extend(group.iter().map(|term| term.0));
        groups.push(Group { end: cells.len(), factor: group[0].1 });
    }
    (groups, cells)
}
