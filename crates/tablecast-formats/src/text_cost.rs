//! Estimates the memory that a text needs, for the readers that make many copies of one.

/// What one copy of a text counts for against the size limit, in bytes.
///
/// A compiled directive takes far more memory than its letters. The fixed charge for a cell or a value covers the
/// first few. `#` and `[` count too, because in a Tracery rule they become directives.
pub fn text_cost(text: &str) -> usize {
    const FEW: usize = 6;
    const DIRECTIVE_SIZE: usize = 256;
    let openers = text.bytes().filter(|byte| matches!(byte, b'{' | b'#' | b'[')).count();
    text.len() + openers.saturating_sub(FEW).saturating_mul(DIRECTIVE_SIZE)
}
