//! Empty cells in a table whose values are parted by tabs.

use super::Reader;
use crate::Result;

impl Reader<'_> {
    /// Tabs are white space, so values slide left over an empty cell. That is an error in a table
    /// whose rows all have as many tabs, and otherwise earns a note. It looks at the lines below.
    pub fn check_cells_between_tabs(&self) -> Result<()> {
        if !self.text[self.at..].contains('\t') {
            return Ok(());
        }
        let mut reader = self.clone();
        let (mut first, mut odd, mut is_table) = (None, None, true);
        while let Some(line) = reader.next_line() {
            reader.hold(0)?;
            if Reader::words(line).nth(1).is_none() && !line.contains('\t') {
                continue;
            }
            let first = *first.get_or_insert(line);
            is_table &= line.matches('\t').count() == first.matches('\t').count();
            let cells = line.split('\t').zip(first.split('\t'));
            let mut pairs = cells.map(|(a, b)| if a.trim().is_empty() { (a, b) } else { (b, a) });
            let differs = |(a, b): &(&str, &str)| a.trim().is_empty() && !b.trim().is_empty();
            odd = odd.or_else(|| pairs.find(differs).map(|(empty, _)| empty));
        }
        match odd {
            Some(cell) if is_table => Err(self.error_at(cell, "this cell is empty; fill it")),
            Some(cell) => {
                self.note(cell, "took this tab as white space, not as an empty cell");
                Ok(())
            }
            None => Ok(()),
        }
    }
}
