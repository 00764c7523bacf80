//! A compiled expression or condition.

use std::fmt;

use smol_str::SmolStr;

use super::{Arg, Part, Text};
use crate::diagnostic::Error;
use crate::notation::Path;
use crate::notation::expression::{self, Expr, Name, NameRole, Piece, Place, WrittenTarget};
use crate::program::{Call, Context, TableId};

/// An expression's tree, with the things that the tree refers to by index.
pub struct Formula {
    pub root: Expr,
    /// The text of each of the root's [terms](Expr::terms).
    pub tests: Box<[SmolStr]>,
    pub names: Box<[Name]>,
    /// Each directive in it, as a text. One that is part of a target has moved there.
    pub directives: Box<[Text]>,
    /// A bare word that names no table has `None`.
    pub targets: Box<[Option<Arg<Call>>]>,
    pub place: Place,
    /// The table that `this` means in a target.
    pub table: Option<TableId>,
    /// How many calls of `rolls`, `distinct` and `make` it has.
    pub draws: usize,
    /// Whether its value depends only on its names, each of which is a single word: it has no dice, draws or directives,
    /// and reads no attributes.
    pub is_repeatable: bool,
}

impl Formula {
    pub fn new(text: Text, place: Place, context: Context) -> Result<Formula, Error> {
        let parts = text.into_parts();
        let pieces = parts.iter().map(|part| if let Part::Literal(text) = part { Some(&**text) } else { None });
        let expression::Parsed { root, tests, mut names, targets } =
            expression::parse(pieces, place, &context.program.limits)?;
        let directives = parts.into_iter().filter(|part| matches!(part, Part::Directive(_)));
        let mut directives: Box<[Text]> = directives.map(|directive| Text::Parts([directive].into())).collect();
        let target = |WrittenTarget { pieces, variable }| {
            let parts = pieces.iter().flat_map(|piece| match piece {
                Piece::Literal(text) => vec![Part::Literal(text.as_str().into())],
                Piece::Directive(index) => std::mem::take(&mut directives[*index]).into_parts(),
            });
            match (Call::compile(Text::from_parts(parts.collect()), context), variable) {
                (Arg::Invalid(_), Some(variable)) => {
                    names[variable].role = NameRole::Required;
                    None
                }
                (call, _) => Some(call),
            }
        };
        let targets = targets.into_iter().map(target).collect();
        let draws = root.all_parts().filter(|part| matches!(part, Expr::Draw(_))).count();
        let varies = |part: &Expr| {
            matches!(part, Expr::Dice(_) | Expr::ComputedDice(_) | Expr::Draw(_) | Expr::Column(..) | Expr::Index(_))
        };
        let is_repeatable = directives.is_empty()
            && !root.all_parts().any(varies)
            && names.iter().all(|name| matches!(&*name.path.0, [only] if &**only != "this"));
        Ok(Formula {
            is_repeatable,
            root,
            tests: tests.into(),
            names: names.into(),
            directives,
            targets,
            place,
            table: context.table,
            draws,
        })
    }

    /// Returns the names that must be set. The parts of a side with a hyphen, such as `troll.hit-points`, are left out,
    /// because the whole may be the name.
    pub fn required_paths(&self) -> impl Iterator<Item = &Path> {
        let has_hyphenated_path =
            self.names.iter().any(|name| name.role == NameRole::WholeSide && name.path.0.len() > 1);
        let required = self.names.iter().filter(move |name| name.role == NameRole::Required && !has_hyphenated_path);
        required.map(|name| &name.path)
    }

    /// Whether no value in it can decide which rows come up, or which directives run, after its one draw.
    pub fn is_straight(&self) -> bool {
        self.directives.is_empty() && self.draws <= 1
    }
}

/// A directive shows as `{…}`.
impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.tests.join(" and "))
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Formula({self})")
    }
}
