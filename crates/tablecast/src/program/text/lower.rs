//! Lowering: from the syntax tree of a text to its compiled form.

use std::collections::HashMap;
use std::sync::Arc;

use super::lower_expressions::{each, match_value, trimmed, value, variable_name};
use super::silent_lines::{close_gaps, sets_value};
use super::{Action, Arg, Directive, Formula, FromArgument, Operand, Origin, Part, Text};
use crate::diagnostic::{Code, Diagnose, Diagnostic, quote};
use crate::dice::Dice;
use crate::host::Among;
use crate::memory::{List, ListName};
use crate::model::{Mode, Standing};
use crate::notation::{self, Form, Kind, MOST_SUGGESTIONS, Node, Path, Pick, SourceMap, WORDS, expression};
use crate::program::{Call, Context, TableId};
use crate::random::fingerprint;
use crate::source::{Place, Source, Span};
use crate::stack::ensure_stack;
use crate::value::parse_number;

/// The variable that holds the rows which `deal` has taken out. Names that start with `$` are reserved.
const DEALT: &str = "$dealt";

/// Compiles the texts of one subtable, or one text that is in no table, and names the inline lists in them.
pub struct TextCompiler<'a> {
    context: Context<'a>,
    subtable: Option<Arc<str>>,
    /// For each fingerprint, the occurrence number of the latest inline list that has it, counted from 0.
    occurrences: HashMap<u64, u32>,
    /// For a text that is in no table, its fingerprint, once a list needs it.
    whole_text: Option<u64>,
}

impl<'a> TextCompiler<'a> {
    pub fn in_table(context: Context<'a>, subtable: &Arc<str>) -> TextCompiler<'a> {
        TextCompiler { context, subtable: Some(Arc::clone(subtable)), occurrences: HashMap::new(), whole_text: None }
    }

    /// Compiles a text that is in no table, such as one given to `say`.
    pub fn standalone(context: Context, text: &str) -> Text {
        let mut compiler = TextCompiler { context, subtable: None, occurrences: HashMap::new(), whole_text: None };
        compiler.compile(text.to_owned(), &Source::new("<text>", text), Span::new(0, text.len()))
    }

    pub fn compile(&mut self, text: String, source: &Arc<Source>, span: Span) -> Text {
        if notation::is_plain(&text) {
            return Text::Plain(text.into());
        }
        self.lower(&Arc::new(self.origin(text, source, span)))
    }

    /// Compiles a text that a reader made from another language.
    pub fn compile_translated(&mut self, text: String, map: Box<SourceMap>, source: &Arc<Source>, span: Span) -> Text {
        self.lower(&Arc::new(Origin { source_map: Some(map), ..self.origin(text, source, span) }))
    }

    fn origin(&self, text: String, source: &Arc<Source>, span: Span) -> Origin {
        Origin { text, place: Place::new(source, span), table: self.context.table, source_map: None }
    }

    /// Compiles a row's `$when` or `$weight` as a text of one directive, so that it is checked like any other.
    pub fn compile_setting(
        &mut self,
        text: String,
        place: expression::Place,
        source: &Arc<Source>,
        span: Span,
    ) -> Text {
        let origin = Arc::new(self.origin(text, source, span));
        let action = match Formula::new(self.lower(&origin), place, self.context) {
            Ok(weight) if place == expression::Place::Value => Action::Print(Box::new(weight)),
            Ok(condition) => Action::Condition(Arc::new(condition)),
            Err(mistake) => Action::Invalid(mistake),
        };
        let span = Span::new(0, origin.text.len());
        Text::Parts([Part::Directive(Box::new(Directive { action, origin, span }))].into())
    }

    fn lower(&mut self, origin: &Arc<Origin>) -> Text {
        let program = self.context.program;
        let is_token = |word: &str| program.tokens.iter().any(|(name, _)| name == word);
        let tree = notation::parse_with_tokens(&origin.text, &program.limits, &is_token);
        Lowering { compiler: self, origin, depth: 0, unknown_tokens: 0 }.text(tree)
    }

    /// Saved state finds an inline list by this name, so what goes into it must never change.
    fn name_list(&mut self, origin: &Origin, inside_braces: &str) -> ListName {
        let text = match self.subtable {
            Some(_) => fingerprint([inside_braces]),
            None => *self.whole_text.get_or_insert_with(|| fingerprint([origin.text.as_str()])),
        };
        let occurrence = *self.occurrences.entry(text).and_modify(|earlier| *earlier += 1).or_default();
        let table = self.context.table.map(|id| Arc::clone(&self.context.program.tables[id].key));
        ListName { table, subtable: self.subtable.clone(), text: Some(text), occurrence }
    }
}

/// Lowers one text. It goes in written order, outer before inner, because inline lists are numbered in that order.
struct Lowering<'l, 'a> {
    compiler: &'l mut TextCompiler<'a>,
    origin: &'l Arc<Origin>,
    depth: u32,
    unknown_tokens: u64,
}

/// The arguments of a directive that are still to be lowered.
type Arguments<'t> = std::vec::IntoIter<notation::Argument<'t>>;

impl Lowering<'_, '_> {
    fn text(&mut self, text: notation::Text) -> Text {
        if let Some(literal) = text.as_literal() {
            return Text::Plain((*literal).into());
        }
        let part = |node| match node {
            Node::Literal(literal) => Part::Literal((*literal.value()).into()),
            Node::Directive(directive) => Part::Directive(self.directive(*directive)),
        };
        let mut parts = Vec::with_capacity(text.nodes.len());
        parts.extend(text.nodes.into_iter().map(part));
        match parts.iter().any(sets_value) {
            true => Text::from_parts(close_gaps(parts, self.depth == 0)),
            false => Text::Parts(parts.into()),
        }
    }

    fn directive(&mut self, directive: notation::Directive) -> Box<Directive> {
        let (span, inside) = (directive.span, directive.inside_braces());
        let known_problem = self.origin.source_map.as_ref().and_then(|map| map.get(span)?.problem.clone());
        let action = self.nested(Action::Invalid, |lowering| match directive.form {
            _ if let Some(problem) = known_problem => Action::Invalid(problem),
            Form::BuiltIn { word, arguments } => {
                lowering.action(word.kind, &mut arguments.into_iter(), inside).unwrap_or_else(Action::Invalid)
            }
            Form::Custom { name, arguments } => lowering.custom(&name, &mut arguments.into_iter()),
            Form::Path(path) => Action::Path(path),
            Form::Invalid { problem, .. } => Action::Invalid(problem),
            Form::NearMiss { problem, .. } => Action::NearMiss(problem),
        });
        Box::new(Directive { action, origin: Arc::clone(self.origin), span })
    }

    fn nested<T>(&mut self, skip: fn(Diagnostic) -> T, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        let lowered = ensure_stack(self.depth, || lower(self), skip);
        self.depth -= 1;
        lowered
    }

    /// The parser has checked that the arguments fit the word.
    fn action(&mut self, kind: Kind, args: &mut Arguments, inside: Span) -> Result<Action, Diagnostic> {
        let context = self.compiler.context;
        Ok(match kind {
            Kind::Table => self.table(args),
            Kind::Distinct => Action::Distinct(self.target(args)),
            Kind::Deal => Action::Deal(self.target(args), Text::Plain(DEALT.into())),
            Kind::PutBack => Action::PutBack(self.target(args), Text::Plain(DEALT.into())),
            Kind::Row => Action::Row { name: trimmed(self.next(args)), call: self.target(args) },
            Kind::Roll => Action::Roll(self.parsed(args)),
            Kind::RollProse => Action::RollProse(self.next(args)),
            Kind::Int => Action::Int(Box::new([*self.parsed(args), *self.parsed(args)])),
            Kind::Float => Action::Float,
            Kind::Name => Action::Name(self.parsed(args)),
            Kind::OneOf => Action::OneOf(self.rest(args)),
            Kind::Chance => Action::Chance { chance: self.parsed(args), branches: self.pair(args) },
            Kind::Join => Action::Join { separator: self.next(args), options: self.rest(args) },
            Kind::Stopping => Action::List { list: self.list(Mode::Stopping, inside), options: self.rest(args) },
            Kind::Cyclic => Action::List { list: self.list(Mode::Cyclic, inside), options: self.rest(args) },
            Kind::Shuffled => Action::List { list: self.list(Mode::Shuffled, inside), options: self.rest(args) },
            Kind::Deck => Action::List { list: self.list(Mode::Deck, inside), options: self.rest(args) },
            // `once` is a stopping list of the text and then an empty text. `notfirst` is the same in reverse order.
            Kind::Once => Action::List { list: self.list(Mode::Stopping, inside), options: self.pair(args).into() },
            Kind::NotFirst => Action::List {
                list: self.list(Mode::Stopping, inside),
                options: [Text::default(), self.next(args)].into(),
            },
            Kind::Select => Action::Select { index: self.variable_or_text(args), options: self.rest(args) },
            Kind::If => {
                let condition = Formula::new(self.next(args), expression::Place::If, context)?;
                Action::If { condition: Box::new(condition), branches: self.pair(args) }
            }
            Kind::Set => Action::Set { name: trimmed(self.next(args)), value: self.next(args) },
            Kind::Get => Action::Get { name: self.next(args), fallback: self.optional(args) },
            Kind::Keep => Action::Keep { name: self.next(args), value: self.next(args) },
            Kind::Push => Action::Push { name: trimmed(self.next(args)), options: self.rest(args) },
            Kind::Pop => Action::Pop(trimmed(self.next(args))),
            Kind::Pick => self.pick(args),
            Kind::Count => Action::Count { number: self.next(args), noun: self.next(args) },
            Kind::Replace => Action::Replace { from_and_to: Box::new(self.pair(args)), text: self.next(args) },
            Kind::Quiet => Action::Quiet(self.next(args)),
            Kind::Wording(function) => Action::Reword(function, self.next(args)),
            Kind::Print => Action::Print(value(self.next(args), context)?),
            Kind::Let => Action::Let { name: variable_name(self.next(args))?, value: value(self.next(args), context)? },
            Kind::Store => {
                Action::Store { name: variable_name(self.next(args))?, value: value(self.next(args), context)? }
            }
            Kind::Ask => Action::Ask { name: variable_name(self.next(args))?, options: self.rest(args) },
            Kind::Each => each(self.next(args), self.pair(args), context)?,
            Kind::Match => match_value(self.next(args), self.rest(args), context)?,
            Kind::Seeded => Action::Seeded { key: self.next(args), text: self.next(args) },
            Kind::Setting(setting) => {
                let message = format!("`{}` is a row's setting, and this text is not a row", setting.name());
                return Err(Diagnostic::warning(Code::UnknownToken, message));
            }
        })
    }

    /// The next argument, or an empty text where an optional one is left out.
    fn next(&mut self, args: &mut Arguments) -> Text {
        self.text(next_tree(args))
    }

    fn optional(&mut self, args: &mut Arguments) -> Option<Text> {
        args.next().map(|argument| self.text(argument.text))
    }

    fn pair(&mut self, args: &mut Arguments) -> [Text; 2] {
        [self.next(args), self.next(args)]
    }

    fn rest(&mut self, args: &mut Arguments) -> Box<[Text]> {
        args.map(|argument| self.text(argument.text)).collect()
    }

    /// The next argument, as dice, a number or the like.
    fn parsed<T: FromArgument>(&mut self, args: &mut Arguments) -> Box<Arg<T>> {
        Box::new(Arg::new(self.next(args), self.compiler.context))
    }

    fn target(&mut self, args: &mut Arguments) -> Box<Arg<Call>> {
        Box::new(Call::compile(self.next(args), self.compiler.context))
    }

    fn table(&mut self, args: &mut Arguments) -> Action {
        let call = Call::compile(self.next(args), self.compiler.context);
        match &call {
            Arg::Fixed(call) if let Some(subtable) = self.compiler.context.program.single_subtable(call) => {
                Action::Subtable(subtable)
            }
            _ => Action::Table(Box::new(call)),
        }
    }

    fn list(&mut self, mode: Mode, inside_braces: Span) -> Box<List> {
        let name = self.compiler.name_list(self.origin, &self.origin.text[inside_braces.range()]);
        Box::new(List::new(name, mode))
    }

    fn pick(&mut self, args: &mut Arguments) -> Action {
        let among = match next_tree(args).as_literal().and_then(|keyword| Pick::from_keyword(&keyword)) {
            Some(Pick::Child) => Among::Children,
            Some(Pick::Exit) => Among::Exits,
            Some(Pick::UnlockedExit) => Among::UnlockedExits,
            Some(Pick::Item) | None if args.len() > 1 => return Action::OneOf(self.rest(args)),
            Some(Pick::Item) | None => return Action::PickItem(self.list_or_text(next_tree(args))),
        };
        Action::PickObject { among, object: self.next(args), kind: self.optional(args) }
    }

    /// A path on its own may refer to a list. It is kept as a path, because expanding it would turn the list into text.
    fn list_or_text(&mut self, text: notation::Text) -> Operand {
        match text.as_directive().map(|directive| &directive.form) {
            Some(Form::Path(path)) => Operand::Path(path.clone()),
            _ => Operand::Text(self.text(text)),
        }
    }

    fn custom(&mut self, name: &str, args: &mut Arguments) -> Action {
        let tokens = &self.compiler.context.program.tokens;
        if let Some(token) = tokens.iter().rposition(|(known, _)| known == name) {
            return Action::Custom { token, arguments: self.rest(args) };
        }
        self.unknown_tokens += 1;
        let warning = Diagnostic::warning(Code::UnknownToken, format!("no token is named {}", quote(name)));
        if let Some(help) = (args.len() == 0).then(|| directive_meant_by(name, self.compiler.context)).flatten() {
            return Action::Invalid(warning.with_help(help));
        }
        let known = WORDS
            .iter()
            .map(|word| word.name)
            .filter(|name| name.starts_with(char::is_alphabetic))
            .chain(tokens.iter().map(|(name, _)| name.as_str()));
        Action::Invalid(if self.unknown_tokens > MOST_SUGGESTIONS { warning } else { warning.suggesting(name, known) })
    }

    /// The index of `select`. Bare words name a variable, unless they are a number, `true` or `false`.
    fn variable_or_text(&mut self, args: &mut Arguments) -> Operand {
        let text = self.next(args);
        let is_constant = |typed: &str| {
            parse_number(typed).is_some() || ["true", "false"].iter().any(|it| it.eq_ignore_ascii_case(typed))
        };
        match text.as_plain().map(str::trim).filter(|typed| !is_constant(typed) && !typed.contains(['{', '\\'])) {
            Some(name) => Operand::Path(Path::of_name(name)),
            None => Operand::Text(text),
        }
    }
}

fn next_tree<'t>(args: &mut Arguments<'t>) -> notation::Text<'t> {
    args.next().map(|argument| argument.text).unwrap_or_default()
}

/// If a text in braces is dice, or names one of the user's tables, returns help that gives the directive for it.
pub fn directive_meant_by(inside: &str, context: Context) -> Option<String> {
    let (inside, tables) = (inside.trim(), &context.program.tables);
    // Some note in a vault has a list under almost any word, so a loose table counts only in its own file.
    let is_meant = |id: TableId| {
        tables[id].standing != Standing::Loose || context.table.is_none_or(|own| tables[own].is_in_file_of(&tables[id]))
    };
    let word = if Dice::looks_like(inside) && Dice::parse(inside, &context.program.limits).is_ok() {
        "roll"
    } else {
        let is_name = inside.starts_with(char::is_alphabetic) && !inside.contains([':', '=', '|', '/']);
        is_name.then(|| context.find_users_table(inside).ok()?).flatten().filter(|&id| is_meant(id)).map(|_| "table")?
    };
    Some(format!("did you mean `{{{word}:{inside}}}`?"))
}
