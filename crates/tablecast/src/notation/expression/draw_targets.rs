//! Finding the targets of `rolls`, `distinct` and `make` in a text as it was typed, for a writer that renames tables.

use std::ops::Range;

use super::arithmetic::DRAWS;
use super::tokens::{Source, Token};
use crate::notation::Text;

/// What stands for each byte of a directive, so that offsets stay the same.
const FILLER: &str = "\0";

/// The first argument of a call such as `rolls("gems", 3)`.
pub struct DrawTarget {
    /// Where its text is, inside any quotes and up to any directive. It is empty if the target is worked out.
    pub start: Range<usize>,
    /// The mark that closes it, if it is in quotes.
    pub quote: Option<char>,
    /// Whether `start` is all of it.
    pub is_complete: bool,
}

/// Returns the targets in an expression that was parsed from `typed`, without those in its directives.
pub fn draw_targets(typed: &str, expression: &Text) -> Vec<DrawTarget> {
    let offset = expression.span.start as usize;
    let (mut text, mut copied) = (String::new(), offset);
    for directive in expression.directives().map(|directive| directive.span.range()) {
        text.extend([&typed[copied..directive.start], &FILLER.repeat(directive.len())]);
        copied = directive.end;
    }
    text.push_str(&typed[copied..expression.span.end as usize]);
    let target = |tokens: &[(Token, Range<usize>)]| {
        let [(Token::Word, name), (Token::Open { is_round: true, .. }, _), (first, place), (next, _)] = tokens else {
            return None;
        };
        DRAWS.iter().find(|(draw, _)| draw.eq_ignore_ascii_case(&text[name.clone()]))?;
        let (is_alone, argument) = (matches!(next, Token::Comma | Token::Close { .. }), &text[place.clone()]);
        let at = offset + place.start;
        Some(match first {
            Token::Word if is_alone => DrawTarget { start: at..at + argument.len(), quote: None, is_complete: true },
            Token::Quoted(_) if is_alone => {
                let mut inside = argument.chars();
                let (at, quote, inside) = (at + inside.next()?.len_utf8(), inside.next_back(), inside.as_str());
                let directive = inside.find(FILLER);
                DrawTarget {
                    start: at..at + directive.unwrap_or(inside.len()),
                    quote,
                    is_complete: directive.is_none(),
                }
            }
            _ => DrawTarget { start: at..at, quote: None, is_complete: false },
        })
    };
    Source::new([Some(&*text)].into_iter()).tokens.windows(4).filter_map(target).collect()
}
