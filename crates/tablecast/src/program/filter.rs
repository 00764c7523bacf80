//! Compiling the `[COND]` of a target that has directives. The condition is compiled apart from the rest of the target,
//! so that what a directive in it gives is a value and never part of the condition.

use std::sync::Arc;

use super::{Action, Arg, Call, Context, Directive, Formula, Kind, Part, Text, TextCompiler};
use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::notation::expression::Place;
use crate::notation::{find_filter, has_comparison};

impl Call {
    /// Compiles the target of a directive.
    pub fn compile(target: Text, context: Context) -> Arg<Call> {
        let Text::Parts(parts) = &target else { return Arg::new(target, context) };
        // One byte stands for each directive.
        let outline: String =
            parts.iter().map(|part| if let Part::Literal(text) = part { text } else { "?" }).collect();
        let Some(brackets) = find_filter(&outline).filter(|brackets| has_comparison(&outline[brackets.clone()])) else {
            return Arg::new(target, context);
        };
        let (typed, site) =
            (target.to_string(), target.directives().next().map(|it| (Arc::clone(&it.origin), it.span)));
        let (mut rest, inside) = cut_out(target.into_parts(), brackets);
        let filter = match Formula::new(Text::from_parts(inside), Place::Filter, context) {
            Ok(filter) => Arc::new(filter),
            Err(error) => return Arg::invalid(&typed, error),
        };
        if let Some((origin, span)) = site.filter(|_| rest.iter().any(|part| matches!(part, Part::Directive(_)))) {
            rest.push(Part::of(Box::new(Directive { action: Action::Condition(filter), origin, span })));
            return Arg::Computed(Text::from_parts(rest));
        }
        match Arg::<Call>::new(Text::from_parts(rest), context) {
            Arg::Fixed(call) => {
                call.with_filter(filter, context).map_or_else(|error| Arg::invalid(&typed, error), Arg::Fixed)
            }
            other => other,
        }
    }

    /// Compiles a target that is typed by itself, as on the command line. Only its condition may have directives.
    pub fn compile_typed(typed: &str, context: Context) -> Arg<Call> {
        if find_filter(typed).is_some_and(|brackets| typed[brackets].contains('{'))
            && let fixed @ Arg::Fixed(_) = Call::compile(TextCompiler::standalone(context, typed), context)
        {
            return fixed;
        }
        Arg::fixed(typed, context)
    }

    pub fn with_filter(self, filter: Arc<Formula>, context: Context) -> Result<Call, Error> {
        let table = &context.program.tables[self.table];
        if context.program.starting_subtables(&self).is_empty() && !matches!(table.kind, Kind::Broken(_)) {
            let message = format!("{} has no rows for a condition to choose among", quote(&table.key));
            return Err(Error::error(Code::UnknownSubtable, message));
        }
        Ok(Call { filter: Some(filter), ..self })
    }
}

/// Returns the condition that [`Call::compile`] left in a target whose rest is known only during a roll.
pub fn filter_of(target: &Text) -> Option<&Arc<Formula>> {
    if let Action::Condition(filter) = &target.directives().next_back()?.action { Some(filter) } else { None }
}

/// Returns the parts outside a pair of brackets, and those inside. A directive counts as one byte.
fn cut_out(parts: Vec<Part>, brackets: std::ops::Range<usize>) -> (Vec<Part>, Vec<Part>) {
    let (mut outside, mut inside, mut at) = (Vec::new(), Vec::new(), 0);
    for part in parts {
        let Part::Literal(text) = part else {
            (if brackets.contains(&at) { &mut inside } else { &mut outside }).push(part);
            at += 1;
            continue;
        };
        let within = |offset: usize| offset.saturating_sub(at).min(text.len());
        let literal = |from: usize, to: usize| Part::Literal(text[within(from)..within(to)].into());
        outside.extend([literal(0, brackets.start), literal(brackets.end, usize::MAX)]);
        inside.push(literal(brackets.start + 1, brackets.end - 1));
        at += text.len();
    }
    (outside, inside)
}
