//! Where directives are in a line, so that separators inside them are left alone.

use std::ops::Range;

/// The word of the directive that starts at this brace.
pub fn word(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("{{").or(text.strip_prefix('{'))?;
    let length = inside.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte)).count();
    let (word, rest) = inside.split_at(length);
    let takes_condition = matches!(word, "if" | "either") && rest.starts_with(' ');
    (length > 0 && (rest.starts_with(':') || takes_condition)).then_some(word)
}

/// The outermost directives that are closed, in order.
pub fn directives(text: &str) -> Vec<Range<usize>> {
    let (mut open, mut found) = (Vec::new(), Vec::<Range<usize>>::new());
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'{' => open.push(at),
            b'}' => {
                if let Some(start) = open.pop().filter(|&start| word(&text[start..]).is_some()) {
                    found.truncate(found.partition_point(|inner| inner.start < start));
                    found.push(start..at + 1);
                }
            }
            _ => {}
        }
    }
    found
}

/// What a copy of a text counts for against the size limit. A directive takes far more memory than
/// its letters, which the charge for a cell or a value covers for the first few.
pub fn weight(text: &str) -> usize {
    const FEW: usize = 6;
    const DIRECTIVE_SIZE: usize = 256;
    let openers = text.bytes().filter(|byte| matches!(byte, b'{' | b'#' | b'[')).count();
    text.len() + openers.saturating_sub(FEW).saturating_mul(DIRECTIVE_SIZE)
}

/// Whether an offset is in one of these ranges, which are in order.
pub fn is_inside(ranges: &[Range<usize>], at: usize) -> bool {
    ranges.get(ranges.partition_point(|range| range.end <= at)).is_some_and(|range| range.contains(&at))
}
