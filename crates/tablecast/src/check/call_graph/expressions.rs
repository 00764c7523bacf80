//! The call graph nodes of expressions, and the probability that a condition holds.

use super::build::Builder;
use super::directives::binary_choice;
use super::draws::View;
use super::graph::{Cost, EMPTY, Edge, NodeId};
use crate::check::computed;
use crate::check::variables::Variables;
use crate::notation::expression::{Comparison, Draw, DrawKind, Expr, Piece};
use crate::program::{Arg, Call, Count, Formula, Hidden, Text, Usage};
use crate::stack::ensure_stack;
use crate::value::parse_number;

impl<'a> Builder<'a, '_> {
    /// Returns the node that works out an expression, and the probability that it holds. That is known only if it
    /// compares dice and numbers.
    pub fn expression(&mut self, expr: &'a Expr, formula: &'a Formula) -> (NodeId, Option<f64>) {
        self.depth += 1;
        let depth = self.depth;
        let build = || match expr {
            Expr::Compare(comparison, sides) => {
                (self.parts(expr, formula), self.comparison_chance(*comparison, sides, formula))
            }
            Expr::Not(inner) => {
                let (node, chance) = self.expression(inner, formula);
                (node, chance.map(|chance| 1.0 - chance))
            }
            Expr::All(terms) => self.short_circuit(terms, formula, |holds| holds),
            Expr::Any(terms) => self.short_circuit(terms, formula, |holds| 1.0 - holds),
            Expr::Text(pieces) => (self.arguments(directives_in(pieces, formula), Usage::Decides), None),
            Expr::Draw(draw) => {
                let target = draw.written.and_then(|at| formula.targets[at].as_ref()?.computed());
                let target = self.arguments(target, Usage::Decides);
                let edges = [target, self.parts(expr, formula), self.drawn_rows(draw, formula)].map(Edge::once);
                (self.sequence(edges.into(), Cost::default()), None)
            }
            Expr::Side(side) if let Some(text) = &side.text => (self.expression(text, formula).0, None),
            Expr::Side(_) | Expr::Default(_) => {
                let parts = self.parts(expr, formula);
                (self.with_chance(parts, None), None)
            }
            _ => (self.parts(expr, formula), None),
        };
        let (node, chance) = ensure_stack(depth, build, |_| (EMPTY, None));
        self.depth -= 1;
        (node, chance)
    }

    fn parts(&mut self, expr: &'a Expr, formula: &'a Formula) -> NodeId {
        let edges = expr.parts().into_iter().map(|part| Edge::once(self.expression(part, formula).0)).collect();
        self.sequence(edges, Cost::default())
    }

    /// A count that is not known before play may be 0.
    fn drawn_rows(&mut self, draw: &Draw, formula: &Formula) -> NodeId {
        let variables = self.variables.get_or_init(|| Variables::new(self.program));
        let Some(call) = variables.fixed_target(draw, formula) else { return EMPTY };
        let count = match &draw.count {
            None => call.count.clone().or(Some(Count::Times(1))),
            Some(Expr::Dice(dice)) if call.count.is_none() => Some(Count::Dice((**dice).clone())),
            Some(Expr::Constant(count)) if call.count.is_none() => {
                count.as_number().and_then(|count| u64::try_from(count.as_whole()?).ok()).map(Count::Times)
            }
            Some(_) => None,
        };
        let is_known = count.is_some();
        let rows = self.call_in_view(&Call { count, ..call.clone() }, draw.kind == DrawKind::Distinct, View::Value);
        let rows = self.silent(rows);
        if is_known { rows } else { self.with_chance(rows, None) }
    }

    /// Terms joined by `and` or by `or`. A term is evaluated only if the earlier ones left the answer undecided.
    /// `undecided` maps the probability that a term holds to the probability of that, and is its own inverse.
    fn short_circuit(
        &mut self,
        terms: &'a [Expr],
        formula: &'a Formula,
        undecided: fn(f64) -> f64,
    ) -> (NodeId, Option<f64>) {
        let (mut later_terms, mut all_undecided) = (EMPTY, Some(1.0));
        for term in terms.iter().rev() {
            let (node, holds) = self.expression(term, formula);
            let continues = holds.map(undecided);
            let edges = vec![Edge::once(node), Edge::once(self.with_chance(later_terms, continues))];
            later_terms = self.sequence(edges, Cost::default());
            all_undecided = all_undecided.zip(continues).map(|(later, this)| later * this);
        }
        (later_terms, all_undecided.map(undecided))
    }

    /// A node that leads to `node` with a probability, which may be unknown.
    pub fn with_chance(&mut self, node: NodeId, chance: Option<f64>) -> NodeId {
        if node == EMPTY {
            return EMPTY;
        }
        let (kind, weights) = binary_choice(chance);
        let edges = [node, EMPTY].into_iter().zip(weights).map(|(to, weight)| Edge { to, weight });
        self.add_node(kind, edges.filter(Edge::is_permanent).collect())
    }

    /// The probability that a comparison of dice and numbers holds.
    fn comparison_chance(
        &mut self,
        comparison: Comparison,
        [left, right]: &[Expr; 2],
        formula: &Formula,
    ) -> Option<f64> {
        let (left, right) = (self.possible_numbers(left, formula)?, self.possible_numbers(right, formula)?);
        let mut chances = [0.0, 0.0];
        self.budget.try_spend(left.len() * right.len() / 16).then_some(())?;
        for ((a, chance_a), (b, chance_b)) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
            chances[usize::from(comparison.holds(a.partial_cmp(b)?))] += chance_a * chance_b;
        }
        Some(chances[1] / (chances[0] + chances[1]))
    }

    /// The numbers that a constant, dice or a directive can give, each with its probability.
    pub fn possible_numbers(&mut self, expr: &Expr, formula: &Formula) -> Option<Vec<(f64, f64)>> {
        match expr {
            Expr::Constant(value) => Some(vec![(value.as_number()?.to_float(), 1.0)]),
            Expr::Dice(dice) => as_numbers(computed::possible_totals(dice, self.budget)?),
            Expr::Side(side) if side.names.is_empty() => self.possible_numbers(&side.expression, formula),
            Expr::Text(pieces) if let [Piece::Directive(at)] = pieces[..] => self.numbers(&formula.directives[at]),
            _ => None,
        }
    }

    pub fn numbers(&mut self, text: &Text) -> Option<Vec<(f64, f64)>> {
        as_numbers(computed::possible_texts(text, self.budget)?)
    }
}

fn as_numbers(texts: computed::PossibleTexts) -> Option<Vec<(f64, f64)>> {
    texts.into_iter().map(|(text, chance)| Some((parse_number(&text)?, chance))).collect()
}

fn directives_in<'f>(pieces: &[Piece], formula: &'f Formula) -> Vec<&'f Text> {
    let directive =
        |piece: &Piece| if let Piece::Directive(at) = piece { Some(&formula.directives[*at]) } else { None };
    pieces.iter().filter_map(directive).collect()
}

fn has_written_target(draw: &Draw, formula: &Formula) -> bool {
    draw.computed.is_none() && draw.written.is_some_and(|at| matches!(formula.targets[at], Some(Arg::Fixed(_))))
}

/// What the graph does not show of an expression.
pub fn hidden_in(formula: &Formula) -> Hidden {
    let hidden = |part: &Expr| match part {
        Expr::Draw(draw) if !has_written_target(draw, formula) => Hidden::Anything,
        Expr::Draw(_) | Expr::Range(_) | Expr::ComputedDice(_) | Expr::Arithmetic(..) | Expr::List(_) => Hidden::Cost,
        _ => Hidden::Nothing,
    };
    formula.root.all_parts().map(hidden).max().unwrap_or(Hidden::Nothing)
}
