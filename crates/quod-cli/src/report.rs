//! One answer with its witness and details, as text or as a JSON object.

use std::fmt::Display;

use quod::{Modulus, Unproven};
use serde_json::{Map, Value};

use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::output;

/// The last line of an explanation that works with exact counts.
pub fn modulus_note(modulus: Option<Modulus>) -> String {
    modulus
        .map(|modulus| format!("The answer is the remainder of the count modulo {modulus}.\n"))
        .unwrap_or_default()
}

/// Collects a command's output, in the one format that was asked for.
#[must_use = "a report prints when it is finished"]
pub struct Report<'a> {
    context: &'a Context,
    text: String,
    json: Map<String, Value>,
}

impl<'a> Report<'a> {
    /// A proven answer: a word or a count, which JSON holds as a string.
    pub fn new(context: &'a Context, answer: impl Display, method: &str) -> Self {
        Self::with_answer(context, method, || answer.to_string(), || answer.to_string().into())
    }

    /// A proven answer that JSON holds as something other than a string.
    pub fn with_answer(
        context: &'a Context,
        method: &str,
        text: impl FnOnce() -> String,
        json: impl FnOnce() -> Value,
    ) -> Self {
        Self::empty(context)
            .witness("answer", text, json)
            .json_only("method", method)
            .json_only("proven", true)
    }

    /// A search that a limit stopped. End it with [`finish_unproven`](Self::finish_unproven).
    pub fn unknown(context: &'a Context, method: &str) -> Self {
        Self::with_answer(context, method, || "unknown".into(), || Value::Null)
            .json_only("proven", false)
    }

    /// No answer line: for what follows a table.
    pub fn empty(context: &'a Context) -> Self {
        Self { context, text: String::new(), json: Map::new() }
    }

    /// Adds lines of text without a label, or the JSON key. Empty text adds no line.
    pub fn witness(
        mut self,
        key: &str,
        text: impl FnOnce() -> String,
        json: impl FnOnce() -> Value,
    ) -> Self {
        if self.context.options.json {
            self.json.insert(key.into(), json());
        } else {
            let lines = text();
            self.text.push_str(&lines);
            if !lines.is_empty() && !lines.ends_with('\n') {
                self.text.push('\n');
            }
        }
        self
    }

    /// Adds the line `label: text`, or the JSON key `label`.
    pub fn detail(self, label: &str, text: impl Display, json: impl Into<Value>) -> Self {
        self.witness(label, || format!("{label}: {text}"), || json.into())
    }

    /// A detail that is a count, a heap size or an index, which JSON holds as a decimal string.
    pub fn count(self, label: &str, count: impl Display) -> Self {
        let digits = count.to_string();
        self.detail(label, &digits, digits.as_str())
    }

    /// Adds a JSON key that the text form leaves out.
    pub fn json_only(self, key: &str, value: impl Into<Value>) -> Self {
        self.witness(key, String::new, || value.into())
    }

    /// Adds the reasoning if `--explain` asks for it. Call it last.
    pub fn explain(self, reasoning: impl FnOnce() -> Result<String>) -> Result<Self> {
        if !self.context.options.explain {
            return Ok(self);
        }
        let reasoning = reasoning()?;
        Ok(self.witness("explanation", || format!("\n{reasoning}"), || reasoning.trim_end().into()))
    }

    /// Adds `lower:` and `upper:`, which follow the best witness and its details.
    pub fn bounds<T>(self, unproven: &Unproven<T>) -> Self {
        self.count("lower", unproven.lower).count("upper", unproven.upper)
    }

    /// The text lines, or the JSON object on one line.
    pub fn render(self) -> String {
        if self.context.options.json {
            format!("{}\n", Value::Object(self.json))
        } else {
            self.text
        }
    }

    /// Prints, for exit code 0.
    pub fn finish(self) -> Result {
        output::print(self.context, self.render())
    }

    /// Prints a JSON object: these keys, then a long list of `items`, then the keys of `after`.
    pub fn finish_around_list(self, key: &str, items: &[u8], after: Self) -> Result {
        let (context, before, after) = (self.context, self.render(), after.render());
        let comma = if after.starts_with("{}") { "" } else { "," };
        output::print(context, format!("{},\"{key}\":[", &before[..before.len() - "}\n".len()]))?;
        output::print(context, items)?;
        output::print(context, format!("]{comma}{}", &after[1..]))
    }

    /// Prints, for exit code 1.
    pub fn finish_with_fault(self) -> Result {
        self.finish_with(Failure::Fault)
    }

    /// Prints, for exit code 3 and a message that names the limit.
    pub fn finish_unproven(self, limit: &quod::Error) -> Result {
        self.finish_with(limit.clone().into())
    }

    /// A closed pipe must not turn a verdict into success.
    fn finish_with(self, failure: Failure) -> Result {
        match self.finish() {
            Ok(()) | Err(Failure::ClosedPipe) => Err(failure),
            unwritten => unwritten,
        }
    }
}
