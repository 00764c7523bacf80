//! The syntax tree of an expression, which the evaluator runs as it is. It refers to directives, names and targets by
//! their indexes.

use std::cmp::Ordering;
use std::ops::Range;

use smol_str::SmolStr;

use crate::dice::Dice;
use crate::functions::Function;
use crate::notation::Path;
use crate::value::ExprValue;

pub struct Parsed {
    pub root: Expr,
    /// The text of each term of the root, if that is [`Expr::All`], and otherwise of the whole.
    pub tests: Vec<SmolStr>,
    pub names: Vec<Name>,
    /// The targets that are written out in calls such as `rolls("gems", 3)`.
    pub targets: Vec<WrittenTarget>,
}

pub struct WrittenTarget {
    pub pieces: Box<[Piece]>,
    /// For a bare word, the variable that it may be.
    pub variable: Option<NameId>,
}

/// An index into [`Parsed::names`].
pub type NameId = usize;

#[derive(Clone, Debug)]
pub struct Name {
    pub path: Path,
    pub role: NameRole,
    /// Whether it is on the right of a comparison, where a filter takes it for a variable before a column.
    pub is_on_right: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameRole {
    /// Its value is needed.
    Required,
    /// The expression says what to do if it is unset, as `default(name, 0)` does.
    Optional,
    /// It is all of a [`Side`], such as `hit-points`, and is a name only if something of that name is set.
    WholeSide,
    /// It is a bare word on the right of `=`, and so is text.
    Word,
}

#[derive(Debug)]
pub enum Expr {
    Constant(ExprValue),
    Name(NameId),
    /// A bare word on the right of `=`: its text, and the name that it might be mistaken for.
    Word(SmolStr, NameId),
    /// A text that has directives in it, or a directive by itself.
    Text(Box<[Piece]>),
    Dice(Box<Dice>),
    /// Dice such as `(level)d8`: the parts whose texts together spell them.
    ComputedDice(Box<[Expr]>),
    List(Box<[Expr]>),
    /// `1..n`.
    Range(Box<[Expr; 2]>),
    /// `xs[1]`.
    Index(Box<[Expr; 2]>),
    /// `.name` after something that is no name.
    Column(Box<Expr>, SmolStr),
    /// Operators of one precedence, which apply from the left.
    Arithmetic(Box<Expr>, Box<[(Operator, Expr)]>),
    Call(&'static Function, Box<[Expr]>),
    /// `default(name, value)`.
    Default(Box<[Expr; 2]>),
    Draw(Box<Draw>),
    In(Box<[Expr; 2]>),
    Compare(Comparison, Box<[Expr; 2]>),
    Not(Box<Expr>),
    All(Box<[Expr]>),
    Any(Box<[Expr]>),
    Side(Box<Side>),
}

#[derive(Clone, Debug)]
pub enum Piece {
    Literal(SmolStr),
    /// The expression's directives are numbered from 0 in written order.
    Directive(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    DivideDown,
    Remainder,
}

/// A call of `rolls`, `distinct` or `make`.
#[derive(Debug)]
pub struct Draw {
    pub kind: DrawKind,
    /// The target as written, by its index in [`Parsed::targets`].
    pub written: Option<usize>,
    /// An expression that gives the target. A bare word has both, and is a variable if one holds text.
    pub computed: Option<Expr>,
    pub count: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawKind {
    Rolls,
    Distinct,
    Make,
}

/// Words that can be read in more than one way, such as `hit-points`. The first reading that works is taken.
#[derive(Debug)]
pub struct Side {
    /// The whole as one name.
    pub name: Option<NameId>,
    /// The whole as an expression, which counts if these names are set.
    pub expression: Expr,
    pub names: Range<NameId>,
    /// The whole as text.
    pub text: Option<Expr>,
}

/// A comparison operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
}

impl Comparison {
    #[inline]
    pub fn holds(self, ordering: Ordering) -> bool {
        match self {
            Comparison::Equal => ordering.is_eq(),
            Comparison::Unequal => ordering.is_ne(),
            Comparison::Less => ordering.is_lt(),
            Comparison::AtMost => ordering.is_le(),
            Comparison::More => ordering.is_gt(),
            Comparison::AtLeast => ordering.is_ge(),
        }
    }

    /// Whether it asks which side is greater, and not just whether they are equal.
    pub fn orders(self) -> bool {
        !matches!(self, Comparison::Equal | Comparison::Unequal)
    }
}

impl Expr {
    /// Returns the expressions directly inside it, in the order in which they are worked out.
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Expr::Constant(_) | Expr::Name(_) | Expr::Word(..) | Expr::Text(_) | Expr::Dice(_) => Vec::new(),
            Expr::ComputedDice(parts)
            | Expr::List(parts)
            | Expr::Call(_, parts)
            | Expr::All(parts)
            | Expr::Any(parts) => parts.iter().collect(),
            Expr::Range(pair) | Expr::Index(pair) | Expr::Default(pair) | Expr::In(pair) | Expr::Compare(_, pair) => {
                pair.iter().collect()
            }
            Expr::Column(inner, _) | Expr::Not(inner) => vec![inner],
            Expr::Arithmetic(first, rest) => [&**first].into_iter().chain(rest.iter().map(|(_, next)| next)).collect(),
            Expr::Draw(draw) => draw.computed.iter().chain(&draw.count).collect(),
            Expr::Side(side) => [&side.expression].into_iter().chain(&side.text).collect(),
        }
    }

    /// Returns it and every expression inside it, each before its parts.
    pub fn all_parts(&self) -> impl Iterator<Item = &Expr> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(next.parts().into_iter().rev());
            Some(next)
        })
    }

    /// Whether it, or any expression inside it, passes a test.
    pub fn any_part(&self, test: fn(&Expr) -> bool) -> bool {
        match self {
            Expr::Constant(_) | Expr::Name(_) | Expr::Word(..) => test(self),
            _ => self.all_parts().any(test),
        }
    }

    /// Returns the expression that a [`Side`] is if no name is spelled the same.
    pub fn without_sides(&self) -> &Expr {
        if let Expr::Side(side) = self { &side.expression } else { self }
    }

    /// Returns the terms that must all hold for it to hold.
    pub fn terms(&self) -> &[Expr] {
        if let Expr::All(terms) = self { terms } else { std::slice::from_ref(self) }
    }

    /// Whether it gives the same value each time for the same names, and changes nothing.
    pub fn is_pure(&self) -> bool {
        !self.any_part(|part| matches!(part, Expr::Text(_) | Expr::Dice(_) | Expr::ComputedDice(_) | Expr::Draw(_)))
    }

    /// Counts the comparisons and lone values in a condition.
    pub fn count_tests(&self) -> usize {
        let (mut waiting, mut count) = (vec![self], 0);
        while let Some(next) = waiting.pop() {
            match next {
                Expr::Not(_) | Expr::All(_) | Expr::Any(_) => waiting.extend(next.parts()),
                _ => count += 1,
            }
        }
        count
    }
}
