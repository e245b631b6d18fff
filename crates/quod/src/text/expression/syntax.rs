//! What the parsers of the small languages share: tokens, and errors that point at the place.

use winnow::ascii::space0;
use winnow::combinator::{delimited, opt};
use winnow::error::{ErrMode, ParserError};
use winnow::stream::Location;
use winnow::token::{one_of, take_till, take_while};
use winnow::{LocatingSlice, ModalResult, Parser};

use super::Name;
use crate::text::{is_line_end, location_after, quote};
use crate::{Error, Result};

/// The text that is left, with its offset in the source.
pub type Input<'a> = LocatingSlice<&'a str>;

/// The result of a parser.
pub type Parsed<T> = ModalResult<T, SyntaxError>;

/// Where parsing stopped, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// The offset in the source, in bytes.
    pub at: usize,
    /// `None` where a token did not match, so that trying one costs no message.
    pub message: Option<String>,
}

impl<'a> ParserError<Input<'a>> for SyntaxError {
    type Inner = Self;

    fn from_input(input: &Input<'a>) -> Self {
        Self { at: input.current_token_start(), message: None }
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

/// An error at this offset, after which no other reading is tried.
pub fn refuse(at: usize, message: impl Into<String>) -> ErrMode<SyntaxError> {
    ErrMode::Cut(SyntaxError { at, message: Some(message.into()) })
}

/// The error for a place where `wanted`, such as `a range`, should stand.
pub fn expected(input: &Input<'_>, wanted: &str) -> ErrMode<SyntaxError> {
    let rest = input.trim_start_matches([' ', '\t']);
    let at = input.current_token_start() + (input.len() - rest.len());
    refuse(at, format!("expected {wanted}, but found {}", describe(rest)))
}

/// The error at this offset of `source`, with its line and column.
pub fn error_at(source: &str, at: usize, message: impl Into<String>) -> Error {
    Error::input(message).at(location_after(&source[..at]))
}

/// Runs `parser` on the whole of `source`, but for white space at its ends.
pub fn parse_all<'a, T>(
    source: &'a str,
    mut parser: impl FnMut(&mut Input<'a>) -> Parsed<T>,
) -> Result<T> {
    let space = || take_while(0.., char::is_whitespace);
    let mut whole =
        |input: &mut Input<'a>| delimited(space(), &mut parser, space()).parse_next(input);
    Parser::parse(&mut whole, Input::new(source)).map_err(|error| {
        let SyntaxError { at, message } = error.into_inner();
        let unexpected = || format!("did not expect {}", describe(&source[at..]));
        error_at(source, at, message.unwrap_or_else(unexpected))
    })
}

/// The token at the start of `rest`, with a hint where it belongs to another language.
fn describe(rest: &str) -> String {
    const FOREIGN: [(&str, &str); 8] = [
        ("&&", "and"),
        ("||", "or"),
        ("<<", "a * 2^b"),
        (">>", "a / 2^b"),
        ("&", "bitand(a, b)"),
        ("!", "not"),
        ("=", "=="),
        ("−", "-"),
    ];
    let is_native = rest.starts_with("==") || rest.starts_with("!=");
    let foreign = FOREIGN.iter().find(|(token, _)| !is_native && rest.starts_with(token));
    match (rest.chars().next(), foreign) {
        (None, _) => "the end".into(),
        (Some(first), _) if is_line_end(first) => "the end of the line".into(),
        (_, Some((token, ours))) => format!("`{token}`; write `{ours}`"),
        (Some(first), None) => {
            let word = rest.find(|c| !is_in_name(c)).unwrap_or(rest.len());
            quote(&rest[..word.max(first.len_utf8())])
        }
    }
}

pub(super) fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Skips spaces and tabs.
pub fn blank(input: &mut Input<'_>) -> Parsed<()> {
    space0.void().parse_next(input)
}

/// A letter or `_`, and then any digits too.
pub fn name(input: &mut Input<'_>) -> Parsed<Name> {
    let at = input.current_token_start();
    let first = one_of(|c: char| c.is_alphabetic() || c == '_');
    let text = (first, take_while(0.., is_in_name)).take().parse_next(input)?;
    Ok(Name { text: text.into(), at })
}

/// This very word, and not the start of a longer one.
pub fn word<'a>(wanted: &'static str) -> impl Parser<Input<'a>, (), ErrMode<SyntaxError>> {
    take_while(1.., is_in_name).verify(move |found: &str| found == wanted).void()
}

/// The text between two equal quotation marks, `"` or `'`, on one line.
pub fn quoted(input: &mut Input<'_>) -> Parsed<String> {
    let at = input.current_token_start();
    let mark = one_of(['"', '\'']).parse_next(input)?;
    let text: &str = take_till(0.., |c| c == mark || is_line_end(c)).parse_next(input)?;
    match opt(mark).parse_next(input)? {
        Some(_) => Ok(text.into()),
        None => Err(refuse(at, format!("this quotation has no closing {mark}"))),
    }
}
