//! `ninefold shuffle`.

use super::generate::random_seed;
use crate::cli::args::ShuffleArgs;
use crate::cli::exit::Exit;
use crate::cli::input::Chunk;
use crate::cli::report::Page;
use crate::cli::status::Status;
use crate::cli::verdict::Verdict;
use crate::cli::write_back::{Desk, write_back};
use ninefold::write::Part;
use ninefold::{Entry, Transform};

pub fn run(arguments: &ShuffleArgs) -> anyhow::Result<Exit> {
    let (seed, copies) = (arguments.seed.unwrap_or_else(random_seed), arguments.count.get());
    let rewrite = move |chunk: &Chunk, page: &mut Page, desk: &mut Desk<Vec<u8>>| {
        let mut number = chunk.first.wrapping_mul(copies);
        page.for_each_part(chunk, |page, part, entry| {
            let Some((name, entry)) = entry else { return desk.written.copy(part) };
            let transforms = (0..copies).map(|copy| Transform::random(seed, number.wrapping_add(copy)));
            match write(part, entry, transforms, desk) {
                Ok(()) => page.totals.add_status(Status::Solved),
                Err(verdict) => {
                    desk.written.copy(part);
                    page.totals.add_status(verdict.status);
                    page.complain_about(name, &verdict);
                }
            }
            number = number.wrapping_add(copies);
        });
    };
    let (options, most) = (arguments.fields.read_options(), (4096 / copies).max(1) as usize);
    Ok(write_back(&arguments.records, options, most, rewrite, (), |(), _, _| Ok(true))?.0.exit())
}

/// Writes a record in each of these disguises, or in none.
fn write<'a>(
    part: &Part,
    entry: &'a Entry,
    transforms: impl Iterator<Item = Transform>,
    desk: &mut Desk<Vec<u8>>,
) -> Result<(), Box<Verdict<'a>>> {
    let (puzzle, line) = (Verdict::plain_grid(entry, "shuffle")?, Verdict::classic(entry, "shuffle")?.line);
    let mut transforms = transforms.peekable();
    while let Some(transform) = transforms.next() {
        if part.has_key() && transforms.peek().is_some() {
            let message = "the value of a key cannot be copied; put the records in a list";
            return Err(Verdict::refused(line, message.into()).into());
        }
        desk.own.clear();
        let disguise = |name: &[u8], text: &[u8]| {
            transform.apply_to_text(text, &puzzle).map_err(|cause| {
                let name = String::from_utf8_lossy(name);
                Box::new(Verdict::refused(
                    line,
                    format!("the field {name:?} cannot be disguised: it has {cause}"),
                ))
            })
        };
        desk.rewriter.change_fields(part, disguise, &mut desk.own)?;
        desk.written.add(part, |text| text.extend_from_slice(&desk.own));
    }
    Ok(())
}
