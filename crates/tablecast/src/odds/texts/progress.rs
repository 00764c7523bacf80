//! Decides when to stop enumerating results that are infinite or too many.

use crate::odds::search::Search;

/// A search is not stopped for having too many results until it has found this many.
const LEAST_RESULTS: usize = 5_000;
/// After that, it stops if the estimated number of results still to find is above this.
const MOST_EXPECTED_RESULTS: f64 = 1.5e6;
/// A recursion is followed until the unexplored paths have a chance below this.
const NEGLIGIBLE: f64 = 1e-9;

/// How far the search had come at the last check.
#[derive(Default)]
pub struct Progress {
    edges: usize,
    results: usize,
    /// The total chance of the results found.
    finished: f64,
    /// The average chance of the results found between the last two checks.
    gain: f64,
}

impl Progress {
    /// Measuring progress takes a pass over the graph, so it is done only when the graph has doubled in size.
    pub fn should_stop(&mut self, search: &Search, results: usize) -> bool {
        let graph = &search.state.graph;
        if graph.edges.len() < 2 * self.edges.max(64) {
            return false;
        }
        let coverage = graph.coverage();
        let gain = (coverage.finished - self.finished) / (results - self.results).max(1) as f64;
        // In a recursion, a falling gain means that only ever longer and rarer results are left.
        let is_tail = search.state.recursion.was_found && gain < 0.75 * self.gain;
        *self = Progress { edges: graph.edges.len(), results, finished: coverage.finished, gain };
        (search.state.recursion.was_found && coverage.unexplored() < NEGLIGIBLE)
            || (results >= LEAST_RESULTS
                && (is_tail || coverage.unexplored() > gain * MOST_EXPECTED_RESULTS + NEGLIGIBLE))
    }
}
