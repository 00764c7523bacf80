//! The syntax tree of a dice expression, and its arithmetic operators.

use super::Fault;
use super::pool::Pool;

/// The largest integer that JavaScript and JSON hold exactly.
pub const LARGEST: i64 = (1 << 53) - 1;

/// A dice expression. Only brackets and signs make the tree deeper, and the parser limits their nesting, so
/// recursion over the tree is bounded.
#[derive(Clone, Debug)]
pub enum Node {
    Number(i64),
    Pool(Box<Pool>),
    Negative(Box<Node>),
    Chain(Box<Chain>),
}

impl Node {
    pub fn has_contiguous_totals(&self) -> bool {
        match self {
            Node::Number(_) => true,
            Node::Pool(pool) => pool.throws_once() && pool.success.is_none(),
            Node::Negative(inner) => inner.has_contiguous_totals(),
            Node::Chain(chain) => chain.is_sum() && chain.terms().all(Node::has_contiguous_totals),
        }
    }
}

/// A sum, a product or the arguments of `max` or `min`, worked out from left to right.
#[derive(Clone, Debug)]
pub struct Chain {
    pub first: Node,
    pub rest: Vec<(Operator, Node)>,
}

impl Chain {
    pub fn is_sum(&self) -> bool {
        self.rest.first().is_some_and(|(operator, _)| operator.is_additive())
    }

    /// Returns the operator if the chain is a call of `max` or `min`.
    pub fn function(&self) -> Option<Operator> {
        self.rest.first().map(|(operator, _)| *operator).filter(|operator| operator.is_function())
    }

    pub fn terms(&self) -> impl Iterator<Item = &Node> {
        std::iter::once(&self.first).chain(self.rest.iter().map(|(_, term)| term))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    DivideToNearest,
    DivideDown,
    Highest,
    Lowest,
}

impl Operator {
    pub fn is_additive(self) -> bool {
        matches!(self, Operator::Add | Operator::Subtract)
    }

    pub fn divides(self) -> bool {
        matches!(self, Operator::DivideToNearest | Operator::DivideDown)
    }

    /// Whether it is written before its operands, as `max(a, b)` is.
    pub fn is_function(self) -> bool {
        matches!(self, Operator::Highest | Operator::Lowest)
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Operator::Add => "+",
            Operator::Subtract => "-",
            Operator::Multiply => "*",
            Operator::DivideToNearest => "/",
            Operator::DivideDown => "//",
            Operator::Highest => "max",
            Operator::Lowest => "min",
        }
    }

    #[inline]
    pub(super) fn apply(self, left: i64, right: i64) -> Result<i64, Fault> {
        if right == 0 && self.divides() {
            return Err(Fault::DivisionByZero);
        }
        within_limit(self.apply_unchecked(left, right))
    }

    /// Applies the operator without checks. A divisor must not be zero, and the operands must be within a few times
    /// [`LARGEST`], so that nothing overflows.
    #[inline]
    pub fn apply_unchecked(self, left: i64, right: i64) -> i64 {
        match self {
            Operator::Add => left + right,
            Operator::Subtract => left - right,
            Operator::Multiply => left.saturating_mul(right),
            Operator::DivideToNearest => divide_down(2 * left + right, 2 * right),
            Operator::DivideDown => divide_down(left, right),
            Operator::Highest => left.max(right),
            Operator::Lowest => left.min(right),
        }
    }
}

fn divide_down(dividend: i64, divisor: i64) -> i64 {
    (dividend * divisor.signum()).div_euclid(divisor.abs())
}

#[inline]
pub(super) fn within_limit(number: i64) -> Result<i64, Fault> {
    if (-LARGEST..=LARGEST).contains(&number) { Ok(number) } else { Err(Fault::TooLarge) }
}
