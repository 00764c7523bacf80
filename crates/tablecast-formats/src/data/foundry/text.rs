//! Converts Foundry's rich text, which is HTML with inline rolls and links inside it.

use html5gum::{DefaultEmitter, Token, Tokenizer};
use tablecast::internal::Dice;
use tablecast::internal::notation::{Directive, Text, escape};
use tablecast::{Diagnostic, Limits};

use super::options::readable;
use crate::foreign_dice::Unrollable;
use crate::foreign_dice::foundry::{formula, without_flavour_text};

/// The most bytes that an inline roll or a link may have. Looking no further ahead keeps the scan linear in time.
const MAX_MARKUP_LENGTH: usize = 400;

/// A document's id has this many letters and digits.
const ID_LENGTH: usize = 16;

/// The HTML elements that start and end a line.
const BLOCK_ELEMENTS: &[&str] =
    &["p", "br", "div", "li", "tr", "hr", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "section", "dt", "dd"];

/// Returns the text in Tablecast's notation, with its inline rolls turned into directives, and a warning for each roll
/// that has no translation.
pub fn notation(html: &str, limits: &Limits) -> (String, Vec<Diagnostic>) {
    let mut warnings = Vec::new();
    let mut replace = |markup: &Markup| {
        let roll = markup.roll(limits).map_err(|reason| warnings.push(reason.warning(markup.typed))).ok().flatten();
        roll.map_or_else(|| escape(&markup.display_text()), |roll| roll.to_string())
    };
    let text = html_to_text(html, |run, out| replace_markup(run, out, escape, &mut replace));
    (text, warnings)
}

/// Returns plain text with no directives, for text that is shown but never rolled.
pub fn plain(html: &str) -> String {
    html_to_text(html, |run, out| replace_markup(run, out, str::to_owned, |markup| markup.display_text()))
}

/// Converts HTML to lines of text, passing each run of text between tags to `write`. Foundry too looks for rolls and
/// links in each run separately.
fn html_to_text(html: &str, mut write: impl FnMut(&str, &mut String)) -> String {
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

/// Appends `run` to `out` with its inline rolls and links passed through `replace`, and the rest through `literal`.
fn replace_markup(
    run: &str,
    out: &mut String,
    literal: fn(&str) -> String,
    mut replace: impl FnMut(&Markup) -> String,
) {
    let mut done = 0;
    for (at, _) in run.match_indices(['[', '@', '&']) {
        let near = &run[at..run.floor_char_boundary(at + MAX_MARKUP_LENGTH)];
        let Some(markup) = (at >= done).then(|| Markup::at_start_of(near)).flatten() else { continue };
        out.push_str(&literal(&run[done..at]));
        out.push_str(&replace(&markup));
        done = at + markup.typed.len();
    }
    out.push_str(&literal(&run[done..]));
}

/// An inline roll or a link: `[[1d6]]`, `[[/r 1d6]]{label}`, `@UUID[id]{label}` or `&Reference[prone]`.
struct Markup<'t> {
    /// The word before a link's bracket, such as `UUID` or `Reference`. It is empty for a roll.
    kind: &'t str,
    inside: &'t str,
    label: Option<&'t str>,
    typed: &'t str,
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
        Some(Markup {
            kind,
            inside: inside.trim(),
            label: label.filter(|label| !label.is_empty()),
            typed: &text[..length],
        })
    }

    /// Splits a roll into its command and its formula: `/r 1d6` gives `r` and `1d6`.
    fn command(&self) -> (&'t str, &'t str) {
        self.inside.strip_prefix('/').and_then(|command| command.split_once(' ')).unwrap_or(("r", self.inside))
    }

    fn is_roll_command(&self) -> bool {
        let command = self.command().0;
        command.ends_with("roll") || matches!(command, "r" | "gmr" | "br" | "sr" | "pr")
    }

    fn display_text(&self) -> String {
        match (self.label, self.kind) {
            (Some(label), _) => label.to_owned(),
            (None, "") if self.is_roll_command() => self.command().1.to_owned(),
            (None, "" | "Reference") => readable(self.inside.trim_start_matches('/').split(' '), '='),
            (None, "Check" | "Template") => readable(self.inside.split('|'), ':'),
            (None, _) => self.document_name().to_owned(),
        }
    }

    /// The last part of a link's address, which is a name or an id.
    fn document_name(&self) -> &'t str {
        let is_path = matches!(self.kind, "UUID" | "Compendium");
        self.inside.rsplit('.').next().filter(|_| is_path).unwrap_or(self.inside)
    }

    /// Fails for markup whose text Foundry takes from somewhere else.
    fn require_own_text(&self) -> Result<(), Unrollable> {
        let name = self.document_name();
        let is_id = name.len() == ID_LENGTH
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && name.bytes().skip(1).any(|byte| !byte.is_ascii_lowercase());
        match (self.kind, self.label) {
            ("Embed", _) => Err("it embeds another document".into()),
            ("Localize", None) => Err("its text is in a language file".into()),
            (_, None) if is_id && !self.kind.is_empty() => {
                Err("it has only the id of the document that it links to".into())
            }
            ("" | "Check", None) if self.display_text().contains('@') => Err("it reads a character's data".into()),
            _ => Ok(()),
        }
    }

    /// Returns the notation that rolls this, or `None` if it is no roll, as a link or a saving throw is not.
    fn roll(&self, limits: &Limits) -> Result<Option<Text<'t>>, Unrollable> {
        let prose = |text: &str| Text::from(Directive::new("dice", [Text::literal(text.to_owned())]));
        let (command, written) = self.command();
        let is_damage = self.kind.is_empty() && matches!(command, "damage" | "heal" | "healing");
        match self.kind {
            "" if is_damage || self.is_roll_command() => {}
            "Damage" => {}
            _ => return self.require_own_text().map(|()| None),
        }
        if without_flavour_text(written).contains('@') {
            return Err("it reads a character's data".into());
        }
        if is_damage {
            let text = self.label.map_or_else(|| readable(written.split(' '), '='), str::to_owned);
            return Ok(Dice::find(&text).map(|_| prose(&text)));
        }
        let written = if self.kind == "Damage" { written.split('|').next().unwrap_or(written) } else { written };
        let formula = formula(written)?;
        let dice = formula.clone().into_dice(limits);
        if let Some(label) = self.label.filter(|label| dice.is_ok_and(|dice| repeats(label, &dice))) {
            return Ok(Some(prose(label)));
        }
        let mut roll = formula.into_text(limits)?;
        let damage_type = || written.strip_suffix(']')?.rsplit_once('[').map(|(_, name)| name);
        let after = match (self.label, self.kind) {
            (Some(label), _) => Some(format!(" ({label})")),
            (None, "Damage") => damage_type().map(|name| format!(" {}", name.replace(',', " "))),
            (None, _) => None,
        };
        roll.push(Text::literal(after.unwrap_or_default()));
        Ok(Some(roll))
    }
}

/// Whether a roll's label spells out its dice, as in `[[/r 1d4]]{1d4 days}`, so that they can be rolled in place.
fn repeats(label: &str, dice: &Dice) -> bool {
    let plain = |dice: &str| {
        let dice = dice.to_lowercase().replace([' ', ',', '(', ')'], "").replace(['x', '×'], "*").replace('%', "100");
        if dice.starts_with('d') { format!("1{dice}") } else { dice }
    };
    let rest = Dice::find(label)
        .and_then(|place| Some(plain(&label[place]).strip_prefix(&plain(&dice.to_string()))?.to_owned()));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['*', '+']))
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
