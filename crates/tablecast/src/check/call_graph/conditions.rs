//! The call graph nodes of conditions, and the probability that a condition holds.

use super::build::Builder;
use super::directives::binary_choice;
use super::graph::{Cost, EMPTY, Edge, NodeId};
use crate::check::computed;
use crate::notation::Comparison;
use crate::program::{Condition, Operand, Usage};
use crate::stack::ensure_stack;
use crate::value::parse_number;

impl<'a> Builder<'a, '_> {
    /// Returns the node that expands a condition's operands, and the probability that the condition holds. That is
    /// known only if it compares dice and numbers.
    pub fn condition(&mut self, condition: &'a Condition) -> (NodeId, Option<f64>) {
        self.depth += 1;
        let depth = self.depth;
        let build = || match condition {
            Condition::Alone(operand) => (self.arguments(operand.text(), Usage::Decides), None),
            Condition::Compare(left, comparison, right) => {
                let texts = [left, right].into_iter().filter_map(Operand::text);
                (self.arguments(texts, Usage::Decides), self.comparison_chance(left, *comparison, right))
            }
            Condition::Not(inner) => {
                let (node, chance) = self.condition(inner);
                (node, chance.map(|chance| 1.0 - chance))
            }
            Condition::All(terms) => self.short_circuit(terms, |holds| holds),
            Condition::Any(terms) => self.short_circuit(terms, |holds| 1.0 - holds),
        };
        let (node, chance) = ensure_stack(depth, build, |_| (EMPTY, None));
        self.depth -= 1;
        (node, chance)
    }

    /// Terms joined by `and` or by `or`. A term is evaluated only if the earlier ones left the answer undecided.
    /// `undecided` maps the probability that a term holds to the probability of that, and is its own inverse.
    fn short_circuit(&mut self, terms: &'a [Condition], undecided: fn(f64) -> f64) -> (NodeId, Option<f64>) {
        let (mut later_terms, mut all_undecided) = (EMPTY, Some(1.0));
        for term in terms.iter().rev() {
            let (node, holds) = self.condition(term);
            let continues = holds.map(undecided);
            let edges = vec![Edge::once(node), Edge::once(self.with_chance(later_terms, continues))];
            later_terms = self.sequence(edges, Cost::default());
            all_undecided = all_undecided.zip(continues).map(|(later, this)| later * this);
        }
        (later_terms, all_undecided.map(undecided))
    }

    /// A node that leads to `node` with a probability, which may be unknown.
    fn with_chance(&mut self, node: NodeId, chance: Option<f64>) -> NodeId {
        if node == EMPTY {
            return EMPTY;
        }
        let (kind, weights) = binary_choice(chance);
        let edges = [node, EMPTY].into_iter().zip(weights).map(|(to, weight)| Edge { to, weight });
        self.add_node(kind, edges.filter(Edge::is_permanent).collect())
    }

    /// The probability that a comparison of dice and numbers holds.
    fn comparison_chance(&mut self, left: &Operand, comparison: Comparison, right: &Operand) -> Option<f64> {
        let (left, right) = (self.numbers(left)?, self.numbers(right)?);
        let mut chances = [0.0, 0.0];
        self.budget.try_spend(left.len() * right.len() / 16).then_some(())?;
        for ((a, chance_a), (b, chance_b)) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
            chances[usize::from(comparison.holds(a.partial_cmp(b)?))] += chance_a * chance_b;
        }
        Some(chances[1] / (chances[0] + chances[1]))
    }

    /// The numbers that an operand can give, each with its probability.
    pub fn numbers(&mut self, operand: &Operand) -> Option<Vec<(f64, f64)>> {
        let possible_texts = computed::possible_texts(operand.text()?, self.budget)?;
        possible_texts.into_iter().map(|(text, chance)| Some((parse_number(&text)?, chance))).collect()
    }
}
