//! Placements in files: pairs, a column for each row, chess squares, a drawing, or vertices.

use super::marks::Marks;
use super::placement_drawn::is_blank_mark;
use super::titles::is_rule;
use crate::Result;
use crate::board::{Board, Outline, Square};
use crate::text::{Reader, Source, number, quote};

/// How many lines are looked at to tell the form.
const TELLING_LINES: usize = 64;

/// What is known about a placement before it is read.
#[doc(hidden)]
pub struct PlacementReader<'a> {
    pub board: &'a Board,
    pub marks: &'a Marks,
    /// Whether bare numbers are known to be a column for each row.
    pub per_row: bool,
    /// How many pieces are expected, if that is known. It is asked only to settle a doubt.
    pub pieces: &'a dyn Fn() -> Result<Option<u64>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Numbers,
    Chess,
    Drawn,
}

/// The column and the rank of `a1` or `Qa1`.
fn chess_square(word: &str) -> Option<(u64, &str)> {
    let (letters, rank) = word.split_at(word.find(|c: char| c.is_ascii_digit())?);
    let mut letters = letters.chars().rev();
    let file = letters.next().filter(char::is_ascii_alphabetic)?;
    let is_named = match (letters.next(), letters.next()) {
        (Some(piece), None) => file.is_ascii_lowercase() && "KQRBN♔♕♖♗♘♚♛♜♝♞".contains(piece),
        (piece, _) => piece.is_none(),
    };
    let column = u64::from(file.to_ascii_lowercase() as u8 - b'a');
    (is_named && rank.bytes().all(|byte| byte.is_ascii_digit())).then_some((column, rank))
}

impl PlacementReader<'_> {
    /// The squares, in the file's order.
    pub fn read(&self, source: &Source<'_>) -> Result<Vec<Square>> {
        source.format("a placement", &[])?;
        if self.board.outline() == Outline::Graph {
            return self.vertices(source);
        }
        match self.form(source.text()) {
            Form::Numbers => self.numbers(source),
            Form::Chess => self.chess(source),
            Form::Drawn => self.drawn(source),
        }
    }

    /// The form that most lines have, so that neither a title nor a damaged line decides.
    fn form(&self, text: &str) -> Form {
        if self.per_row || !self.board.is_flat() {
            return Form::Numbers;
        }
        let of_line = |line: &str| {
            let words = || Reader::words(line);
            let marks = || words().flat_map(str::chars);
            let is_matrix = marks().all(|mark| "01.".contains(mark))
                && words()
                    .any(|word| word.starts_with('0') || word.len() as u64 == self.board.columns())
                && self.board.columns() > 2;
            let is_empty = |mark| is_blank_mark(mark) || self.marks.stated(mark).is_some();
            if !is_matrix && words().all(number::is_numeric) {
                Some(Form::Numbers)
            } else if words().all(|word| chess_square(word).is_some()) {
                Some(Form::Chess)
            } else {
                let drawn =
                    marks().filter(|&mark| is_empty(mark) || self.marks.likely(mark).is_some());
                let could_underline =
                    is_rule(line) && marks().count() as u64 != self.board.columns();
                (3 * drawn.count() > marks().count() && !could_underline).then_some(Form::Drawn)
            }
        };
        let mut reader = Reader::new(text);
        let lines = std::iter::from_fn(|| reader.next_line()).take(TELLING_LINES);
        let lines = lines.filter(|line| Reader::words(line).next().is_some());
        let forms: Vec<Form> =
            lines.filter(|line| !line.starts_with('#')).filter_map(of_line).collect();
        let votes = |form: &Form| forms.iter().filter(|other| *other == form).count();
        let is_all_walled = || text.contains("#.") || text.contains("# .");
        forms.iter().copied().max_by_key(votes).unwrap_or(if is_all_walled() {
            Form::Drawn
        } else {
            Form::Numbers
        })
    }

    fn vertices(&self, source: &Source<'_>) -> Result<Vec<Square>> {
        let mut reader = source.reader().with_comments();
        let is_vertex = |word: &str| self.board.square_named(word).is_ok();
        reader.skip_titles(|line, _| {
            Ok(!Reader::words(line).any(is_vertex) && line.contains(char::is_alphabetic))
        })?;
        let mut squares = Vec::new();
        while let Some(label) = reader.next_value()? {
            squares
                .push(self.board.square_named(label).map_err(|error| reader.locate(label, error))?);
            reader.hold(size_of_val(squares.as_slice()))?;
        }
        Ok(squares)
    }

    fn chess(&self, source: &Source<'_>) -> Result<Vec<Square>> {
        let mut reader = source.reader().with_comments();
        reader.skip_titles(|line, _| {
            Ok(!Reader::words(line).any(|word| chess_square(word).is_some()))
        })?;
        let mut squares = Vec::new();
        while let Some(word) = reader.next_value()? {
            let square = chess_square(word).and_then(|(column, rank)| {
                let row =
                    self.board.rows().checked_sub(rank.parse().ok().filter(|&rank| rank > 0)?)?;
                self.board.square_at(&[row, column])
            });
            let remedy = "write it like a1, which is the bottom left one";
            let message = || format!("{} is no square of {}; {remedy}", quote(word), self.board);
            squares.push(square.ok_or_else(|| reader.error_at(word, message()))?);
            reader.hold(size_of_val(squares.as_slice()))?;
        }
        Ok(squares)
    }
}
