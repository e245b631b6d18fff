//! `tree(…)` and `graph(…)`.

use quod::text::expression::{Input, Parsed, Spacing, expected, name, refuse};
use quod::text::names;
use winnow::Parser as _;
use winnow::ascii::multispace0;
use winnow::combinator::opt;

use super::items::one_less;
use super::{Parser, demand, takes};
use crate::format::{Graph, GraphRules, Kind};

const OPTIONS: [&str; 7] =
    ["connected", "directed", "acyclic", "ordered", "loops", "multi", "from0"];

impl Parser {
    pub(super) fn graph(&mut self, input: &mut Input<'_>, is_tree: bool) -> Parsed<Graph> {
        demand(input, '(', ", as in tree(n) or graph(n, m)")?;
        multispace0.parse_next(input)?;
        let vertices = self.formula(input)?;
        let edges = if is_tree {
            one_less(&vertices)
        } else {
            demand(input, ',', " and the number of edges")?;
            multispace0.parse_next(input)?;
            self.formula(input)?
        };
        let mut rules = GraphRules { is_connected: is_tree, first: 1, ..GraphRules::default() };
        let mut weights = Vec::new();
        while (multispace0.parse_next(input)?, takes(input, ',')?).1 {
            multispace0.parse_next(input)?;
            let option = opt(name).parse_next(input)?;
            let option =
                option.ok_or_else(|| expected(input, "an option, or a weight such as `w:1..9`"))?;
            if takes(input, ':')? {
                multispace0.parse_next(input)?;
                let limit = self.numbers(input, &option.text, Spacing::Loose)?;
                let slot = self.new_slot(&option.text, Kind::Lines);
                weights.push(self.field(slot, limit));
                continue;
            }
            match option.text.as_str() {
                "connected" => rules.is_connected = true,
                "directed" => rules.is_directed = true,
                "acyclic" => rules.is_acyclic = true,
                "ordered" => rules.is_ordered = true,
                "loops" => rules.has_loops = true,
                "multi" => rules.has_repeats = true,
                "from0" => rules.first = 0,
                other => {
                    return Err(refuse(
                        option.at,
                        names::unknown("option", other, OPTIONS).message(),
                    ));
                }
            }
            let has_cycle = rules.has_loops || (rules.has_repeats && !rules.is_directed);
            if has_cycle && (is_tree || rules.is_acyclic) {
                return Err(refuse(
                    option.at,
                    "a loop or a double edge is a cycle, which this graph cannot have",
                ));
            }
        }
        demand(input, ')', " or a comma")?;
        Ok(Graph { slot: self.new_slot("", Kind::Lines), vertices, edges, rules, weights })
    }
}
