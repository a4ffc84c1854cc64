//! Turns a complete grid into a killer without givens.

use crate::grid::{Board, Cell, Rule, RuleKind};
use fastrand::Rng;

/// The sizes that cages are grown to, as often as they are wanted.
const SIZES: [usize; 9] = [2, 2, 2, 3, 3, 3, 4, 4, 5];
const LARGEST: usize = 5;
/// A killer that takes more guesses to prove is no fun, and gets other cages.
const GUESSES: u64 = 300;
/// How often cages are drawn again before the grid is given up.
const ROUNDS: usize = 150;

type Cage = Vec<Cell>;

/// Draws cages, and draws them again around a cell in which a second solution differs, until there is none.
pub fn draw(solution: &Board, rng: &mut Rng) -> Option<Board> {
    let shape = solution.shape();
    let empty = solution.with_values(&vec![0; shape.area()]);
    let mut cages = (0..ROUNDS).find_map(|_| cover(solution, Vec::new(), rng))?;
    for _ in 0..ROUNDS {
        cages.iter_mut().for_each(|cage| cage.sort());
        cages.sort();
        let total = |cage: &Cage| {
            cage.iter().filter_map(|&cell| solution.get(cell)).map(|digit| i32::from(digit.get())).sum()
        };
        let rules = cages.iter().map(|cage| Rule::new(RuleKind::Cage, [total(cage)], cage.clone()));
        let killer = empty.clone().with_rules(rules).ok()?;
        let doubtful: Vec<Cell> = match killer.first_solutions(2, GUESSES).as_deref() {
            Some([first, second]) => {
                shape.cells().filter(|&cell| first.get(cell) != second.get(cell)).collect()
            }
            Some(_) => return Some(killer),
            None => cages.iter().filter(|cage| cage.len() > 3).flatten().copied().collect(),
        };
        let centre = rng.choice(doubtful)?;
        let is_far = |cage: &&Cage| !cage.iter().any(|&cell| cell == centre || cell.touches(centre));
        cages = cover(solution, cages.iter().filter(is_far).cloned().collect(), rng).unwrap_or(cages);
    }
    None
}

/// Adds cages until every cell is in one, unless a cell is left that can join none.
fn cover(solution: &Board, mut cages: Vec<Cage>, rng: &mut Rng) -> Option<Vec<Cage>> {
    let shape = solution.shape();
    let mut open: Vec<Cell> =
        shape.cells().filter(|cell| !cages.iter().any(|cage| cage.contains(cell))).collect();
    rng.shuffle(&mut open);
    let can_join = |cage: &Cage, cell: Cell| {
        cage.iter().any(|own| own.touches(cell))
            && cage.iter().all(|&own| solution.get(own) != solution.get(cell))
    };
    while let Some(first) = open.pop() {
        let (mut cage, size) = (vec![first], SIZES[rng.usize(..SIZES.len())]);
        while cage.len() < size
            && let Some(next) = open.iter().position(|&cell| can_join(&cage, cell))
        {
            cage.push(open.remove(next));
        }
        if cage.len() > 1 {
            cages.push(cage);
        } else {
            let hosts = cages.iter_mut().filter(|cage| cage.len() < LARGEST && can_join(cage, first));
            hosts.min_by_key(|cage| cage.len())?.push(first);
        }
    }
    Some(cages)
}
