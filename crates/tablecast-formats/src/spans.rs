//! Lists of byte ranges, such as the places of the directives in a line.

use std::ops::Range;

/// Whether an offset is in one of these ranges, which are in order and do not overlap.
pub fn is_inside(ranges: &[Range<usize>], at: usize) -> bool {
    ranges.get(ranges.partition_point(|range| range.end <= at)).is_some_and(|range| range.contains(&at))
}
