//! `ninefold hint`: the steps that the next digit needs, or as little of them as is asked for.

use super::advice::{Adviser, Help, advise};
use crate::cli::args::{HintArgs, Reveal};
use crate::cli::exit::Exit;
use crate::cli::input::{Source, sources_of};
use crate::cli::picture;
use crate::cli::report::record::Record;
use crate::cli::report::step;
use ninefold::{Board, NoSteps, Step};

struct Hint {
    reveal: Reveal,
    lists_all: bool,
    shows_grid: bool,
}

enum Advice {
    Next(Vec<ninefold::Hint>),
    All(Board, Vec<Step>),
}

pub fn run(arguments: &HintArgs) -> anyhow::Result<Exit> {
    hint(sources_of(&arguments.position.steps.inputs.inputs), arguments)
}

pub fn hint(sources: Vec<Source>, arguments: &HintArgs) -> anyhow::Result<Exit> {
    let &HintArgs { reveal, all, shows_grid, ref position } = arguments;
    advise(
        Hint { reveal, lists_all: all, shows_grid },
        Some(Help::new(position, reveal)?),
        sources,
        &position.steps,
    )
}

impl Advice {
    fn steps(&self) -> Vec<&Step> {
        match self {
            Self::Next(hints) => hints.iter().map(|hint| &hint.step).collect(),
            Self::All(_, steps) => steps.iter().collect(),
        }
    }
}

impl Adviser for Hint {
    type Advice = Advice;
    const COMMAND: &str = "hint";
    const MOST: usize = 64;

    fn about(&self, board: &Board) -> Result<Advice, NoSteps> {
        if self.lists_all {
            return Ok(Advice::All(board.clone(), board.steps()?.alternatives()));
        }
        board.hints().map(Advice::Next)
    }

    fn text(&self, advice: &Advice) -> String {
        let text: String = match advice {
            Advice::All(board, steps) if steps.is_empty() && !board.is_complete() => {
                "No step up to the simple chains applies; without --all, hint goes further.\n".into()
            }
            _ if advice.steps().is_empty() => "The grid is already complete, and correct.\n".into(),
            Advice::All(board, steps) if self.reveal == Reveal::Step => {
                picture::of_candidates(board)
                    + &steps.iter().map(|step| step::text("- ", step)).collect::<String>()
            }
            Advice::All(_, steps) => {
                let mut pointers: Vec<String> =
                    steps.iter().map(|step| step::pointer(step, self.reveal) + "\n").collect();
                pointers.dedup();
                pointers.concat()
            }
            Advice::Next(hints) if self.reveal == Reveal::Step => {
                let numbered = (1..).zip(hints).map(|(number, hint)| {
                    let label =
                        if hints.len() > 1 { format!("{number}/{} ", hints.len()) } else { String::new() };
                    picture::of_hint(hint) + &step::text(&label, &hint.step)
                });
                numbered.collect::<Vec<_>>().join("\n")
            }
            Advice::Next(hints) if self.shows_grid => {
                let step = &hints[0].step;
                picture::of_digits(&hints[0].board, Some(step.house()))
                    + &step::pointer(step, self.reveal)
                    + "\n"
            }
            Advice::Next(hints) => step::pointer(&hints[0].step, self.reveal) + "\n",
        };
        text + "\n"
    }

    fn text_without_advice(&self, board: &Board) -> String {
        if self.shows_grid { picture::of_digits(board, None) } else { String::new() }
    }

    fn write_json(&self, advice: Option<&Advice>, record: &mut Record<'_>) {
        let steps = advice.map(Advice::steps);
        let first = steps.iter().flatten().next();
        record.json("where", first.map(|step| step.house().to_string()));
        record.json(
            "technique",
            first.filter(|_| self.reveal > Reveal::Where).map(|step| step.technique.name()),
        );
        record.json("steps", steps.filter(|_| self.reveal == Reveal::Step).map(step::records));
    }
}
