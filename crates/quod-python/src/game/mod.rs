//! Impartial games, and the rules that they are played by.

mod position;
mod tables;

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString, PyTuple};
use quod::game::Rule;

pub use self::position::Position;
pub use self::tables::{PositionTable, Sequence, vertex_values};
use crate::convert::{OrRaise, whole, wholes};
use crate::job::Job;

/// How many numbers a position of this rule has.
#[pyfunction]
pub fn rule_numbers(rule: &str) -> PyResult<usize> {
    Ok(rule.parse::<Rule>().or_raise()?.numbers())
}

/// A name, a function from a heap to its options, or the amounts that may be taken.
fn read_rule(rule: &Bound<'_, PyAny>, job: &Job) -> PyResult<Rule> {
    if let Ok(name) = rule.cast::<PyString>() {
        return name.to_cow()?.parse().or_raise();
    }
    if !rule.is_callable() {
        return Rule::take(wholes(rule)?).or_raise();
    }
    let name = rule.getattr("__name__").map_or("custom".into(), |name| name.to_string());
    let (function, job) = (rule.clone().unbind(), job.clone());
    Ok(Rule::visiting(name, move |heap, visit| {
        job.call(|py| {
            let mut leaves = Vec::new();
            for option in function.bind(py).call1((heap,))?.try_iter()? {
                read_leaves(&option?, &mut leaves)?;
                visit(&leaves);
            }
            Ok(())
        });
    }))
}

/// One heap may stand for a list of one. The usual types come first, since a failed try is slow.
fn read_leaves(option: &Bound<'_, PyAny>, leaves: &mut Vec<u64>) -> PyResult<()> {
    let heap = |heap: &Bound<'_, PyAny>| heap.extract().or_else(|_| whole(heap));
    leaves.clear();
    if option.is_exact_instance_of::<PyInt>() {
        leaves.push(heap(option)?);
    } else if let Ok(parts) = option.cast_exact::<PyTuple>() {
        for part in parts.iter_borrowed() {
            leaves.push(heap(&part)?);
        }
    } else if let Ok(parts) = option.cast_exact::<PyList>() {
        for part in parts {
            leaves.push(heap(&part)?);
        }
    } else if let Ok(only) = option.extract() {
        leaves.push(only);
    } else if option.hasattr("__iter__")? {
        *leaves = wholes(option)?;
    } else {
        leaves.push(whole(option)?);
    }
    Ok(())
}
