//! Lists of byte ranges, such as the places of the directives in a line.

use std::ops::Range;

use tablecast::Limits;
use tablecast::internal::notation::{self, Argument, Role, has_comparison};

/// Whether an offset is in one of these ranges, which are in order and do not overlap.
pub fn is_inside(ranges: &[Range<usize>], at: usize) -> bool {
    ranges.get(ranges.partition_point(|range| range.end <= at)).is_some_and(|range| range.contains(&at))
}

/// Returns the places of the outermost expressions, conditions and filters in a text's directives, in order.
pub fn expression_spans(text: &str) -> Vec<Range<usize>> {
    if !text.contains('{') {
        return Vec::new();
    }
    let place = |argument: &Argument| {
        let whole = argument.text.span.range();
        match argument.role {
            Role::Expression | Role::Condition => Some(whole),
            Role::Target => {
                let start = whole.start + text[whole.clone()].find('[')?;
                has_comparison(&text[start..whole.end]).then_some(start..whole.end)
            }
            Role::Prose | Role::Name | Role::Dice | Role::Number => None,
        }
    };
    let tree = notation::parse(text, &Limits::default());
    let mut places: Vec<_> = tree.all_directives().flat_map(|it| it.arguments()).filter_map(place).collect();
    places.sort_unstable_by_key(|place| place.start);
    places.dedup_by(|inner, outer| inner.start < outer.end);
    places
}
