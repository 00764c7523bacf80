//! The nodes of conditions, and the chance that a condition holds.

use super::build::Builder;
use super::directives::two_ways;
use super::graph::{Cost, Edge, NOTHING, NodeId};
use crate::check::late;
use crate::notation::Comparison;
use crate::program::{Condition, Operand, Usage};
use crate::stack::ensure_stack;
use crate::value::parse_number;

impl<'a> Builder<'a, '_> {
    /// The node that expands a condition's operands, and the chance that it holds if dice and numbers decide that.
    pub fn condition(&mut self, condition: &'a Condition) -> (NodeId, Option<f64>) {
        self.depth += 1;
        let (node, chance) = ensure_stack(self.depth, || match condition {
            Condition::Alone(operand) => (self.arguments(operand.text(), Usage::Decides), None),
            Condition::Compare(left, comparison, right) => {
                let texts = [left, right].into_iter().filter_map(Operand::text);
                (self.arguments(texts, Usage::Decides), self.chance_of(left, *comparison, right))
            }
            Condition::Not(inner) => {
                let (node, chance) = self.condition(inner);
                (node, chance.map(|chance| 1.0 - chance))
            }
            Condition::All(terms) => self.short_circuit(terms, |holds| holds),
            Condition::Any(terms) => self.short_circuit(terms, |holds| 1.0 - holds),
        });
        self.depth -= 1;
        (node, chance)
    }

    /// Terms joined by `and` or by `or`, each of which is reached only if those before it left the answer open.
    /// `leaves_open` turns the chance that a term holds into the chance of that, and back again.
    fn short_circuit(&mut self, terms: &'a [Condition], leaves_open: fn(f64) -> f64) -> (NodeId, Option<f64>) {
        let (mut later_terms, mut all_leave_open) = (NOTHING, Some(1.0));
        for term in terms.iter().rev() {
            let (node, holds) = self.condition(term);
            let goes_on = holds.map(leaves_open);
            let edges = vec![Edge::once(node), Edge::once(self.maybe(later_terms, goes_on))];
            later_terms = self.all(edges, Cost::default());
            all_leave_open = all_leave_open.zip(goes_on).map(|(later, this)| later * this);
        }
        (later_terms, all_leave_open.map(leaves_open))
    }

    /// The node that leads to another with a chance, which may be unknown.
    fn maybe(&mut self, node: NodeId, chance: Option<f64>) -> NodeId {
        if node == NOTHING {
            return NOTHING;
        }
        let (join, weights) = two_ways(chance);
        let edges = [node, NOTHING].into_iter().zip(weights).map(|(to, weight)| Edge { to, weight });
        self.join(join, edges.filter(Edge::lasts).collect())
    }

    /// The chance that a comparison of dice and numbers holds.
    fn chance_of(&mut self, left: &Operand, comparison: Comparison, right: &Operand) -> Option<f64> {
        let (left, right) = (self.numbers(left)?, self.numbers(right)?);
        let mut chances = [0.0, 0.0];
        self.budget.affords(left.len() * right.len() / 16).then_some(())?;
        for ((a, of_a), (b, of_b)) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
            chances[usize::from(comparison.holds(a.partial_cmp(b)?))] += of_a * of_b;
        }
        Some(chances[1] / (chances[0] + chances[1]))
    }

    /// The numbers that an operand can give, with their chances.
    pub fn numbers(&mut self, operand: &Operand) -> Option<Vec<(f64, f64)>> {
        let spellings = late::spellings(operand.text()?, self.budget)?;
        spellings.into_iter().map(|(text, chance)| Some((parse_number(&text)?, chance))).collect()
    }
}
