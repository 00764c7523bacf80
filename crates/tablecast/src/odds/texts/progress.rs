//! Telling when to stop listing results.

use crate::odds::search::Search;

/// A search goes on at least until it has this many results,
const ENOUGH: usize = 5_000;
/// and then stops if there seem to be more than this.
const TOO_MANY: f64 = 1.5e6;
/// Recursion is followed until less than this is left open.
const NEGLIGIBLE: f64 = 1e-9;

/// How far a search had come when it was last looked at.
#[derive(Default)]
pub struct Progress {
    edges: usize,
    results: usize,
    ended: f64,
    /// The chance that each result had added since the look before.
    gain: f64,
}

impl Progress {
    /// Looks whenever the graph has doubled.
    pub fn is_enough(&mut self, search: &Search, results: usize) -> bool {
        let graph = &search.ways.graph;
        if graph.edges.len() < 2 * self.edges.max(64) {
            return false;
        }
        let settled = graph.settled();
        let gain = (settled.ended - self.ended) / (results - self.results).max(1) as f64;
        let is_tail = search.ways.nesting.has_recurred && gain < 0.75 * self.gain;
        *self = Progress { edges: graph.edges.len(), results, ended: settled.ended, gain };
        (search.ways.nesting.has_recurred && settled.open() < NEGLIGIBLE)
            || (results >= ENOUGH && (is_tail || settled.open() > gain * TOO_MANY + NEGLIGIBLE))
    }
}
