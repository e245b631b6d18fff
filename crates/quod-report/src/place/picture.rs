//! Pictures of placements: the pieces, and the squares that they attack.

use quod::place::{Board, Cell, Conflict, Piece, Square, Threats, peaceful};
use quod::text::plural;

use crate::Picture;
use crate::canvas::{Anchor, BLUE, INK, MUTED, ORANGE, PALE_BLUE, PAPER, Point, RULE, SHADE};

/// A sheet shows this many placements.
pub const SHEET: usize = 24;
/// Of a larger board, the top left corner is shown.
const MAX_SIDE: u64 = 60;
const MAX_SIDE_ON_SHEET: u64 = 24;
const LABEL_ROOM: f64 = 20.0;
const GAP: f64 = 14.0;
const DARK_BLUE: &str = "#b4d0e8";

/// The visible part of a board.
struct View<'a> {
    board: &'a Board,
    rows: u64,
    columns: u64,
    unit: f64,
}

impl<'a> View<'a> {
    fn new(board: &'a Board, max_side: u64, room: f64) -> Self {
        let (rows, columns) = (board.rows().min(max_side), board.columns().min(max_side));
        let unit = (room / rows.max(columns).max(1) as f64).clamp(8.0, 40.0).floor();
        Self { board, rows, columns, unit }
    }

    fn size(&self) -> Point {
        (self.columns as f64 * self.unit, self.rows as f64 * self.unit)
    }

    fn centre(&self, origin: Point, (row, column): Square) -> Point {
        (origin.0 + (column as f64 + 0.5) * self.unit, origin.1 + (row as f64 + 0.5) * self.unit)
    }

    fn shows(&self, (row, column): Square) -> bool {
        row < self.rows && column < self.columns
    }

    fn squares(&self) -> impl Iterator<Item = Square> {
        (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (row, column)))
    }

    fn draw_board(&self, picture: &mut Picture, origin: Point, attacked: impl Fn(Square) -> bool) {
        for square in self.squares() {
            let (x, y) = self.centre(origin, square);
            let (half, dark) = (self.unit / 2.0, (square.0 + square.1) % 2 == 1);
            let fill = match self.board.cell(square) {
                Some(Cell::Wall) => INK,
                Some(Cell::Free) if attacked(square) => [PALE_BLUE, DARK_BLUE][usize::from(dark)],
                Some(Cell::Free) if dark => SHADE,
                _ => PAPER,
            };
            picture.rectangle((x - half, y - half), (self.unit, self.unit), fill, RULE);
            if self.board.cell(square) == Some(Cell::Hole) {
                for arm in [-0.4 * half, 0.4 * half] {
                    picture.line((x - arm, y - arm.abs()), (x + arm, y + arm.abs()), MUTED, 1.0);
                }
            }
        }
        picture.rectangle(origin, self.size(), "none", MUTED);
    }

    fn draw(&self, picture: &mut Picture, origin: Point, piece: &Piece, placement: &[Square]) {
        let mut threats = Threats::new(piece, self.board);
        for &square in placement.iter().filter(|&&square| self.board.cell(square).is_some()) {
            threats.iter_mut().for_each(|threats| threats.place(square));
        }
        self.draw_board(picture, origin, |at| threats.as_ref().is_some_and(|all| all.covers(at)));
        for &square in placement.iter().filter(|&&square| self.shows(square)) {
            picture.circle(self.centre(origin, square), 0.32 * self.unit, BLUE);
        }
    }

    /// A picture with room for this view, and its rows and columns numbered.
    fn numbered(&self, title: String) -> Picture {
        let (width, height) = self.size();
        let mut picture = Picture::new(title, (width + LABEL_ROOM, height + LABEL_ROOM));
        let every = if self.unit < 18.0 { 5 } else { 1 };
        let place = |number: u64| LABEL_ROOM + (number as f64 - 0.5) * self.unit;
        for row in (every..=self.rows).step_by(every as usize) {
            picture.text(
                (LABEL_ROOM - 5.0, place(row)),
                &row.to_string(),
                11.0,
                MUTED,
                Anchor::End,
            );
        }
        for column in (every..=self.columns).step_by(every as usize) {
            let at = (place(column), LABEL_ROOM - 10.0);
            picture.text(at, &column.to_string(), 11.0, MUTED, Anchor::Middle);
        }
        picture
    }

    fn add_notes(&self, picture: &mut Picture) {
        if self.squares().any(|square| self.board.cell(square) != Some(Cell::Free)) {
            picture.note("A cross is a hole; a black square is a wall.");
        }
        if (self.rows, self.columns) != (self.board.rows(), self.board.columns()) {
            picture.note(format!(
                "Only the top left {}x{} squares are shown.",
                self.rows, self.columns
            ));
        }
    }
}

const LEGEND: &str = "Discs are pieces; blue squares are attacked.";
const ORIGIN: Point = (LABEL_ROOM, LABEL_ROOM);

/// One placement with its attacked squares. If it has a flaw, that is marked.
pub fn placement(piece: &Piece, board: &Board, placement: &[Square]) -> Picture {
    let view = View::new(board, MAX_SIDE, 560.0);
    let mut picture = view.numbered(format!("{} × {piece} on {board}", placement.len()));
    view.draw(&mut picture, ORIGIN, piece, placement);
    picture.note(LEGEND);
    if let Err(conflict) = peaceful(piece, board, placement) {
        let culprits = match conflict {
            Conflict::Attack(one, other) => vec![one, other],
            Conflict::NotFree(square) | Conflict::Repeated(square) => vec![square],
            _ => Vec::new(),
        };
        let shown = culprits.into_iter().filter(|&square| view.shows(square));
        let centres: Vec<Point> = shown.map(|square| view.centre(ORIGIN, square)).collect();
        if let [from, to] = centres[..] {
            picture.line(from, to, ORANGE, 0.08 * view.unit);
        }
        centres.iter().for_each(|&centre| picture.circle(centre, 0.34 * view.unit, ORANGE));
        let mark = if centres.is_empty() { "Outside the picture" } else { "In orange" };
        picture.note(format!("{mark}: {conflict}."));
    }
    view.add_notes(&mut picture);
    picture
}

/// An empty board, with a line of text below it.
pub fn bare(board: &Board, note: &str) -> Picture {
    let view = View::new(board, MAX_SIDE, 560.0);
    let mut picture = view.numbered(format!("The board {board}"));
    view.draw_board(&mut picture, ORIGIN, |_| false);
    picture.note(note);
    view.add_notes(&mut picture);
    picture
}

/// The first [`SHEET`] placements, side by side.
pub fn sheet(piece: &Piece, board: &Board, placements: &[Vec<Square>]) -> Picture {
    let shown = match placements {
        [] => return bare(board, "There is no placement to show."),
        [only] => return placement(piece, board, only),
        _ => &placements[..placements.len().min(SHEET)],
    };
    let view = View::new(board, MAX_SIDE_ON_SHEET, 130.0);
    let (width, height) = (view.size().0 + GAP, view.size().1 + GAP);
    let across = ((900.0 / width) as usize).min(6).min(shown.len());
    let size = (across as f64 * width - GAP, shown.len().div_ceil(across) as f64 * height - GAP);
    let title = format!("{} of the {piece} on {board}", plural(shown.len(), "placement"));
    let mut picture = Picture::new(title, size);
    for (index, placement) in shown.iter().enumerate() {
        let origin = ((index % across) as f64 * width, (index / across) as f64 * height);
        view.draw(&mut picture, origin, piece, placement);
    }
    picture.note(LEGEND);
    if placements.len() > shown.len() {
        picture.note(format!("Only the first {SHEET} are shown."));
    }
    view.add_notes(&mut picture);
    picture
}
