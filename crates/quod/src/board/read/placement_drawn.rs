//! A placement as a drawing of the board.

use super::PlacementReader;
use super::marks::{Meaning, quoted};
use super::sketch::Sketch;
use crate::Result;
use crate::board::{Cell, Square};
use crate::text::{Source, plural};

pub(super) fn is_blank_mark(mark: char) -> bool {
    matches!(mark, '.' | '_' | '-' | '·')
}

impl PlacementReader<'_> {
    /// The one mark that is neither blank, nor a hole or a wall of the board, is the piece.
    pub(super) fn drawn(&self, source: &Source<'_>) -> Result<Vec<Square>> {
        let is_mark = |mark: char| {
            mark != '|' && !"23456789".contains(mark) || self.marks.stated(mark).is_some()
        };
        let remedy = "draw . for an empty square, and one letter for the pieces";
        let sketch = Sketch::read(source, self.marks, is_mark, remedy)?;
        let (reader, board) = (source.reader(), self.board);
        let is_digits = sketch.marks.iter().any(|&(mark, _)| mark == '0');
        let (mut squares, mut kinds) = (Vec::new(), sketch.squares.iter());
        let mut piece: Option<(char, &str)> = None;
        for (row, drawn) in (0..).zip(&sketch.rows) {
            let length = if row < board.rows() { board.row_span(row).count() } else { 0 };
            if drawn.length != length {
                let (has, number) = (plural(drawn.length, "square"), row + 1);
                let message =
                    format!("this row has {has}, but row {number} of {board} has {length}");
                return Err(reader.error_at(drawn.text, message));
            }
            for (column, &kind) in board.row_span(row).zip(&mut kinds) {
                let mark = sketch.marks[usize::from(kind)].0;
                let is_free = board.cell((row, column)) == Some(Cell::Free);
                let is_empty = match self.marks.stated(mark) {
                    Some(meaning) => meaning != Meaning::Piece,
                    None if mark == '1' => !is_digits && self.has_letter(&sketch),
                    None => {
                        is_blank_mark(mark) || mark == '0' || (!is_free && "xX*#".contains(mark))
                    }
                };
                if is_empty {
                    continue;
                }
                let (first, first_row) = *piece.get_or_insert((mark, drawn.text));
                let is_stated = |mark| self.marks.stated(mark).is_some();
                if !is_stated(mark) && (mark != first || !self.marks.pieces.is_empty()) {
                    let (mark, line) = (quoted(mark), source.line_of(first_row));
                    let message = format!(
                        "{mark} is not the mark of the pieces from line {line} on; name it in --pieces or --free"
                    );
                    return Err(reader.error_at(drawn.text, message));
                }
                squares.push((row, column));
            }
        }
        if sketch.rows.len() as u64 != board.rows() {
            let rows = plural(sketch.rows.len(), "row");
            let message = format!("this drawing has {rows}, but {board} has {}", board.rows());
            return Err(reader.error_at(source.text().trim_start(), message));
        }
        if let Some((mark, row)) =
            piece.filter(|(mark, _)| self.marks.likely(*mark) != Some(Meaning::Piece))
        {
            source.note(row, format!("took each {} as a piece", quoted(mark)));
        }
        Ok(squares)
    }

    fn has_letter(&self, sketch: &Sketch<'_>) -> bool {
        sketch.marks.iter().any(|&(mark, _)| self.marks.likely(mark) == Some(Meaning::Piece))
    }
}
