//! What is known in advance about sets of digits up to 9.

struct Tables {
    /// By number of digits and total: the sets that have them, and then empty ones.
    combinations: [[[u16; 16]; 46]; 10],
    mirrored: [u16; 512],
    tallies: [(u16, u16); 512],
    /// By set and number of digits: their least total, or more than any if it has too few.
    least: [[u8; 16]; 512],
}

static TABLES: Tables = {
    let mut tables = Tables {
        combinations: [[[0; 16]; 46]; 10],
        mirrored: [0; 512],
        tallies: [(0, 0); 512],
        least: [[99; 16]; 512],
    };
    let mut set = 0;
    while set < 512 {
        tables.mirrored[set] = (set as u16).reverse_bits() >> 7;
        tables.least[set][0] = 0;
        let (mut rest, mut count, mut total) = (set, 0, 0);
        while rest != 0 {
            (count, total) = (count + 1, total + rest.trailing_zeros() as usize + 1);
            tables.least[set][count] = total as u8;
            rest &= rest - 1;
        }
        tables.tallies[set] = if count > 1 { (256, set as u16) } else { (total as u16, 0) };
        let mut free = 0;
        while tables.combinations[count][total][free] != 0 {
            free += 1;
        }
        tables.combinations[count][total][free] = set as u16;
        set += 1;
    }
    tables
};

/// The sets of `count` digits that add up to `total`, and then empty ones.
#[inline(always)]
pub fn combinations(count: usize, total: i32) -> [u16; 16] {
    TABLES
        .combinations
        .get(count)
        .and_then(|by_total| by_total.get(total as usize))
        .copied()
        .unwrap_or_default()
}

/// `set` with 10 − d for each digit d, which turns a subtracted cell into an added one.
#[inline(always)]
pub fn mirrored(set: u32) -> u32 {
    TABLES.mirrored[set as usize % 512].into()
}

/// For a cell with these candidates: 256 and those if it is open, or else its value and none.
#[inline(always)]
pub fn tally(set: u32) -> (u16, u16) {
    TABLES.tallies[set as usize % 512]
}

/// The digits that make `total` with one of `set`.
#[inline(always)]
pub fn partners(set: u32, total: i32) -> u32 {
    (mirrored(set) << total.clamp(0, 20) >> 10) % 512
}

/// The least total of `count` different digits of `set`.
#[inline(always)]
pub fn least(set: u32, count: usize) -> i32 {
    TABLES.least[set as usize % 512][count % 16].into()
}

/// The greatest total of `count` different digits of `set`.
#[inline(always)]
pub fn most(set: u32, count: usize) -> i32 {
    10 * count as i32 - least(mirrored(set), count)
}
