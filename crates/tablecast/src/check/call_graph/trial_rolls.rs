//! Rolls some tables a few times, to find costs that the call graph cannot show, such as a variable that doubles.
//!
//! A table is tried only if it leads to such a cost, and nothing calls it but its own recursion. It is never tried if it
//! could run the game's code. The rolls use a roller of their own with a fixed seed, so the findings are repeatable.

use super::graph::{CallGraph, NodeId, Origin};
use crate::check::Findings;
use crate::components::Components;
use crate::diagnostic::{Code, Error};
use crate::limits::{Limit, Limits};
use crate::program::{Call, Hidden, Job};
use crate::{Library, Roller};

/// The trial rolls of one check may together take this many times the steps that one roll may.
const MAX_FULL_ROLLS: u64 = 48;
/// Each roll is charged at least this many steps, for setting it up.
const MIN_STEPS: u64 = 1000;
const MAX_ROLLS_PER_TABLE: usize = 32;

/// What a roll that starts in a component of the graph can reach.
#[derive(Clone, Copy)]
struct Reach {
    hidden: Hidden,
    has_cycle: bool,
    is_called: bool,
}

/// A table or subtable to try.
struct Trial {
    call: Call,
    /// Whether it could recurse. Sound recursion exceeds the limits on depth and steps by bad luck now and then, so
    /// a limit counts only if the result or the variables have grown large.
    may_recurse: bool,
}

pub fn check(
    library: &Library,
    graph: &CallGraph,
    components: &Components,
    reported: &[bool],
    findings: &mut Findings,
) {
    let limits = library.limits();
    let (mut trials, mut roller) = (trials(graph, components, reported), Roller::new(library, 0));
    let mut steps_left = limits.steps.max(Limits::default().steps).saturating_mul(MAX_FULL_ROLLS);
    let too_large = Limit::ResultSize.exceeded(limits);
    // Going round the tables, instead of finishing one at a time, shares the steps among them.
    for _ in 0..MAX_ROLLS_PER_TABLE {
        trials.retain(|Trial { call, may_recurse }| {
            if steps_left == 0 {
                return false;
            }
            let TrialRoll { error, steps, variables_size } = roll(&mut roller, call);
            steps_left = steps_left.saturating_sub(steps.max(MIN_STEPS));
            // Copying costs steps, so a variable that doubles may exceed that limit first.
            let has_grown =
                |error: &Error| error.message() == too_large.message() || variables_size > limits.result_size / 16;
            let counts = |error: &Error| error.code() == Code::Limit && (!may_recurse || has_grown(error));
            error.filter(counts).map(|error| findings.add(call.table, error)).is_none()
        });
    }
}

/// How one roll ended.
struct TrialRoll {
    error: Option<Error>,
    steps: u64,
    variables_size: usize,
}

fn roll(roller: &mut Roller, call: &Call) -> TrialRoll {
    let (mut steps, mut variables_size) = (0, 0);
    let result = roller.scene().evaluate(&mut String::new(), None, |eval| {
        let result = eval.run(&Job::Table(call.clone()));
        steps = eval.program.limits.steps - eval.steps_left;
        variables_size = eval.scope.variables.size();
        result
    });
    TrialRoll { error: result.err(), steps, variables_size }
}

fn trials(graph: &CallGraph, components: &Components, reported: &[bool]) -> Vec<Trial> {
    let mut reach = vec![Reach { hidden: Hidden::Nothing, has_cycle: false, is_called: false }; graph.nodes.len()];
    components.cycles().for_each(|nodes| reach[components.group[nodes[0]]].has_cycle = true);
    for &node in &components.order {
        let own = components.group[node];
        reach[own].hidden = reach[own].hidden.max(graph.nodes[node].hidden);
        for next in graph.nodes[node].edges.iter().map(|edge| components.group[edge.to]).filter(|&next| next != own) {
            reach[own].hidden = reach[own].hidden.max(reach[next].hidden);
            reach[own].has_cycle |= reach[next].has_cycle;
            reach[next].is_called = true;
        }
    }
    let program = graph.program;
    let trial = |node: NodeId| {
        let Reach { hidden, has_cycle, is_called } = reach[components.group[node]];
        let may_run_tokens = hidden == Hidden::Anything && !program.tokens.is_empty();
        let call = match graph.nodes[node].origin {
            _ if hidden == Hidden::Nothing || may_run_tokens || is_called || reported[node] => return None,
            Origin::Table(table) => Call::whole(table),
            Origin::Subtable(id) => Call { subtable: Some(id), ..Call::whole(program.subtables[id].table) },
            Origin::Shared | Origin::Row(..) | Origin::Item(..) | Origin::Directive(_) => return None,
        };
        let may_recurse = has_cycle || hidden == Hidden::Anything;
        (!program.tables[call.table].is_built_in()).then_some(Trial { call, may_recurse })
    };
    (0..graph.nodes.len()).filter_map(trial).collect()
}
