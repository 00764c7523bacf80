//! Converts weights to dice ranges, and splits ranges that overlap.

use std::collections::BTreeSet;

use tablecast::internal::model::{Range, Weight};

/// The largest whole number that JavaScript holds exactly, which is also the largest total that dice may have.
pub const LARGEST: i64 = (1 << 53) - 1;

/// Returns one die, and the range of its faces for each weight. Returns `None` if no die is large enough.
pub fn from_weights(weights: impl Iterator<Item = Weight> + Clone) -> Option<(String, Vec<Option<Range>>)> {
    let mut faces = 0i64;
    let mut ranges = Vec::new();
    for weight in Weight::make_whole(weights)? {
        let low = faces + 1;
        faces = faces.checked_add(weight.try_into().ok()?).filter(|&faces| faces <= LARGEST)?;
        ranges.push((weight > 0).then(|| Range::new(low, faces)));
    }
    // `d66` means two dice read as digits, so a die of 66 faces is written `1d66`.
    let count = if faces > 6 && faces.to_string().bytes().all(|digit| digit == b'6') { "1" } else { "" };
    Some((format!("{count}d{}", faces.max(1)), ranges))
}

/// Splits the rolls into runs that are covered by the same set of rows. Calls `each` with every run and the positions
/// of its rows, from the lowest roll up.
pub fn for_each_run<E>(
    ranges: impl Iterator<Item = Option<Range>>,
    mut each: impl FnMut(Range, &BTreeSet<usize>) -> Result<(), E>,
) -> Result<(), E> {
    let ranges = ranges.enumerate().filter_map(|(row, range)| Some((row, range?)));
    let mut edges: Vec<_> =
        ranges.flat_map(|(row, range)| [(i128::from(range.low), row), (i128::from(range.high) + 1, row)]).collect();
    edges.sort_unstable();
    let mut claiming = BTreeSet::new();
    for pair in edges.windows(2) {
        let ((low, row), (next, _)) = (pair[0], pair[1]);
        if !claiming.remove(&row) {
            claiming.insert(row);
        }
        if low < next && !claiming.is_empty() {
            each(Range::new(low as i64, (next - 1) as i64), &claiming)?;
        }
    }
    Ok(())
}

/// Returns the ranges that are left to each row if, where rows overlap, the first one wins.
pub fn first_claims(ranges: impl ExactSizeIterator<Item = Option<Range>>) -> Vec<Vec<Range>> {
    let mut won: Vec<Vec<Range>> = vec![Vec::new(); ranges.len()];
    let Ok(()) = for_each_run::<std::convert::Infallible>(ranges, |run, rows| {
        let runs = &mut won[rows.first().copied().unwrap_or_default()];
        match runs.last_mut() {
            Some(last) if last.high + 1 == run.low => last.high = run.high,
            _ => runs.push(run),
        }
        Ok(())
    });
    won
}
