//! Translates a text: its characters, its articles, and each kind of bracket.

use tablecast::internal::notation::{Kind, Node};
use tablecast::internal::{Diagnose, OPEN_ARTICLE, Span, quote};
use tablecast::{Code, Diagnostic};

use super::filters::Items;
use super::notation::{Text, concat, directive, literal};
use super::tables::Part;
use super::{Translator, nothing};
use crate::inspiration_pad::lines::Line;
use crate::inspiration_pad::syntax::{self, Assignment, Atom, Atoms, Group, Mistake, split_filters};

/// Texts and the parts of expressions nest at most this deep in all.
const MAX_DEPTH: usize = 80;

impl Translator<'_, '_> {
    pub(super) fn line(&mut self, line: &Line) -> Text {
        if !line.text.contains(['[', ']', '{', '}', '\\', '<', '&']) {
            self.budget.spend(line.text.len());
            return literal(&line.text);
        }
        let atoms = self.parse(line);
        self.text(&atoms)
    }

    pub(super) fn parse(&mut self, line: &Line) -> Vec<Atom> {
        if !self.budget.spend(line.text.len()) {
            return Vec::new();
        }
        let parsed = syntax::parse(line);
        parsed.mended.iter().for_each(|mistake| self.hint(mistake.span, warning(mistake)));
        parsed.atoms
    }

    pub(super) fn text(&mut self, atoms: &[Atom]) -> Text {
        let mut runs = atoms.chunk_by(|_, next| !matches!(next, Atom::Article { .. })).peekable();
        let mut text = nothing();
        while let Some(run) = runs.next() {
            let [Atom::Article { is_capital }, rest @ ..] = run else {
                text.push(self.without_articles(run));
                continue;
            };
            let words = self.without_articles(rest);
            let with_article = match rest.trim().is_empty() && runs.peek().is_none() {
                // The word comes from whatever follows this text.
                true => concat([literal(OPEN_ARTICLE), words]),
                false => directive("a", [words]),
            };
            text.push(if *is_capital { directive("cap", [with_article]) } else { with_article });
        }
        text
    }

    fn without_articles(&mut self, atoms: &[Atom]) -> Text {
        let runs = atoms.chunk_by(|one, next| !one.is_computed() && !next.is_computed());
        concat(runs.map(|run| run.literal().map_or_else(|| self.computed(&run[0]), literal)))
    }

    /// Like [`text`](Translator::text), without the spaces at its ends, even where a condition gives them.
    pub(super) fn trimmed(&mut self, atoms: &[Atom]) -> Text {
        match atoms.trim() {
            [Atom::Condition(only)] => mark(self.condition(only, Translator::trimmed), only.span),
            atoms => self.text(atoms),
        }
    }

    pub(super) fn computed(&mut self, atom: &Atom) -> Text {
        let span = match atom {
            _ if self.budget.is_spent() => return nothing(),
            Atom::Square(group) | Atom::Curly(group) => group.span,
            Atom::Condition(condition) => condition.span,
            Atom::Mistake(mistake) => return self.fault(mistake.span, warning(mistake)),
            Atom::Char(_) | Atom::Escaped(_) | Atom::Nothing | Atom::Article { .. } => return nothing(),
        };
        let text = self.nested(span, |translator| match atom {
            Atom::Square(group) => translator.square_brackets(group),
            Atom::Curly(group) => translator.braces(group),
            Atom::Condition(condition) => translator.condition(condition, Translator::text),
            _ => nothing(),
        });
        mark(text.unwrap_or_else(|fault| fault), span)
    }

    /// Translates something one level deeper. If that is too deep, the `Err` is a fault to put in its place.
    pub(super) fn nested<T>(&mut self, span: Span, translate: impl FnOnce(&mut Self) -> T) -> Result<T, Text> {
        if self.depth >= MAX_DEPTH {
            return Err(self.fault(span, Diagnostic::warning(Code::UnknownToken, "this nests too deeply")));
        }
        self.depth += 1;
        let translated = translate(self);
        self.depth -= 1;
        Ok(translated)
    }

    fn square_brackets(&mut self, Group { inside, span }: &Group) -> Text {
        let parts = split_filters(inside);
        match Assignment::in_square_brackets(parts[0]) {
            Some(assignment) => {
                let value = self.in_square_brackets(assignment.value, &parts[1..], *span);
                self.assign(&assignment, value)
            }
            None => self.in_square_brackets(parts[0], &parts[1..], *span),
        }
    }

    fn in_square_brackets(&mut self, whole: &[Atom], filters: &[&[Atom]], span: Span) -> Text {
        let body = if filters.is_empty() { whole } else { whole.trim() };
        let text = match whole.trim() {
            [Atom::Char('@'), call @ ..] => return self.call(Part::Roll, call, filters, span),
            [Atom::Char('!'), call @ ..] => return self.call(Part::Deal, call, filters, span),
            [Atom::Char('#'), call @ ..] => return self.call(Part::Pick, call, filters, span),
            _ if let Some((before, options)) = body.split_around("|") => {
                let first = Some(before).filter(|before| !before.trim().is_empty());
                if first.is_some() {
                    let hint =
                        Diagnostic::warning(Code::Guessed, "this is read as a choice, though it lacks the first bar");
                    self.hint(span, hint.with_help("start it with `[|`"));
                }
                let options = first.into_iter().chain(options.split(|atom| atom.is('|')));
                directive("oneof", options.map(|option| self.text(option)))
            }
            _ => {
                let name = body.literal().filter(|name| self.tables.find(name, self.current.file).is_some());
                if let Some(name) = name.filter(|_| filters.is_empty()) {
                    let hint = Diagnostic::warning(Code::Guessed, "this is only text, though a table has that name");
                    self.hint(span, hint.with_help(format!("to roll it, write {}", quote(&format!("[@{name}]")))));
                }
                self.text(body)
            }
        };
        self.filtered(Items::one(text), filters, span)
    }
}

fn warning(mistake: &Mistake) -> Diagnostic {
    Diagnostic::warning(Code::UnknownToken, mistake.message).with_help(mistake.help)
}

/// Says that a text's directives stand for this part of the file. Those that only pass values along stand for nothing.
pub fn mark(mut text: Text, span: Span) -> Text {
    for node in &mut text.nodes {
        if let Node::Directive(directive) = node
            && directive.span == Span::default()
            && !directive.word().is_some_and(|word| matches!(word.kind, Kind::Push | Kind::Pop))
        {
            directive.span = span;
        }
    }
    text
}
