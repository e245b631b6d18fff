//! What `sort` reads: a permutation, two genomes, or one genome and a goal. Genomes are GRIMM's
//! records, each below a line `>name`, or two rows that hold the same values.

use rustc_hash::FxHashSet;

use super::genes::{Genome, semicolon_ends_chromosome};
use crate::reverse::names::{between, name_of};
use crate::reverse::{Permutation, Sort};
use crate::text::{Reader, Source, number, plural, quote};
use crate::{Error, ErrorKind, Header, Result};

impl Sort {
    /// Reads a permutation to sort, or two genomes, of which the first is to become the second.
    /// They are records below lines `>name`, as for GRIMM, or two rows that hold the same values,
    /// which may be any distinct names or numbers.
    ///
    /// ```
    /// let genomes = quod::reverse::Sort::parse("a b c d\na c b d", quod::Header::Detect)?;
    /// assert_eq!(genomes.solve(&quod::Budget::new())?.proven()?.answer.distance, 1);
    /// # Ok::<(), quod::Error>(())
    /// ```
    pub fn parse(text: &str, header: Header) -> Result<Self> {
        Self::read(&Source::new(text, header), None, false)
    }

    /// As [`parse`](Self::parse), within limits and with notes. With a `goal`, the text holds one
    /// order. `signed` makes reversals flip signs even if none is written.
    #[doc(hidden)]
    pub fn read(source: &Source<'_>, goal: Option<&str>, signed: bool) -> Result<Self> {
        source.format("a permutation", &[])?;
        let plain = source.attempt(|| {
            // In a record, `;` may end a chromosome, and the plain reader would pass over it.
            let lines = || source.text().lines();
            if lines().any(|line| line.starts_with('>')) && lines().any(semicolon_ends_chromosome) {
                return Err(Error::input("these lines are records of genomes"));
            }
            let sort = Self::new(Permutation::read(source)?);
            let sort = match goal {
                Some(goal) => sort.to(Permutation::parse(goal, Header::No).map_err(of_goal)?)?,
                None => sort,
            };
            if signed { sort.signed() } else { Ok(sort) }
        });
        let error = match plain {
            Err(error) if error.kind() == ErrorKind::Input => error,
            outcome => return outcome,
        };
        let sort = read_genomes(source, goal)?.ok_or(error)?;
        if !signed && !sort.permutation.is_signed() && source.text().contains('$') {
            source.note("", "no gene has a sign, so reversals flip none; with --signed they do");
        }
        if signed { sort.signed() } else { Ok(sort) }
    }
}

/// A place in the goal would be taken for one in the file.
fn of_goal(error: Error) -> Error {
    Error::input(format!("in the goal, {}", error.message_with_flags()))
}

/// `None` if the text is no more than a faulty permutation.
fn read_genomes(source: &Source<'_>, goal: Option<&str>) -> Result<Option<Sort>> {
    let mut reader = source.reader().with_comments();
    let goal = goal.map(|goal| Genome::of_row(goal, &Reader::new(goal)));
    let (rows, records) = split(&mut reader)?;
    let mut genomes = if !records.is_empty() {
        skip_titles(&rows, &records[0], &reader)?;
        records
    } else if let Some(goal) = &goal {
        Vec::from_iter(joined_rows(rows, goal, &reader))
    } else {
        genomes_in_rows(rows, &reader)?
    };
    if genomes.is_empty() {
        return Ok(None);
    }
    if let Some(extra) = genomes.get(2 - usize::from(goal.is_some())) {
        let remedy = if goal.is_some() { "with --to, give only one" } else { "give two at a time" };
        let message = format!("there are {} here; {remedy}", plural(genomes.len(), "genome"));
        return Err(reader.error_at(extra.heading, message));
    }
    let from_file = genomes.len();
    genomes.extend(goal);
    if let Some(gene) = genomes.iter().find_map(|genome| genome.beyond) {
        return Err(reader.error_at(gene, SEVERAL_CHROMOSOMES));
    }
    if let Some(empty) = genomes.iter().find(|genome| genome.genes.is_empty()) {
        return Err(reader.error_at(empty.heading, "this genome has no genes; list them below it"));
    }
    let sort = match &genomes[..] {
        [start, goal] => between(&start.genes, &goal.genes, &reader)?,
        _ => alone(&genomes[0], &reader)?,
    };
    if from_file == 2 {
        let line = source.line_of(genomes[1].heading);
        source.note(
            genomes[0].heading,
            format!("read two genomes: this one is to become that of line {line}"),
        );
    }
    let Some(ring) = genomes.iter().find(|genome| genome.is_circular()) else {
        return Ok(Some(sort));
    };
    if let Some(row) = genomes[..from_file].iter().find(|genome| !genome.is_circular()) {
        let message = "this genome is linear, but the other is a ring; end both with the same mark";
        return Err(reader.error_at(row.heading, message));
    }
    source.note(ring.end.unwrap_or_default(), "this mark ends a ring, so the genes lie on one");
    Ok(Some(sort.circular(true)))
}

const SEVERAL_CHROMOSOMES: &str = "a second chromosome begins here, and quod does not sort genomes \
    of several chromosomes; give one chromosome at a time";

/// The rows above the first line `>name`, and the records from there on.
fn split<'a>(reader: &mut Reader<'a>) -> Result<(Vec<Genome<'a>>, Vec<Genome<'a>>)> {
    let (mut rows, mut records, mut bytes) = (Vec::new(), Vec::<Genome<'a>>::new(), 0);
    while let Some(line) = reader.next_line() {
        bytes += 2 * size_of::<Genome<'_>>() + 16 * Reader::words(line).count();
        reader.hold(bytes)?;
        if line.trim_start_matches([' ', '\t', '"']).starts_with('>') {
            records.push(Genome::new(line));
        } else if let Some(record) = records.last_mut() {
            record.add_line(line, reader);
        } else if let Some((first, second)) = line.split_once("],").filter(|_| line.contains("[["))
        {
            rows.extend([first, second].map(|row| Genome::of_row(row, reader)));
        } else {
            rows.push(Genome::of_row(line, reader));
        }
    }
    rows.retain(|row| !row.genes.is_empty());
    Ok((rows, records))
}

/// Tells whether most genes of a row are those of `genome`.
fn resembles<'a>(genome: &Genome<'a>) -> impl Fn(&Genome<'_>) -> bool + use<'a> {
    let names: FxHashSet<_> = genome.genes.iter().map(|&gene| name_of(gene)).collect();
    move |row| {
        let shared = row.genes.iter().filter(|gene| names.contains(&*name_of(gene))).count();
        2 * shared > row.genes.len()
    }
}

/// The lines above two genomes are titles or the number of genes, but never more genes.
fn skip_titles(rows: &[Genome<'_>], below: &Genome<'_>, reader: &Reader<'_>) -> Result<()> {
    let is_genome = resembles(below);
    for row in rows {
        if row.genes == [below.genes.len().to_string()] {
            reader.skip(row.heading, "the size");
        } else if is_genome(row) || row.genes.iter().all(|gene| number::is_numeric(gene)) {
            let message = "this line stands above two genomes, and is neither a title nor their \
                size; give two genomes, each in one row or below a line `>name`";
            return Err(reader.error_at(row.heading, message));
        } else {
            reader.skip(row.heading, "a title");
        }
    }
    Ok(())
}

/// The last two rows if they are alike, or else the last if it ends as a chromosome does.
fn genomes_in_rows<'a>(mut rows: Vec<Genome<'a>>, reader: &Reader<'_>) -> Result<Vec<Genome<'a>>> {
    let is_marked = |row: &Genome<'_>| row.end.is_some() && !row.heading.contains('(');
    let count = match &rows[..] {
        [.., a, b] if a.genes.len().min(b.genes.len()) > 1 && resembles(a)(b) => 2,
        [.., a, b] if is_marked(a) => return Err(reader.error_at(b.heading, SEVERAL_CHROMOSOMES)),
        [.., last] if is_marked(last) => 1,
        _ => return Ok(Vec::new()),
    };
    let mut genomes = rows.split_off(rows.len() - count);
    let is_labelled = |row: &Genome<'_>| {
        let is_number = |gene: &&str| number::is_numeric(gene);
        row.genes[0].ends_with(':')
            || (!is_number(&row.genes[0]) && row.genes[1..].iter().all(is_number))
    };
    if let [a, b] = &mut genomes[..]
        && is_labelled(a)
        && is_labelled(b)
        && name_of(a.genes[0]) != name_of(b.genes[0])
    {
        for label in [a.genes.remove(0), b.genes.remove(0)] {
            reader.note(label, format!("took {} as the name of a genome", quote(label)));
        }
    }
    skip_titles(&rows, &genomes[0], reader)?;
    Ok(genomes)
}

/// One order over any number of rows, below titles and perhaps its size.
fn joined_rows<'a>(
    rows: Vec<Genome<'a>>,
    goal: &Genome<'_>,
    reader: &Reader<'_>,
) -> Option<Genome<'a>> {
    let is_data = resembles(goal);
    let mut left: usize = rows.iter().map(|row| row.genes.len()).sum();
    let mut rows = rows.into_iter().skip_while(|row| {
        let is_size = row.genes == [goal.genes.len().to_string()];
        left -= row.genes.len();
        let is_title = !is_data(row) && !row.genes.iter().all(|gene| number::is_numeric(gene));
        let is_skipped = left >= goal.genes.len() && (is_size || is_title);
        if is_skipped {
            reader.skip(row.heading, if is_size { "the size" } else { "a title" });
        }
        is_skipped
    });
    let mut genome = rows.next()?;
    rows.for_each(|row| genome.add_line(row.heading, reader));
    Some(genome)
}

/// One genome and no goal: its genes must be the numbers of a permutation.
fn alone(genome: &Genome<'_>, reader: &Reader<'_>) -> Result<Sort> {
    if let Some(name) = genome.genes.iter().find(|gene| !number::is_numeric(gene)) {
        let message = format!("{} is a name, and names have no sorted order", quote(name));
        return Err(reader.error_at(name, message + "; add a second genome, or give --to"));
    }
    let values = genome.genes.iter().map(|gene| reader.integer(gene)).collect::<Result<_>>()?;
    let permutation =
        Permutation::checked(values).map_err(|flaw| reader.locate(genome.genes[flaw.0], flaw.1))?;
    let has_plus = genome.genes.iter().any(|gene| gene.starts_with('+'));
    Ok(Sort::new(if has_plus { permutation.signed()? } else { permutation }))
}
