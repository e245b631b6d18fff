//! Checks a witness from the definition.

use super::Agreement;
use crate::text::{plural, quote};
use crate::{Budget, Flaw, Meter, Result};

impl Agreement {
    /// `None` if `witness` agrees enough with each string, in O(NM) time. A flaw names the first
    /// string that it fails.
    ///
    /// ```
    /// use quod::agree::{Agreement, Strings};
    ///
    /// let problem = Agreement::new(Strings::new(["000", "110"])?).at_least(2);
    /// assert!(problem.verify("010", &quod::Budget::new())?.is_none());
    /// assert!(problem.verify("001", &quod::Budget::new())?.is_some());
    /// # Ok::<(), quod::Error>(())
    /// ```
    pub fn verify(&self, witness: &str, budget: &Budget) -> Result<Option<Flaw>> {
        let (strings, at_least, mut meter) = (self.strings(), self.at_least, Meter::new(budget));
        let codes = match strings.codes_of(witness, strings.length()) {
            Ok(codes) => codes,
            Err(flaw) => return Ok(Some(flaw)),
        };
        for index in 0..strings.count() {
            meter.spend(strings.length())?;
            let pairs = strings.codes(index).zip(&codes);
            let equal = pairs
                .filter(|&(given, &ours)| given == ours || strings.is_missing(given))
                .take(at_least)
                .count();
            if equal < at_least {
                return Ok(Some(Flaw(format!(
                    "{} equals string {}, {}, in {}, and needs {at_least}",
                    quote(witness),
                    index + 1,
                    quote(&strings.spell(strings.codes(index))),
                    plural(equal, "position")
                ))));
            }
        }
        Ok(None)
    }
}
