//! Finding the references to tables in a text, rewriting them, and checking where they lead in the new file.

use tablecast::Limits;
use tablecast::internal::notation::expression::{DrawTarget, draw_targets};
use tablecast::internal::notation::{self, Argument, Node, Role, Target, TargetPart, Text, escape_argument, unescape};
use tablecast::internal::{FoundTable, Lookup, quote};

/// The warning about a reference whose key is not known until it is rolled, where some tables lose a name.
pub const COMPUTED_KEY: &str = "a table whose key is worked out during the roll may not be found";

/// A target as the engine reads it, without escapes.
#[derive(Clone, Copy)]
pub struct Reference<'t> {
    text: &'t str,
    /// If not, `text` is only its start, and a directive gives what follows.
    is_complete: bool,
    /// Whether it is a bare word, as in `rolls(gems, 3)`, which may be a variable that holds the key.
    is_bare: bool,
}

/// A new start for a reference.
pub struct Rename {
    /// `None` for `this`.
    pub key: Option<String>,
    /// How many bytes of the reference it replaces.
    pub length: usize,
    /// Whether the new key stands for the subtable too.
    pub replaces_subtable: bool,
}

impl<'t> Reference<'t> {
    pub fn complete(text: &'t str) -> Reference<'t> {
        Reference { text, is_complete: true, is_bare: false }
    }

    /// The names in it that no directive can change, and the last part that is settled in this way.
    pub fn parse(self, lookup: &Lookup) -> Option<(Target<'t>, TargetPart)> {
        match self.is_complete {
            true => Some((lookup.parse_target(self.text)?, TargetPart::Column)),
            false => match self.before_filter(lookup) {
                Some(names) => Some((Target { filter: Some(""), ..Target::parse(names).ok()? }, TargetPart::Subtable)),
                None => Target::parse_start(self.text),
            },
        }
    }

    /// For the start of a target such as `gems[value>{get:least}]`, the names before its filter.
    fn before_filter(self, lookup: &Lookup) -> Option<&'t str> {
        let bracket = self.text.find('[')?;
        (!lookup.has_key_starting_with(&self.text[..=bracket])).then(|| &self.text[..bracket])
    }

    /// Whether a directive has a say in its key. It does in `a:{get:x}` too, if some table has a key such as `a:b`.
    pub fn has_computed_key(self, lookup: &Lookup, from: usize) -> bool {
        match self.is_complete {
            true => self.is_bare && self.resolve(lookup, from).is_none(),
            false => self.parse(lookup).is_none() || lookup.has_key_starting_with(self.text),
        }
    }

    /// The table that it reaches from the table at `from`. `None` if that table, or its subtable, does not exist.
    pub fn resolve(self, lookup: &Lookup, from: usize) -> Option<FoundTable<'_>> {
        let (target, _) = self.parse(lookup)?;
        let table = lookup.table(&target, from)?;
        target.subtable.is_none_or(|name| lookup.subtable(table.position, &name).is_some()).then_some(table)
    }

    /// Its text after a rename.
    pub fn renamed(self, rename: &Rename) -> String {
        format!("{}{}", rename.target(), rename.rest_of(self.text))
    }

    /// Returns a warning unless it reaches `expected` in the new file. That is a key, and whether it is built in.
    pub fn verify(
        self,
        rename: Option<&Rename>,
        new_file: &Lookup,
        from: usize,
        expected: Option<(&str, bool)>,
    ) -> Option<String> {
        let renamed = rename.map(|rename| self.renamed(rename));
        let found = Reference { text: renamed.as_deref().unwrap_or(self.text), ..self }.resolve(new_file, from);
        (found.map(|table| (table.key, table.is_built_in)) != expected).then(|| {
            let table = match found {
                Some(table) if table.is_built_in => format!("the built-in table {}", quote(table.key)),
                Some(table) => format!("the new file's table {}", quote(table.key)),
                None => "no table".to_owned(),
            };
            format!("the reference {} will change its meaning, and reach {table}", quote(self.text))
        })
    }
}

impl Rename {
    /// Returns what stays of a reference. In `loot*2:rare`, the subtable is not at the start but after the count.
    fn rest_of(&self, reference: &str) -> String {
        let rest = &reference[self.length..];
        let has_late_subtable = self.replaces_subtable && rest.starts_with('*') && rest.contains(':');
        let count = has_late_subtable.then(|| Target::parse(reference).ok()?.count).flatten();
        count.map_or_else(|| rest.to_owned(), |count| format!("*{count}"))
    }

    fn target(&self) -> Target<'_> {
        self.key.as_deref().map(Target::of_table).unwrap_or_default()
    }
}

pub fn parse(text: &str) -> Text<'_> {
    notation::parse(text, &Limits::default())
}

/// Calls `rename` for each reference in a text, at any depth. The rest of the text stays exactly as it was typed.
pub fn rename_references(text: &str, mut rename: impl FnMut(Reference) -> Option<Rename>) -> String {
    if notation::is_plain(text) {
        return text.to_owned();
    }
    let tree = parse(text);
    let arguments = tree.all_directives().flat_map(|directive| directive.arguments());
    let has_expression = |it: &&Argument| matches!(it.role, Role::Expression | Role::Condition | Role::Target);
    let expressions = arguments.filter(has_expression).map(|it| &it.text);
    rename_targets(&rename_draws(text, expressions, &mut rename), rename)
}

/// Like [`rename_references`], for a text that is an expression as a whole, such as a row's `$when`.
pub fn rename_in_expression(text: &str, mut rename: impl FnMut(Reference) -> Option<Rename>) -> String {
    rename_references(&rename_draws(text, [&parse(text)].into_iter(), &mut rename), rename)
}

/// Renames the targets of `rolls`, `distinct` and `make` in these parts of a text.
fn rename_draws<'t>(
    text: &str,
    expressions: impl Iterator<Item = &'t Text<'t>>,
    mut rename: impl FnMut(Reference) -> Option<Rename>,
) -> String {
    let mut targets: Vec<_> = expressions.flat_map(|expression| draw_targets(text, expression)).collect();
    targets.sort_by_key(|target| target.start.start);
    let (mut out, mut copied) = (String::new(), 0);
    for DrawTarget { start, quote, is_complete } in targets {
        let mark = quote.unwrap_or('"').to_string();
        let typed = unescape(&text[start.clone()]).replace(&mark.repeat(2), &mark);
        let reference = Reference { text: &typed, is_complete, is_bare: is_complete && quote.is_none() };
        if let Some(rename) = rename(reference) {
            let new = escape_argument(&reference.renamed(&rename)).replace(&mark, &mark.repeat(2));
            let added = if quote.is_none() { &mark } else { "" };
            out.extend([&text[copied..start.start], added, &new, added]);
            copied = start.end;
        }
    }
    out + &text[copied..]
}

/// Renames the targets that are arguments of directives.
fn rename_targets(text: &str, mut rename: impl FnMut(Reference) -> Option<Rename>) -> String {
    let tree = parse(text);
    let arguments = tree.all_directives().flat_map(|directive| directive.arguments());
    let mut targets: Vec<_> = arguments.filter(|it| it.role == Role::Target).map(|it| &it.text).collect();
    // The target of `{row:NAME:TARGET}` comes after any directive in its name.
    targets.sort_by_key(|target| target.span.start);
    let (mut out, mut copied) = (String::new(), 0);
    for target in targets {
        let (start, span) = match target.nodes.first() {
            Some(Node::Literal(literal)) => (literal.value(), literal.span.range()),
            Some(Node::Directive(_)) | None => ("".into(), target.span.start as usize..target.span.start as usize),
        };
        let is_complete = target.directives().next().is_none();
        if let Some(rename) = rename(Reference { text: &start, is_complete, is_bare: false }) {
            let mut new_start = Text::target(&rename.target());
            new_start.push(Text::target_rest(&rename.rest_of(&start)));
            out.extend([&text[copied..span.start], &new_start.to_string()]);
            copied = span.end;
        }
    }
    out + &text[copied..]
}
