//! Text without directives, kept in the form that is fastest to write out.

use std::fmt;
use std::ops::Deref;

use arrayvec::ArrayString;

const SHORT: usize = 32;
const PADDING: &str = "                                ";

/// A literal text. Most rows are a word or two, so short texts are padded to a fixed length. Copying a fixed number of
/// bytes and then truncating needs no branch on the length, which the processor would mispredict for a random row.
pub enum Literal {
    Short { padded: ArrayString<SHORT>, length: u8 },
    Long(Box<str>),
}

impl Literal {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn push_to(&self, out: &mut String) {
        if !matches!(self, Literal::Short { padded, length } if padded.len() == SHORT && push_padded(out, padded, *length))
        {
            self.push_slowly_to(out);
        }
    }

    #[inline(never)]
    fn push_slowly_to(&self, out: &mut String) {
        out.push_str(self);
        out.reserve(SHORT);
    }
}

/// Returns whether there was room. As a function that calls no other, it lets the optimiser keep the length of `out`
/// in a register.
#[inline]
fn push_padded(out: &mut String, padded: &str, length: u8) -> bool {
    if out.capacity().wrapping_sub(out.len()) < SHORT {
        return false;
    }
    let Some(padded) = padded.get(..SHORT) else { return false };
    // The remainder changes nothing, but proves that the end is inside the padded text.
    let end = out.len() + usize::from(length) % SHORT;
    out.push_str(padded);
    out.truncate(end);
    true
}

impl Deref for Literal {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match self {
            Literal::Short { padded, length } => &padded[..usize::from(*length)],
            Literal::Long(text) => text,
        }
    }
}

impl From<&str> for Literal {
    fn from(text: &str) -> Literal {
        let short = ArrayString::from(text).ok().filter(|short| !short.is_full());
        let Some(mut padded) = short else { return Literal::Long(text.into()) };
        padded.push_str(&PADDING[text.len()..]);
        Literal::Short { padded, length: text.len() as u8 }
    }
}

impl From<String> for Literal {
    fn from(text: String) -> Literal {
        if text.len() >= SHORT { Literal::Long(text.into()) } else { text.as_str().into() }
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_of_every_length_is_written_as_it_is() {
        for text in
            (0..40).flat_map(|count| ["x".repeat(count), "é".repeat(count), format!("{}竜 ", " ".repeat(count))])
        {
            for literal in [Literal::from(text.as_str()), Literal::from(text.clone())] {
                let mut out = "«".to_owned();
                literal.push_to(&mut out);
                assert_eq!((out, &*literal), (format!("«{text}"), text.as_str()));
            }
        }
    }
}
