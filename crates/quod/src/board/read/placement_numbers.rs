//! A placement as numbers: pairs or triples, or a column for each row.

use super::PlacementReader;
use super::sketch::{offset, span};
use crate::board::Square;
use crate::text::{Reader, Source};
use crate::{Error, Result};

impl PlacementReader<'_> {
    pub(super) fn numbers(&self, source: &Source<'_>) -> Result<Vec<Square>> {
        let mut reader = source.reader().with_comments();
        reader.skip_titles_above_numbers(source.header())?;
        let (mut values, mut row, mut lengths) = (Vec::new(), Vec::new(), Vec::new());
        while reader.next_row(&mut row)? {
            for value in &row {
                reader.integer::<u64>(value)?;
            }
            values.extend_from_slice(&row);
            lengths.push(row.len());
            reader.hold(3 * size_of_val(values.as_slice()))?;
        }
        let is_column = lengths.iter().all(|&length| length == 1);
        let size =
            values.first().filter(|_| lengths[0] == 1).map(|first| reader.integer::<u64>(first));
        let size = size.transpose()?.filter(|&size| match is_column {
            // The first of a column of numbers is its size only if the others fill the board.
            true => size == lengths.len() as u64 - 1 && (size == 0 || size == self.board.rows()),
            false => true,
        });
        let skipped = usize::from(size.is_some());
        let (data, lengths) = (&values[skipped..], &lengths[skipped..]);
        let squares = match self.is_per_row(source, data, lengths, size)? {
            true => self.per_row(&reader, data)?,
            false => self.tuples(&reader, data, lengths)?,
        };
        match size {
            Some(size) if size != squares.len() as u64 => {
                let cause = format!("the size line says {size}, but {} follow", squares.len());
                Err(reader.error_at(values[0], format!("{cause}; correct it, or write row,column")))
            }
            _ => Ok(squares),
        }
    }

    /// Only a bare run of numbers can be a column for each row: `2 4 1 3`, but not `2,4 1,3`.
    fn is_per_row(
        &self,
        source: &Source<'_>,
        values: &[&str],
        lengths: &[usize],
        size: Option<u64>,
    ) -> Result<bool> {
        if self.per_row && !self.board.is_flat() {
            return Err(Error::input("--per-row needs a board with rows; leave it out"));
        }
        if self.per_row || values.is_empty() || !self.board.is_flat() {
            return Ok(self.per_row);
        }
        let text = source.text();
        let gap = |two: &[&str]| &text[offset(text, two[0]) + two[0].len()..offset(text, two[1])];
        let commas = values.windows(2).filter(|two| gap(two).contains(',')).count();
        let is_run = lengths.len() == 1 && (commas == 0 || commas == values.len() - 1);
        let (count, rows) = (values.len() as u64, self.board.rows());
        let is_pair = is_run && count == 2 && rows != 2;
        if is_pair || !(is_run || lengths.iter().all(|&length| length == 1)) {
            return Ok(false);
        }
        let can_pair = is_run && count % 2 == 0;
        let known = if size.is_some() { size } else { (self.pieces)()? };
        let run = span(text, values);
        let per_row = known == Some(count) || (!can_pair && count == rows);
        if per_row {
            source.note(run, "took the numbers as a column for each row, from the top");
        } else if can_pair && known != Some(count / 2) {
            let other = "if they are a column for each row, add --per-row";
            source.note(run, format!("took the numbers as pairs of row and column; {other}"));
        }
        Ok(per_row)
    }

    fn square(&self, reader: &Reader<'_>, known: &[u64], values: &[&str]) -> Result<Square> {
        let mut coordinates = known.to_vec();
        for value in values {
            let position = reader.integer::<u64>(value)?.checked_sub(1);
            coordinates.push(
                position.ok_or_else(|| reader.error_at(value, "rows and columns count from 1"))?,
            );
        }
        let outside =
            || reader.error_at(values[0], format!("this square lies outside {}", self.board));
        self.board.locate(&coordinates).ok_or_else(outside)
    }

    fn per_row(&self, reader: &Reader<'_>, values: &[&str]) -> Result<Vec<Square>> {
        (0..).zip(values).map(|(row, &value)| self.square(reader, &[row], &[value])).collect()
    }

    fn tuples(
        &self,
        reader: &Reader<'_>,
        mut values: &[&str],
        lengths: &[usize],
    ) -> Result<Vec<Square>> {
        let (size, mut squares) = (self.board.dimensions(), Vec::new());
        for &length in lengths {
            let row;
            (row, values) = values.split_at(length);
            for tuple in row.chunks(size) {
                if tuple.len() < size {
                    let fault = match size {
                        2 => "this row has no column; write row,column, or add --per-row",
                        _ => "this square lacks a number; write a,b,c",
                    };
                    return Err(reader.error_at(tuple[0], fault));
                }
                squares.push(self.square(reader, &[], tuple)?);
            }
        }
        Ok(squares)
    }
}
