//! Derives short sums from cages. Houses have known totals, so taking the cages out of some houses
//! leaves a sum of the cells that are left in, the innies, less those that stick out, the outies.

use crate::grid::{Bits, Cell, RuleKind, Rules};

/// Longer sums cost more than they narrow.
const LONGEST: u32 = 6;

/// Sums of cells with factors, and their totals, shortest first. For grids up to 9×9.
pub fn derive(rules: &Rules, cages: &[(u128, i32)]) -> Vec<(Vec<(u16, i32)>, i32)> {
    let (shape, size) = (rules.shape(), rules.shape().size());
    let mut covered = 0;
    let mut apart = cages.to_vec();
    apart.retain(|&(cells, _)| {
        let is_apart = cells & covered == 0;
        covered |= if is_apart { cells } else { 0 };
        is_apart
    });

    let houses = |house_of: &dyn Fn(Cell) -> usize| {
        let mut houses = vec![0_u128; size];
        shape.cells().enumerate().for_each(|(index, cell)| houses[house_of(cell)] |= 1 << index);
        houses
    };
    let mut regions = Vec::new();
    for lines in [houses(&Cell::row), houses(&Cell::column)] {
        regions.extend(
            (1..=size).flat_map(|count| lines.windows(count)).map(|lines| lines.iter().sum::<u128>()),
        );
    }
    if rules.find(RuleKind::Jigsaw).is_some() || rules.find(RuleKind::NoBoxes).is_none() {
        let boxes = houses(&|cell| rules.region(cell));
        regions.extend((1..1_u32 << size).map(|choice| choice.ones().map(|at| boxes[at]).sum::<u128>()));
    }

    let mut sums = Vec::new();
    for region in regions {
        let whole = (region.count_ones() as usize * (size + 1) / 2) as i32;
        let (mut inner, mut outer) = ((region, 0, whole), (region, 0, whole));
        for &(cells, total) in apart.iter().filter(|&&(cells, _)| cells & region != 0) {
            let outside = cells & !region;
            let without =
                |(plus, minus, rest): (u128, u128, i32)| (plus & !cells, minus | outside, rest - total);
            if outside == 0 {
                inner = without(inner);
            }
            if outside == 0 || 2 * outside.count_ones() < cells.count_ones() {
                outer = without(outer);
            }
        }
        let is_house = region.count_ones() as usize == size;
        sums.extend([inner, outer].into_iter().filter(|&(plus, minus, total)| {
            let length = (plus | minus).count_ones();
            let is_short = length <= LONGEST || (is_house && minus == 0 && plus != region);
            length > 0 && is_short && (minus != 0 || !cages.contains(&(plus, total)))
        }));
    }
    sums.sort_by_key(|&(plus, minus, total)| ((plus | minus).count_ones(), plus, minus, total));
    sums.dedup();
    let terms = |cells: u128, factor: i32| cells.ones().map(move |cell| (cell as u16, factor));
    sums.into_iter()
        .map(|(plus, minus, total)| (terms(plus, 1).chain(terms(minus, -1)).collect(), total))
        .collect()
}
