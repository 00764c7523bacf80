//! Short ways to build our own notation.

use tablecast::internal::notation::{Directive, Node, Target};

pub type Text = tablecast::internal::notation::Text<'static>;

pub fn literal(text: impl Into<String>) -> Text {
    Text::literal(text.into())
}

pub fn concat(parts: impl IntoIterator<Item = Text>) -> Text {
    Text { nodes: parts.into_iter().flat_map(|part| part.nodes).collect(), ..Text::default() }
}

pub fn directive(word: &'static str, arguments: impl IntoIterator<Item = Text>) -> Text {
    Directive::new(word, arguments).into()
}

/// `{{=EXPR}}`.
pub fn print(expression: Text) -> Text {
    directive("=", [expression])
}

/// The expression whose value is a text.
pub fn quoted(text: Text) -> Text {
    let inside = text.nodes.into_iter().map(|node| match node {
        Node::Literal(text) => literal(text.value().replace('"', "\"\"")),
        Node::Directive(directive) => (*directive).into(),
    });
    concat([literal("\""), concat(inside), literal("\"")])
}

/// The expression `name(a, b)`. With no name, it is a pair of brackets.
pub fn function(name: &str, arguments: impl IntoIterator<Item = Text>) -> Text {
    let with_commas = arguments.into_iter().flat_map(|argument| [literal(", "), argument]).skip(1);
    concat([literal(format!("{name}(")), concat(with_commas), literal(")")])
}

pub fn set(name: Text, value: Text) -> Text {
    directive("set", [name, value])
}

/// Reads a variable that is certain to be set.
pub fn get(name: &str) -> Text {
    directive("get", [literal(name)])
}

/// A text during which some variables have these values.
pub fn with_variables(variables: Vec<(String, Text)>, text: Text) -> Text {
    let pops: Vec<_> = variables.iter().map(|(name, _)| directive("pop", [literal(name)])).collect();
    let pushes = variables.into_iter().map(|(name, value)| directive("push", [literal(name), value]));
    concat(pushes.chain([text]).chain(pops))
}

/// `{{each:NAME in LIST:text|between}}`.
pub fn each(name: &str, list: Text, text: Text, between: Text) -> Text {
    let between = Some(between).filter(|between| !between.nodes.is_empty());
    directive("each", [concat([literal(format!("{name} in ")), list]), text].into_iter().chain(between))
}

/// `{{match:VALUE:a=text|else=text}}`.
pub fn branches(value: Text, branches: impl IntoIterator<Item = (String, Text)>, otherwise: Text) -> Text {
    let all = branches.into_iter().chain([("else".to_owned(), otherwise)]);
    directive("match", [value].into_iter().chain(all.map(|(key, text)| concat([literal(key + "="), text]))))
}

/// The target of one of the generator's subtables.
pub fn subtable(name: &str) -> Text {
    if name.contains('[') {
        return computed_subtable(literal(name));
    }
    Text::target(&Target { subtable: Some(name.into()), ..Target::default() })
}

/// The target of a subtable whose name is worked out. The space keeps an empty name from meaning the whole generator.
pub fn computed_subtable(name: Text) -> Text {
    // A square bracket that is typed in a target starts a filter. One that a directive gives does not.
    let parts = name.nodes.into_iter().map(|node| match node {
        Node::Literal(text) if text.value().contains('[') => {
            directive("oneof", [literal(text.value().replace('"', "\"\""))])
        }
        node => Text { nodes: vec![node], ..Text::default() },
    });
    concat([Text::target(&Target::default()), Text::target_rest(":"), quoted(concat(parts.chain([literal(" ")])))])
}

pub fn roll(name: &str) -> Text {
    directive("table", [subtable(name)])
}
