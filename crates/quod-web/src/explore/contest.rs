//! The catalogue's contest problems, in their own formats.

use quod::text::number;
use quod_judge::{CATALOGUE, Problem, Verdict};
use quod_report::{Output, Report, Result};
use serde_json::{Value, json};

use crate::form::Form;

pub fn catalogue() -> Value {
    let entry = |problem: &&Problem| {
        json!({
            "name": problem.name,
            "title": problem.title,
            "source": problem.source,
            "task": problem.task,
            "input": problem.format().layout(),
            "output": problem.output,
        })
    };
    CATALOGUE.iter().map(entry).collect()
}

pub fn ask(asked: &str, form: &Form<'_>, output: &dyn Output) -> Result {
    form.say([asked]);
    let (problem, budget) = (form.argument("problem", quod_judge::find)?, &form.budget);
    match asked {
        "solve" => {
            let solved = form.file("input", |input| problem.solve_source(input))?;
            output.print(&solved)
        }
        "check" => {
            let verdict =
                form.file("input", |input| problem.check_source(input, form.text("output")))?;
            form.file("output", |_| Ok(()))?;
            match verdict {
                Verdict::Right => Report::new(output, "OK", problem.method).finish(),
                Verdict::Wrong(reason) => Report::new(output, "WRONG", problem.method)
                    .detail("reason", &reason, reason.as_str())
                    .finish_with_fault(),
            }
        }
        "gen" => {
            let size = form.needed_option("size", str::parse)?;
            let seed = form.needed_option("seed", number::parse)?;
            output.print(&quod_judge::generate(problem.format(), size, seed, budget)?)
        }
        _ => Err(super::unknown(asked)),
    }
}
