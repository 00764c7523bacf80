//! Converts Foundry's rich text, which is HTML with inline rolls and links inside it.

use html5gum::{DefaultEmitter, Token, Tokenizer};
use tablecast::Limits;
use tablecast::internal::Dice;
use tablecast::internal::notation::{Directive, Text, escape};

use super::formula::to_dice;

/// The most bytes that an inline roll or a link may have. Looking no further ahead keeps the scan linear in time.
const MAX_MARKUP_LENGTH: usize = 400;

/// The HTML elements that start and end a line.
const BLOCK_ELEMENTS: &[&str] =
    &["p", "br", "div", "li", "tr", "hr", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "section", "dt", "dd"];

/// Returns the text in Tablecast's notation, with its inline rolls turned into directives.
pub fn notation(html: &str, limits: &Limits) -> String {
    html_to_text(html, |run, out| replace_markup(run, out, Some(limits)))
}

/// Returns plain text with no directives, for text that is shown but never rolled.
pub fn plain(html: &str) -> String {
    html_to_text(html, |run, out| replace_markup(run, out, None))
}

/// Converts HTML to lines of text, passing each run of text between tags to `write`. Foundry too looks for rolls and
/// links in each run separately.
fn html_to_text(html: &str, write: impl Fn(&str, &mut String)) -> String {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let (mut text, mut hidden) = (String::new(), false);
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        let (name, opens) = match token {
            Token::String(run) if !hidden => {
                write(&String::from_utf8_lossy(&run).replace(['\n', '\r'], " "), &mut text);
                continue;
            }
            Token::StartTag(tag) => (tag.name, true),
            Token::EndTag(tag) => (tag.name, false),
            _ => continue,
        };
        match &*String::from_utf8_lossy(&name) {
            "script" | "style" => hidden = opens,
            "td" | "th" => text.push(' '),
            name if BLOCK_ELEMENTS.contains(&name) => text.push('\n'),
            _ => {}
        }
    }
    let tidy = |line: &str| line.trim().split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    text.lines().map(tidy).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Appends `run` to `out` with its inline rolls and links replaced. With `limits` the output is in our notation and
/// rolls become directives; without, it is plain text.
fn replace_markup(run: &str, out: &mut String, limits: Option<&Limits>) {
    let literal = |text: &str| if limits.is_some() { escape(text) } else { text.to_owned() };
    let mut done = 0;
    for (at, _) in run.match_indices(['[', '@', '&']) {
        let near = &run[at..run.floor_char_boundary(at + MAX_MARKUP_LENGTH)];
        let Some(markup) = (at >= done).then(|| Markup::at_start_of(near)).flatten() else { continue };
        out.push_str(&literal(&run[done..at]));
        let directive = limits.and_then(|limits| markup.to_directive(limits));
        out.push_str(&directive.map_or_else(|| literal(markup.display_text()), |directive| directive.to_string()));
        done = at + markup.length;
    }
    out.push_str(&literal(&run[done..]));
}

/// An inline roll or a link: `[[1d6]]`, `[[/r 1d6]]{label}`, `@UUID[id]{label}` or `&Reference[prone]`.
struct Markup<'t> {
    /// The word before a link's bracket, such as `UUID` or `Reference`. It is empty for a roll.
    kind: &'t str,
    inside: &'t str,
    label: Option<&'t str>,
    length: usize,
}

impl<'t> Markup<'t> {
    fn at_start_of(text: &'t str) -> Option<Markup<'t>> {
        let open = match text.starts_with("[[") {
            true => 0,
            false => 1 + text.strip_prefix(['@', '&'])?.bytes().take_while(u8::is_ascii_alphabetic).count(),
        };
        let close = open + closing_bracket(&text[open..]).filter(|_| open != 1)?;
        let (kind, inside) = match open {
            0 => ("", text[2..=close].strip_suffix("]]")?),
            _ => (&text[1..open], &text[open + 1..close]),
        };
        let label = text[close + 1..].strip_prefix('{').and_then(|rest| rest.split_once('}')).map(|(label, _)| label);
        let length = close + 1 + label.map_or(0, |label| label.len() + 2);
        Some(Markup { kind, inside: inside.trim(), label: label.filter(|label| !label.is_empty()), length })
    }

    /// Splits a roll into its command and its formula: `/r 1d6` gives `r` and `1d6`.
    fn command(&self) -> (&'t str, &'t str) {
        self.inside.strip_prefix('/').and_then(|command| command.split_once(' ')).unwrap_or(("r", self.inside))
    }

    fn is_roll_command(&self) -> bool {
        let command = self.command().0;
        command.ends_with("roll") || matches!(command, "r" | "gmr" | "br" | "sr" | "pr")
    }

    fn display_text(&self) -> &'t str {
        self.label.unwrap_or(match self.kind {
            "" if self.is_roll_command() => self.command().1,
            "" => self.inside.trim_start_matches('/'),
            "UUID" | "Compendium" => self.inside.rsplit('.').next().unwrap_or_default(),
            _ => self.inside,
        })
    }

    /// Returns a directive that rolls this, or `None` if it is a link or cannot be rolled.
    fn to_directive(&self, limits: &Limits) -> Option<Text<'t>> {
        let (command, formula) = self.command();
        let prose = |text: &'t str| Dice::find(text).map(|_| Directive::new("dice", [Text::literal(text)]).into());
        if !self.kind.is_empty() || formula.contains('@') {
            return None;
        }
        if matches!(command, "damage" | "heal" | "healing") {
            return prose(self.label.unwrap_or(formula));
        }
        let dice = to_dice(formula);
        Dice::parse(&dice, limits).ok().filter(|_| self.is_roll_command())?;
        self.label.and_then(prose).or_else(|| {
            let mut roll = Text::from(Directive::new("roll", [Text::literal(dice)]));
            roll.push(Text::literal(self.label.map(|label| format!(" ({label})")).unwrap_or_default()));
            Some(roll)
        })
    }
}

/// Returns the offset of the `]` that matches the `[` at the start of the text.
fn closing_bracket(text: &str) -> Option<usize> {
    let mut depth = 0;
    let closes = |byte| {
        depth += i32::from(byte == b'[') - i32::from(byte == b']');
        depth == 0
    };
    text.starts_with('[').then(|| text.bytes().position(closes)).flatten()
}
