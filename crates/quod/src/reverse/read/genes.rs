//! Splits lines into genes. Names such as `trnL(uur)` and `5'UTR` hold brackets and apostrophes,
//! which the general reader would take apart.

use crate::text::Reader;

/// The genes of a genome, and the marks that end its chromosomes.
#[derive(Debug, Default)]
pub(super) struct Genome<'a> {
    /// The line `>name`, or the row.
    pub(super) heading: &'a str,
    pub(super) genes: Vec<&'a str>,
    /// The mark that ends its first chromosome.
    pub(super) end: Option<&'a str>,
    /// The first gene after that mark.
    pub(super) beyond: Option<&'a str>,
    /// How many brackets around the genes are open.
    depth: usize,
}

impl<'a> Genome<'a> {
    pub(super) fn new(heading: &'a str) -> Self {
        Self { heading, ..Self::default() }
    }

    pub(super) fn of_row(line: &'a str, reader: &Reader<'_>) -> Self {
        let mut genome = Self::new(line);
        genome.add_line(line, reader);
        genome
    }

    /// MGRA ends a ring with `@`, and UniMoG with a `)` that closes nothing.
    pub(super) fn is_circular(&self) -> bool {
        matches!(self.end, Some("@" | ")"))
    }

    pub(super) fn add_line(&mut self, line: &'a str, reader: &Reader<'_>) {
        let (line, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
        if !comment.is_empty() {
            reader.skip(comment, "a comment");
        }
        let semicolon_ends = semicolon_ends_chromosome(line);
        let mut rest = line;
        while let Some(mark) = rest.chars().next() {
            let mut length = mark.len_utf8();
            match mark {
                // A spreadsheet writes -4 as `(4)`, which must not pass for 4.
                '(' if self.end.is_none()
                    && !self.genes.is_empty()
                    && first_gene(rest).0.ends_with(')') =>
                {
                    length = first_gene(rest).1;
                    self.genes.push(&rest[..length]);
                }
                '[' | '(' => self.depth += 1,
                ']' => self.depth = self.depth.saturating_sub(1),
                ')' if self.depth > 0 => {
                    self.depth -= 1;
                    self.end = self.end.or(Some("$"));
                }
                '$' | '|' | '@' | ')' => self.end = self.end.or(Some(&rest[..1])),
                ';' if semicolon_ends => self.end = self.end.or(Some("$")),
                _ if separates(mark) => {}
                _ => {
                    let gene;
                    (gene, length) = first_gene(rest);
                    self.beyond = self.beyond.or(self.end.map(|_| gene));
                    self.genes.push(gene);
                }
            }
            rest = &rest[length..];
        }
    }
}

/// GRIMM ends a chromosome with `;`, but a spreadsheet puts it between all values.
pub(super) fn semicolon_ends_chromosome(line: &str) -> bool {
    line.contains(';') && line.split(';').any(|cell| cell.split_whitespace().nth(1).is_some())
}

fn separates(character: char) -> bool {
    character.is_whitespace() || ",;\u{200b}\u{feff}\u{1a}".contains(character)
}

/// The gene with which `text` begins, and its length with any quotes.
fn first_gene(text: &str) -> (&str, usize) {
    for quote in ['"', '\''] {
        if let Some((inside, _)) = text.strip_prefix(quote).and_then(|rest| rest.split_once(quote))
        {
            return (inside, inside.len() + 2);
        }
    }
    let mut depth = 0;
    let ends = |character: char| {
        match character {
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            _ => return separates(character) || "$])".contains(character),
        }
        false
    };
    let length = text.find(ends).unwrap_or(text.len());
    (&text[..length], length)
}
