//! Lines of numbers, written fast: for some problems that is all the work there is.

const BATCH_BYTES: usize = 256;
/// The most digits of a number, and its separator.
const NUMBER_BYTES: usize = 21;

/// Appends a line of numbers with a space between them.
pub fn push_line(text: &mut String, numbers: impl IntoIterator<Item = u64>) {
    let mut push = |bytes: &[u8]| text.push_str(str::from_utf8(bytes).expect("digits are ASCII"));
    let (mut batch, mut length) = ([0; BATCH_BYTES], 0);
    numbers.into_iter().for_each(|number| {
        if length + NUMBER_BYTES > BATCH_BYTES {
            push(&batch[..length]);
            length = 0;
        }
        length += write_number(&mut batch[length..][..NUMBER_BYTES], number);
        batch[length] = b' ';
        length += 1;
    });
    let last = length.saturating_sub(1);
    batch[last] = b'\n';
    push(&batch[..=last]);
}

/// Returns how many bytes it used. Up to eight digits are split and stored as one word.
#[inline]
fn write_number(bytes: &mut [u8], number: u64) -> usize {
    if number >= 100_000_000 {
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(number).as_bytes();
        bytes[..digits.len()].copy_from_slice(digits);
        return digits.len();
    }
    let fours = (number / 10_000) | (number % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007F_0000_007F;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    let digits = tens | (twos - 10 * tens) << 8;
    let zeros = (digits.trailing_zeros() / 8).min(7);
    bytes[..8].copy_from_slice(&((digits | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes());
    8 - zeros as usize
}

#[cfg(test)]
mod tests {
    use super::push_line;

    #[test]
    fn lines_match_the_standard_formatting() {
        let around_powers = (0..20).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power)]);
        let every_half = (0..10_000).map(|half| half * 10_001);
        let numbers: Vec<u64> = around_powers.chain(every_half).chain([u64::MAX; 40]).collect();
        for count in [0, 1, 2, numbers.len()] {
            let mut line = String::new();
            push_line(&mut line, numbers[..count].iter().copied());
            let words: Vec<String> = numbers[..count].iter().map(u64::to_string).collect();
            assert_eq!(line, words.join(" ") + "\n");
        }
    }
}
