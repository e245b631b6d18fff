//! What is known of a rule's single heaps: values, losing heaps and the period.

use quod::Budget;
use quod::game::{PeriodSearch, Sequence};
use serde_json::json;

use super::{explain, picture};
use crate::numbers::push_numbers;
use crate::{Output, Report, Result, Stream};

pub fn values(output: &dyn Output, sequence: &Sequence, last: u64, budget: &Budget) -> Result {
    let mut values = sequence.values(last, budget)?;
    output.draw(|| picture::values(sequence, last, output.budget()))?;
    let mut stream = Stream::table(output);
    let outcome = (0..=last).zip(&mut values).try_for_each(|(heap, value)| {
        let value = value?;
        stream.row(|text| push_numbers(text, [heap, value]), || json!([heap.to_string(), value]))
    });
    let explanation = || explain::values(sequence, last, values.method(), output.budget());
    let after = outcome.and_then(|()| Report::empty(output).explain(|| Ok(explanation()?)));
    stream.finish_table(values.method(), after)
}

pub fn summary(output: &dyn Output, sequence: &Sequence, last: u64, budget: &Budget) -> Result {
    let solved = sequence.summary(last, budget)?;
    output.draw(|| picture::values(sequence, last, output.budget()))?;
    let summary = solved.answer;
    Report::with_answer(output, solved.method, || summary.last.to_string(), || summary.last.into())
        .detail("largest", summary.largest, summary.largest)
        .count("zeros", summary.zeros)
        .explain(|| Ok(explain::values(sequence, last, solved.method, output.budget())?))?
        .finish()
}

pub fn losing(output: &dyn Output, sequence: &Sequence, last: u64, budget: &Budget) -> Result {
    let mut losing = sequence.losing(last, budget)?;
    output.draw(|| picture::losing(sequence, last, output.budget()))?;
    let (mut stream, mut count) = (Stream::table(output), 0_u64);
    let outcome = losing.try_for_each(|heap| {
        let heap = heap?;
        count += 1;
        stream.row(|text| push_numbers(text, [heap]), || json!([heap.to_string()]))?;
        // A short list may have long gaps, in which its rows should not wait.
        if count < 256 { stream.flush() } else { Ok(()) }
    });
    let explanation = || explain::losing(sequence, last, count, losing.method());
    let after = outcome.and_then(|()| Report::empty(output).explain(|| Ok(explanation())));
    stream.finish_table(losing.method(), after)
}

pub fn period(output: &dyn Output, sequence: &Sequence, budget: &Budget) -> Result {
    match sequence.period(budget)? {
        PeriodSearch::Proven(solved) => {
            output.draw(|| picture::period(sequence, &solved.answer, output.budget()))?;
            Report::new(output, solved.answer.length, solved.method)
                .count("preperiod", solved.answer.preperiod)
                .explain(|| Ok(explain::period(sequence, &solved, output.budget())?))?
                .finish()
        }
        PeriodSearch::Unproven { searched, method, limit, .. } => {
            // The limit may be the deadline, and the picture needs only a moment.
            output.draw(|| picture::values(sequence, searched, &Budget::new()))?;
            Report::unknown(output, method)
                .count("searched", searched)
                .explain(|| Ok(explain::no_period(searched)))?
                .finish_unproven(&limit)
        }
    }
}
