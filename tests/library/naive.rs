//! An oracle that shares nothing with the product's solvers.

/// Up to `limit` solutions of a board whose boxes are `height` by `width`.
pub fn solutions(values: &[u8], height: usize, width: usize, limit: usize) -> Vec<Vec<u8>> {
    let size = height * width;
    let sees = |a: usize, b: usize| {
        let same_box = (a / size / height, a % size / width) == (b / size / height, b % size / width);
        a != b && (a / size == b / size || a % size == b % size || same_box)
    };
    let peers: Vec<Vec<usize>> =
        (0..values.len()).map(|a| (0..values.len()).filter(|&b| sees(a, b)).collect()).collect();
    let mut found = Vec::new();
    if (0..values.len()).all(|a| values[a] == 0 || peers[a].iter().all(|&b| values[a] != values[b])) {
        fill(&mut values.to_vec(), &peers, size, limit, &mut found);
    }
    found
}

fn fill(values: &mut Vec<u8>, peers: &[Vec<usize>], size: usize, limit: usize, found: &mut Vec<Vec<u8>>) {
    let used = |cell: usize| peers[cell].iter().fold(1u32, |used, &peer| used | 1 << values[peer]);
    let blanks = (0..values.len()).filter(|&cell| values[cell] == 0);
    let Some((cell, used)) = blanks.map(|cell| (cell, used(cell))).max_by_key(|(_, used)| used.count_ones())
    else {
        return found.push(values.clone());
    };
    for value in (1..=size as u8).filter(|value| used >> value & 1 == 0) {
        if found.len() < limit {
            values[cell] = value;
            fill(values, peers, size, limit, found);
        }
    }
    values[cell] = 0;
}
