//! Converts the Markdown in a cell to the text notation.
//!
//! Characters that Markdown must not read as its own are swapped for Unicode noncharacters before
//! it is parsed, and swapped back after.

use std::collections::HashSet;
use std::ops::Range;

use pulldown_cmark::{BrokenLink, Event, Options, Parser};
use tablecast::Limits;
use tablecast::internal::notation::{self, Kind, Node, Word};

use super::obsidian;
use crate::spans::{expression_spans, is_inside};
use crate::words::has_prefix;

/// The last two are markup only when they are doubled.
const MASKED: [char; 11] = ['\\', '*', '_', '<', '>', '[', ']', '~', '`', '=', '%'];
const FIRST_MASK: u32 = 0xFDD0;
/// This is put before a cell's text, so that the parser never reads it as a heading or a list.
const PREFIX: &str = "\u{fdef} ";

const TAGS: &[&str] = &[
    "a", "abbr", "b", "big", "center", "cite", "code", "del", "div", "em", "font", "h1", "h2", "h3", "h4", "h5", "h6",
    "i", "img", "ins", "kbd", "mark", "nobr", "ol", "s", "small", "span", "strike", "strong", "sub", "summary", "sup",
    "u", "ul", "wbr", "details", "caption",
];

/// What is needed from a document to convert its inline Markdown.
#[derive(Default)]
pub struct Inline {
    /// The labels that the document defines links for, in lower case.
    pub links: HashSet<String>,
    /// The file's name, without folders and extension.
    pub note: String,
}

impl Inline {
    /// Returns the text without its markup, and with its directives intact.
    pub fn notation(&self, markdown: &str) -> String {
        let may_have_markup = markdown.contains(&MASKED[..MASKED.len() - 2])
            || markdown.contains('&')
            || markdown.contains("==")
            || markdown.contains("%%");
        if may_have_markup { self.without_markup(markdown, &expression_spans(markdown)) } else { markdown.to_owned() }
    }

    /// Like [`notation`](Inline::notation), for a cell that is all an expression or a name. It may be written as code.
    pub fn setting(&self, markdown: &str) -> String {
        let code = markdown.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')).filter(|it| !it.contains('`'));
        let text = code.unwrap_or(markdown);
        self.without_markup(text, std::slice::from_ref(&(0..text.len())))
    }

    fn without_markup(&self, markdown: &str, expressions: &[Range<usize>]) -> String {
        let markdown = mask_expressions(markdown, expressions);
        let markdown = obsidian::without_comments(&markdown);
        let masked = mask(&without_highlights(&without_wiki_links(&without_templates(&markdown))));
        let known =
            |link: BrokenLink| self.links.contains(&link.reference.to_lowercase()).then(|| ("".into(), "".into()));
        let (mut text, mut is_superscript) = (String::new(), false);
        for event in Parser::new_with_broken_link_callback(&masked, Options::ENABLE_STRIKETHROUGH, Some(known)) {
            match event {
                Event::Text(part) if is_superscript => text.push_str(&superscript_digits(&part)),
                Event::Text(part) => text.push_str(&part),
                Event::Code(code) => {
                    let code: String = code.chars().map(unmasked).collect();
                    text.push_str(&obsidian::code_to_notation(code, &self.note));
                }
                Event::InlineHtml(tag) => match tag_name(&tag).as_str() {
                    "sup" => is_superscript = !tag.starts_with("</"),
                    "br" | "p" | "li" => end_line(&mut text),
                    name if TAGS.contains(&name) || tag.starts_with("<!--") => {}
                    _ => text.push_str(&tag),
                },
                Event::SoftBreak | Event::HardBreak => text.push(' '),
                _ => {}
            }
        }
        let text = text.strip_prefix(PREFIX.trim_end()).unwrap_or(&text);
        text.chars().map(unmasked).collect::<String>().replace("\n ", "\n").trim().to_owned()
    }
}

/// Converts digits to superscripts, so that a footnote's number does not merge with a number before it.
pub fn superscript_digits(text: &str) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    text.chars().map(|c| c.to_digit(10).map_or(c, |digit| DIGITS[digit as usize])).collect()
}

fn end_line(text: &mut String) {
    text.truncate(text.trim_end().len());
    text.push('\n');
}

fn tag_name(tag: &str) -> String {
    tag.trim_start_matches(['<', '/'])
        .chars()
        .take_while(char::is_ascii_alphanumeric)
        .collect::<String>()
        .to_lowercase()
}

/// Empties link addresses that a site generator fills in, such as `[a]({{ site.url }}/a)`. Their spaces would stop
/// the parser from seeing a link.
fn without_templates(text: &str) -> String {
    let mut parts = text.split("](");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |out, part| {
        let end = part.find(')').filter(|&end| part[..end].contains("{{") || part[..end].contains("{%"));
        out + "](" + &part[end.unwrap_or(0)..]
    })
}

fn masked(c: char) -> char {
    let index = MASKED.iter().position(|&it| it == c);
    index.and_then(|index| char::from_u32(FIRST_MASK + index as u32)).unwrap_or(c)
}

fn unmasked(c: char) -> char {
    (c as u32).checked_sub(FIRST_MASK).and_then(|index| MASKED.get(index as usize)).copied().unwrap_or(c)
}

/// Hides all markup in these places. Only escapes, entities and line breaks keep their meaning, since a cell needs them.
fn mask_expressions(text: &str, expressions: &[Range<usize>]) -> String {
    let (mut out, mut at) = (String::with_capacity(text.len()), 0);
    while let Some(c) = text[at..].chars().next() {
        let rest = &text[at..];
        let line_break = ["<br>", "<br/>", "<br />"].into_iter().find(|tag| has_prefix(rest, tag)).map(str::len);
        let kept = escape_at(rest).map(|(length, _)| length).or(line_break);
        match kept {
            Some(length) => out.push_str(&rest[..length]),
            None => out.push(if is_inside(expressions, at) { masked(c) } else { c }),
        }
        at += kept.unwrap_or(c.len_utf8());
    }
    out
}

/// Hides from the parser the characters that only look like markup, and drops footnote marks.
fn mask(text: &str) -> String {
    let mut out = String::from(PREFIX);
    let exact = exact_arguments(text);
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let at = text.len() - rest.len();
        let (taken, piece) = escape_at(rest).unwrap_or((c.len_utf8(), None));
        match (piece, c) {
            (Some(special), _) => out.extend([masked('\\'), special]),
            (None, '\\') if rest.starts_with("\\|") => out.push('|'),
            (None, '\\') => out.push_str(&rest[..taken]),
            (None, '[') if let Some(end) = footnote_length(rest) => {
                rest = &rest[end..];
                continue;
            }
            (None, '*') if is_multiplication(&text[..at], &rest[1..]) => out.push(masked(c)),
            (None, _) => out.push(if is_inside(&exact, at) { masked(c) } else { c }),
        }
        rest = &rest[taken..];
    }
    out
}

/// Returns the places of the names, dice and targets in directives such as `{table:…}`, where nothing is markup.
fn exact_arguments(text: &str) -> Vec<Range<usize>> {
    // A variable's name must be read in `pop` as it is in `push`, which takes prose.
    let is_exact = |word: &Word| !word.takes_prose() && !matches!(word.kind, Kind::Pop);
    let tree = notation::parse(text, &Limits::default());
    let directives = tree.all_directives().filter(|directive| directive.word().is_some_and(is_exact));
    let nodes = directives.flat_map(|directive| directive.arguments()).flat_map(|argument| &argument.text.nodes);
    let literal = |node: &Node| if let Node::Literal(literal) = node { Some(literal.span.range()) } else { None };
    let mut places: Vec<_> = nodes.filter_map(literal).collect();
    places.sort_unstable_by_key(|place| place.start);
    places
}

/// If the text starts with an escape, returns its length, and its character if the notation must escape that too.
fn escape_at(text: &str) -> Option<(usize, Option<char>)> {
    const ENTITIES: [(&str, char); 9] = [
        ("&#124;", '|'),
        ("&#x7c;", '|'),
        ("&vert;", '|'),
        ("&#123;", '{'),
        ("&#125;", '}'),
        ("&lbrace;", '{'),
        ("&rbrace;", '}'),
        ("&#58;", ':'),
        ("&colon;", ':'),
    ];
    match text.as_bytes() {
        [b'\\', special @ (b'{' | b'}' | b':'), ..] => Some((2, Some(*special as char))),
        [b'\\', next, ..] if next.is_ascii_punctuation() => Some((2, None)),
        [b'&', ..] => {
            let found = ENTITIES.iter().find(|(entity, _)| has_prefix(text, entity));
            found.map(|&(entity, special)| (entity.len(), Some(special)))
        }
        _ => None,
    }
}

/// Whether a `*` between these two texts multiplies, as in `2d6*10`.
fn is_multiplication(before: &str, after: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let starts_dice = after.strip_prefix(['d', 'D']).is_some_and(|faces| faces.starts_with(is_digit));
    before.ends_with(|c| is_digit(c) || c == ')' || c == '}')
        && (after.starts_with(|c| is_digit(c) || c == '(' || c == '{') || starts_dice)
}

/// Returns the length of the footnote mark, such as `[^1]`, that the text starts with.
fn footnote_length(text: &str) -> Option<usize> {
    let name = text.strip_prefix("[^")?;
    Some(name.bytes().take(40).position(|byte| byte == b']')? + "[^]".len())
}

/// Returns the byte range of each `[[Page]]` and `[[Page|shown text]]`.
pub fn wiki_links(text: &str) -> Vec<Range<usize>> {
    let link = |(start, _): (usize, &str)| {
        let inside = &text[start + 2..];
        let end = inside.find(['[', ']']).filter(|&end| inside[end..].starts_with("]]"))?;
        (!text[..start].ends_with('\\')).then_some(start..start + end + 4)
    };
    text.match_indices("[[").filter_map(link).collect()
}

/// Replaces each wiki link with the text that it shows. An embedded picture is dropped, unless there is nothing else.
fn without_wiki_links(text: &str) -> String {
    const PICTURES: [&str; 8] = ["png", "jpg", "jpeg", "gif", "webp", "svg", "avif", "bmp"];
    let (mut out, mut at, mut picture) = (String::new(), 0, None);
    let rolls = obsidian::find_rolls(text);
    for link in wiki_links(text).into_iter().filter(|link| !is_inside(&rolls, link.start)) {
        let (before, inside) = (&text[at..link.start], &text[link.start + 2..link.end - 2]);
        let file = inside.split(['|', '\\']).next().unwrap_or(inside);
        let is_picture = file.rsplit_once('.').is_some_and(|(_, end)| PICTURES.contains(&&*end.to_lowercase()));
        out.push_str(before.strip_suffix('!').unwrap_or(before));
        if is_picture && before.ends_with('!') {
            picture = picture.or(Some(file));
        } else {
            out.push_str(inside.rsplit('|').next().unwrap_or(inside).trim_start_matches('#'));
        }
        at = link.end;
    }
    out += &text[at..];
    picture.filter(|_| out.trim().is_empty()).map_or(out, str::to_owned)
}

/// Removes the marks of Obsidian's `==highlight==`.
fn without_highlights(text: &str) -> String {
    let parts: Vec<&str> = text.split("==").collect();
    let is_marked = |part: &&str| !part.is_empty() && part.trim() == *part && !part.starts_with('=');
    let is_paired = parts.len() % 2 == 1 && parts.iter().skip(1).step_by(2).all(is_marked);
    parts.join(if is_paired { "" } else { "==" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_dropped_and_directives_are_kept() {
        for (markdown, want) in [
            ("**bold**, _thin_ and `code`", "bold, thin and code"),
            ("[a map](maps/a.md), [[Owl Wood|the wood]], [[Fen]][^1]", "a map, the wood, Fen"),
            ("[sic] <name> a<br>b", "[sic] <name> a\nb"),
            ("{{table:a*2}} and {{table:b*2}}", "{{table:a*2}} and {{table:b*2}}"),
            ("*{{table:_a_*d4}}*", "{{table:_a_*d4}}"),
            ("{{ table : _a_ }} {table:_a_:{oneof:_b_}}", "{{ table : _a_ }} {table:_a_:{oneof:b}}"),
            ("1d6*10 gp and 2d6*10 sp", "1d6*10 gp and 2d6*10 sp"),
            (r"{oneof:**a**|b\|c&#124;d}", r"{oneof:a|b|c\|d}"),
            (r"\{roll:d6\} \* a\\b &amp; \|", r"\{roll:d6\} * a\b & |"),
            ("`dice: 1d4*10` ==feet==", "{{roll:1d4*10}} feet"),
            ("`dice: [[Lore/Owl Wood.md#^night-2]]`", "{{table:owl_wood^night_2}}"),
            (r"`dice: 2d[[Fen^folk]]\|Job`, `dice: [[Fen]]`", "{{table:fen^folk#Job*2}}, `dice: [[Fen]]`"),
            ("lamp %%for the GM%% oil%%!%%, `a %%b%%`", "lamp oil, a %%b%%"),
            ("d%% or 1d%%, 5%% of 50%%", "d%% or 1d%%, 5%% of 50%%"),
            ("a fox ![[fox.PNG|200]]![[Fox#Lair]]", "a fox Fox#Lair"),
            ("![[cards/sun.webp|200]]", "cards/sun.webp"),
            ("[a map]({{ site.url }}/a) (old)", "a map (old)"),
            ("*x* {{=2*a*b}} {if a<b and b>a:*y*}", "x {{=2*a*b}} {if a<b and b>a:y}"),
            ("{{let:n:[[1, 2]]}}{{each:x in a*b*c:_z_}}", "{{let:n:[[1, 2]]}}{{each:x in a*b*c:z}}"),
            (
                "{table:t[a==1 and b==2]} {{$when:_a_ <i and j> 1}}",
                "{table:t[a==1 and b==2]} {{$when:_a_ <i and j> 1}}",
            ),
            (r#"{{="`a` %%b%% c\|d" + 2\*3 &lt; 4}}"#, r#"{{="`a` %%b%% c|d" + 2*3 < 4}}"#),
            ("1. # not a *list*", "1. # not a list"),
            ("01-05<sup>1</sup>", "01-05¹"),
        ] {
            assert_eq!(Inline::default().notation(markdown), want);
        }
    }
}
