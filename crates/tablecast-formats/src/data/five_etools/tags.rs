//! Converts 5etools' tags, such as `{@dice 2d4}` and `{@creature wolf|MM|wolves}`, whose parts have `|` between them.

use tablecast::Limits;
use tablecast::internal::Dice;
use tablecast::internal::notation::{Directive, Text};

use crate::words::is_listed;

/// Tags that are nested deeper than this stay as they are written.
const MAX_DEPTH: usize = 10;

/// The tags that show their first part. Their other parts are a link, a colour or a tooltip.
const SHOWS_FIRST: &str = "5etools 5etoolsImg adventure book color filter font footnote help highlight homebrew link \
    loader style tip";
/// The tags that only style their text, in which a `|` is text too.
const STYLES: &str = "b bold i italic s strike s2 strikeDouble u underline u2 underlineDouble sup sub kbd code note";

/// Returns the text in Tablecast's notation, and the first dice in it that cannot be rolled.
pub fn notation(text: &str, limits: &Limits) -> (String, Option<String>) {
    let (mut out, mut unrolled) = (Text::literal(""), None);
    convert(text, 0, &mut |piece| match piece {
        Piece::Words(words) => out.push(Text::literal(words.to_owned())),
        Piece::Dice { dice, shown } => match rollable(dice, limits) {
            Some(dice) => out.push(Directive::new("roll", [Text::literal(dice)])),
            None => {
                out.push(Text::literal(shown.to_owned()));
                unrolled.get_or_insert_with(|| dice.to_owned());
            }
        },
    });
    (out.to_string(), unrolled)
}

/// Returns the text as 5etools shows it.
pub fn plain(text: &str) -> String {
    let mut out = String::new();
    convert(text, 0, &mut |(Piece::Words(shown) | Piece::Dice { shown, .. })| out.push_str(shown));
    out
}

/// Returns a column's header, with its dice as they are rolled and not as they are shown.
pub fn header(text: &str, limits: &Limits) -> String {
    let mut out = String::new();
    convert(text, 0, &mut |piece| match piece {
        Piece::Words(words) => out.push_str(words),
        Piece::Dice { dice, shown } => out.push_str(rollable(dice, limits).as_deref().unwrap_or(shown)),
    });
    out
}

fn rollable(dice: &str, limits: &Limits) -> Option<String> {
    let dice = dice.replace('×', "*").replace([' ', ','], "");
    Dice::parse(&dice, limits).is_ok().then_some(dice)
}

enum Piece<'t> {
    Words(&'t str),
    Dice { dice: &'t str, shown: &'t str },
}

fn convert(mut text: &str, depth: usize, add: &mut dyn FnMut(Piece)) {
    while let Some(start) = text.find("{@").filter(|_| depth < MAX_DEPTH) {
        let inside = &text[start + 2..];
        let Some(end) = find_outside_braces(inside, '}') else { break };
        add(Piece::Words(&text[..start]));
        let (name, body) = inside[..end].split_once(' ').unwrap_or((&inside[..end], ""));
        convert_tag(name, body, depth + 1, add);
        text = &inside[end + 1..];
    }
    add(Piece::Words(text));
}

fn find_outside_braces(text: &str, wanted: char) -> Option<usize> {
    let mut depth = 0;
    text.find(|c| {
        let is_wanted = c == wanted && depth == 0;
        depth += i32::from(c == '{') - i32::from(c == '}');
        is_wanted
    })
}

fn convert_tag(name: &str, body: &str, depth: usize, add: &mut dyn FnMut(Piece)) {
    let (mut parts, mut rest) = (Vec::new(), body);
    while let Some(bar) = find_outside_braces(rest, '|') {
        parts.push(rest[..bar].trim());
        rest = &rest[bar + 1..];
    }
    parts.push(rest.trim());
    let first = parts[0];
    let part = |index: usize| parts.get(index).copied().filter(|part| !part.is_empty());
    let shown = match name {
        "dice" | "damage" | "autodice" => match part(1) {
            // Words in place of the dice, as in `{@dice 1d20+2|+2}`, would make no sense as a total.
            Some(words) if !has_dice(words) => words.to_owned(),
            shown => return add(Piece::Dice { dice: first, shown: shown.unwrap_or(first) }),
        },
        "hit" | "d20" | "initiative" if first.parse::<u32>().is_ok() && part(1).is_none() => {
            format!("+{}", first.trim_start_matches('+'))
        }
        "hit" | "d20" | "initiative" => part(1).unwrap_or(first).to_owned(),
        "dc" => format!("DC {}", part(1).unwrap_or(first)),
        "chance" => part(1).map_or_else(|| format!("{first} percent"), str::to_owned),
        "recharge" if matches!(first, "" | "6") => "(Recharge 6)".to_owned(),
        "recharge" => format!("(Recharge {first}–6)"),
        "coinflip" => part(0).unwrap_or("flip a coin").to_owned(),
        "h" => "Hit: ".to_owned(),
        "m" => "Miss: ".to_owned(),
        "area" if part(2).is_some_and(|flags| flags.contains('x')) => first.to_owned(),
        "area" => format!("area {first}"),
        "scaledice" | "scaledamage" => part(4).or(part(2)).unwrap_or(first).to_owned(),
        _ if is_listed(name, STYLES) => body.to_owned(),
        _ if is_listed(name, SHOWS_FIRST) => first.to_owned(),
        _ => part(display_part(name)).unwrap_or(first).to_owned(),
    };
    convert(&shown, depth, add);
}

fn has_dice(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| pair[0] == b'd' && pair[1].is_ascii_digit())
}

/// Returns which part of a link to a creature, an item or the like is the text to show in place of its name.
fn display_part(tag: &str) -> usize {
    match tag {
        "card" | "deity" => 3,
        "subclass" | "quickref" => 4,
        "classFeature" => 5,
        "subclassFeature" => 7,
        _ => 2,
    }
}
