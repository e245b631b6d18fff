//! A formula as text: in the notation of the OEIS, and in a form that can be read back.

use std::fmt;

use dashu_int::IBig;
use dashu_int::ops::{Gcd, UnsignedAbs};

use super::Formula;

/// A polynomial over a denominator in lowest terms, or `None` for 0.
fn fraction(numerator: &[IBig], denominator: &IBig) -> Option<String> {
    let common = numerator.iter().fold(denominator.unsigned_abs(), |common, term| common.gcd(term));
    let mut text = String::new();
    for (power, term) in numerator.iter().enumerate().rev().filter(|(_, term)| !term.is_zero()) {
        crate::arith::push_term(&mut text, &(term / &common), "n", power);
    }
    let below = denominator / common;
    (!text.is_empty()).then(|| if below == IBig::ONE { text } else { format!("({text})/{below}") })
}

impl fmt::Display for Formula {
    /// With a period above 2: the polynomial for the remainder 0, and what each other adds to it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, period) = (&self.numerators[0], self.numerators.len());
        let combined = |other: &[IBig], sign: i8, own: i8, parts: u8| {
            let terms = first.iter().zip(other).map(|(first, other)| first * own + other * sign);
            fraction(&terms.collect::<Vec<IBig>>(), &(&self.denominator * parts))
        };
        let (main, corrections) = match &self.numerators[..] {
            [_, odd] => (combined(odd, 1, 1, 2), vec![("(-1)^n".into(), combined(odd, -1, 1, 2))]),
            all => {
                let correction =
                    |at: usize| (format!("(n%{period}=={at})"), combined(&all[at], 1, -1, 1));
                (fraction(first, &self.denominator), (1..period).map(correction).collect())
            }
        };
        f.write_str(main.as_deref().unwrap_or("0"))?;
        corrections.into_iter().try_for_each(|(factor, correction)| match correction {
            Some(correction) if correction.starts_with('(') => {
                write!(f, " + {factor}*{correction}")
            }
            Some(correction) => write!(f, " + {factor}*({correction})"),
            None => Ok(()),
        })
    }
}

impl Formula {
    /// Its numbers, for [`from_text`](Self::from_text).
    #[doc(hidden)]
    pub fn to_text(&self) -> String {
        let head = format!("{};{}", self.holds_from, self.denominator);
        self.numerators.iter().fold(head, |text, terms| {
            format!("{text};{}", terms.iter().map(IBig::to_string).collect::<Vec<_>>().join(","))
        })
    }

    #[doc(hidden)]
    pub fn from_text(text: &str) -> Option<Self> {
        let mut fields = text.split(';');
        let holds_from = fields.next()?.parse().ok()?;
        let denominator: IBig = fields.next()?.parse().ok()?;
        let terms = |field: &str| field.split(',').map(|term| term.parse().ok()).collect();
        let numerators: Vec<Vec<IBig>> = fields.map(terms).collect::<Option<_>>()?;
        (denominator > IBig::ZERO && !numerators.is_empty()).then_some(Self {
            numerators,
            denominator,
            holds_from,
        })
    }
}
