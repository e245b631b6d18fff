//! Impartial games.

use quod::Graph;
use quod::game::{Grid, Heaps, Rule, Sequence, Tokens};
use quod::text::{Reader, number};
use quod_report::game::{self as report, tables};
use quod_report::{Output, Result};

use crate::form::Form;

pub fn ask(asked: &str, form: &Form<'_>, output: &dyn Output) -> Result {
    form.say([asked]);
    let budget = &form.budget;
    match asked {
        "grid" => {
            let take = form.optional("take", number::parse)?;
            let grid = form.file("grid", |source| Grid::read(source, take))?;
            form.option("take", Ok)?;
            report::verdict(
                output,
                &grid.misere(form.flag("misere")),
                form.flag("all-moves"),
                budget,
            )
        }
        "heaps" => {
            let rule: Rule = form.argument("rule", str::parse)?;
            let heaps = form.value("sizes", |sizes| {
                form.say(Reader::words(sizes));
                Heaps::new(
                    rule,
                    Reader::words(sizes).map(number::parse).collect::<quod::Result<Vec<u64>>>()?,
                )
            })?;
            report::verdict(
                output,
                &heaps.misere(form.flag("misere")),
                form.flag("all-moves"),
                budget,
            )
        }
        "graph" => {
            let graph = form.file("graph", |source| Graph::read(source, true))?;
            let tokens = form.needed_option("tokens", |labels| {
                let vertices = labels.split(',').map(|label| graph.vertex(label.trim()));
                Tokens::new(graph.clone(), vertices.collect::<quod::Result<Vec<_>>>()?)
            })?;
            report::verdict(
                output,
                &tokens.misere(form.flag("misere")),
                form.flag("all-moves"),
                budget,
            )
        }
        _ => single_heaps(asked, form, output),
    }
}

fn single_heaps(asked: &str, form: &Form<'_>, output: &dyn Output) -> Result {
    let sequence = form.argument("rule", |rule| Sequence::new(rule.parse()?))?;
    let last = || form.argument("last", number::parse);
    match asked {
        "values" => tables::values(output, &sequence, last()?, &form.budget),
        "losing" => {
            let last = last()?;
            tables::losing(output, &sequence.misere(form.flag("misere")), last, &form.budget)
        }
        "period" => {
            let sequence =
                form.option("up-to", number::parse)?.into_iter().fold(sequence, Sequence::up_to);
            tables::period(output, &sequence, &form.budget)
        }
        _ => Err(super::unknown(asked)),
    }
}
