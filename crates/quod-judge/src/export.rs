//! A test set with its checker, laid out for online-judge-tools or as an ICPC problem package.

use std::collections::HashSet;
use std::str::FromStr;

use quod::text::names;
use quod::{Budget, Error, Header, Result};

use crate::generate::{Recipe, edge_count};
use crate::{Bound, Format, Problem, Size};

const MOST_EDGE_CASES: u64 = 12;

/// The tool that an export is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A package in the legacy ICPC format, as `verifyproblem` reads it.
    Icpc,
    /// The `test` folder of `oj test`.
    Oj,
}

impl FromStr for Layout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        names::find("format", text, &[("icpc", Self::Icpc), ("oj", Self::Oj)])
    }
}

/// What to export.
pub struct Export<'a> {
    pub problem: &'a Problem,
    pub bounds: &'a [Bound],
    pub layout: Layout,
    pub seed: u64,
    /// What the scripts run where `QUOD` is not set and `quod` is not on the path.
    pub fallback: &'a str,
}

/// A file to write. Its path is relative, with `/` between folders.
pub struct File {
    pub path: String,
    pub text: String,
    pub is_script: bool,
}

fn plain(path: impl Into<String>, text: impl Into<String>) -> File {
    File { path: path.into(), text: text.into(), is_script: false }
}

impl Export<'_> {
    pub fn files(&self, budget: &Budget) -> Result<Vec<File>> {
        let format = self.problem.format.with_bounds(self.bounds)?;
        let mut files = match self.layout {
            Layout::Icpc => self.package(&format),
            Layout::Oj => vec![self.script(
                "check",
                &format!("exec \"$quod\" judge check {} \"$@\"", self.problem.name),
            )],
        };
        let mut seen = HashSet::new();
        let mut bytes = 0.0;
        for (name, recipe) in self.tests(&format) {
            let input = format.render_within(&recipe.draft(&format, budget)?, budget)?;
            bytes += 2.0 * input.len() as f64;
            budget.reserve(bytes, "these tests")?;
            if !seen.insert(input.clone()) {
                continue;
            }
            let answer = self.problem.solve(&input, Header::No, budget)?;
            let (folder, ending) = match self.layout {
                Layout::Oj => ("test", "out"),
                Layout::Icpc if name.ends_with("sample") => ("data/sample", "ans"),
                Layout::Icpc => ("data/secret", "ans"),
            };
            files.push(plain(format!("{folder}/{name}.in"), input));
            files.push(plain(format!("{folder}/{name}.{ending}"), answer));
        }
        Ok(files)
    }

    fn tests(&self, format: &Format) -> impl Iterator<Item = (String, Recipe)> {
        let seeded = |kind, size, indices: std::ops::Range<u64>| {
            indices.map(move |index| (kind, Recipe::new(size, self.seed, index)))
        };
        let last = edge_count(format) - 1;
        let edges = (0..MOST_EDGE_CASES).map(move |step| {
            ("edge", Recipe::new(Size::Edge, 0, step * last / (MOST_EDGE_CASES - 1)))
        });
        let tests = seeded("sample", Size::Small, 0..1)
            .chain(edges)
            .chain(seeded("small", Size::Small, 1..9))
            .chain(seeded("random", Size::Random, 0..8))
            .chain(seeded("max", Size::Max, 0..4));
        tests
            .enumerate()
            .map(|(index, (kind, recipe))| (format!("{:02}-{kind}", index + 1), recipe))
    }

    fn script(&self, path: &str, body: &str) -> File {
        let fallback = shell_words::quote(self.fallback);
        let text = format!(
            "#!/bin/sh\nquod=${{QUOD:-$(command -v quod || printf %s {fallback})}}\n{body}\n"
        );
        File { is_script: true, ..plain(path, text) }
    }

    fn package(&self, format: &Format) -> Vec<File> {
        let Problem { name, title, source, .. } = self.problem;
        let bounds: String = self
            .bounds
            .iter()
            .map(|bound| format!(" --bound {}", shell_words::quote(&bound.to_string())))
            .collect();
        // Any code but 42 and 43 is a judge error, which is right where quod itself gives up.
        let verdict = "case $? in 0) exit 42 ;; 1) exit 43 ;; *) exit 1 ;; esac";
        let programs = [
            ("input_validators", format!("\"$quod\" judge validate {name}{bounds} >&2\n{verdict}")),
            (
                "output_validators",
                format!(
                    "\"$quod\" judge check {name} \"$1\" - >\"$3/judgemessage.txt\" 2>&1\n{verdict}"
                ),
            ),
            ("submissions/accepted", format!("exec \"$quod\" judge solve {name}")),
        ];
        let config = format!("name: {title:?}\nsource: {source:?}\nvalidation: custom\n");
        let mut files = vec![
            plain("problem.yaml", config),
            plain("problem_statement/problem.en.tex", self.statement(format)),
        ];
        for (folder, body) in programs {
            files.push(File {
                is_script: true,
                ..plain(
                    format!("{folder}/quod/build"),
                    "#!/bin/sh\n# There is nothing to compile.\n",
                )
            });
            files.push(self.script(&format!("{folder}/quod/run"), &body));
        }
        files
    }

    fn statement(&self, format: &Format) -> String {
        let limits: String =
            format.limits().iter().map(|(limit, _)| format!("\n{}\n", latex(limit))).collect();
        format!(
            "\\problemname{{{}}}\n\n{}\n\n\\section*{{Input}}\n\nThe input is {}.\n{limits}\n\\section*{{Output}}\n\nPrint {}.\n",
            latex(self.problem.title),
            latex(self.problem.task),
            latex(&format.layout()),
            latex(self.problem.output),
        )
    }
}

fn latex(text: &str) -> String {
    let escaped = text.replace("<=", "$\\le$").replace('^', "\\^{}");
    let part = |(index, part): (usize, &str)| {
        if index % 2 == 1 { format!("\\texttt{{{part}}}") } else { part.into() }
    };
    escaped.split('`').enumerate().map(part).collect()
}
