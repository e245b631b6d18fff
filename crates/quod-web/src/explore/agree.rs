//! Strings that agree with every given one.

use quod::agree::{Agreement, Strings};
use quod::text::{Reader, number};
use quod_report::agree as report;
use quod_report::{Output, Result};

use crate::form::Form;

pub fn ask(asked: &str, form: &Form<'_>, output: &dyn Output) -> Result {
    let strings = form.file("strings", Strings::read)?;
    let with_letters =
        |letters| strings.clone().with_alphabet(&Reader::words(letters).collect::<String>());
    let strings = form.option("alphabet", with_letters)?.unwrap_or(strings);
    let at_least = form.option("at-least", number::parse)?;
    let problem = Agreement::new(strings).at_least(at_least.unwrap_or(1));
    if asked != "find" {
        form.say([format!("--{asked}").as_str()]);
    }
    match asked {
        "find" => report::find(output, &problem),
        "best" => report::best(output, &problem),
        "count" => report::count(output, &problem),
        "list" => report::list(output, &problem, form.needed_option("limit", number::parse)?),
        _ => Err(super::unknown(asked)),
    }
}
