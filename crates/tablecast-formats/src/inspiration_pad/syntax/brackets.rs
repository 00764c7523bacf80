//! Cuts a text into atoms, matching its brackets and the parts of its conditions in one pass.

use tablecast::internal::Span;

use super::{Atom, Atoms, Condition, Group, Mistake, html};
use crate::inspiration_pad::lines::Line;

/// Brackets and conditions nest at most this deep, which bounds the recursion of all that walks them.
const MAX_DEPTH: usize = 24;
/// The longest `[when not]`, with any spaces in it.
const MAX_KEYWORD_BYTES: usize = 16;
const NO_BREAK_SPACE: char = '\u{a0}';

pub struct Parsed {
    pub atoms: Vec<Atom>,
    /// The mistakes whose meaning is plain, so that the text still works.
    pub mended: Vec<Mistake>,
}

#[derive(Clone, Copy, PartialEq)]
enum Opener {
    Square,
    Curly,
    When { is_negated: bool },
}

/// A bracket or a condition that has not ended yet.
struct Open {
    opener: Opener,
    start: usize,
    /// What came before it, to which it is added when it ends.
    outer: Vec<Atom>,
    /// The parts of a condition that have ended: its test, and then its first branch.
    parts: Vec<Vec<Atom>>,
}

struct Parser<'l> {
    line: &'l Line,
    at: usize,
    atoms: Vec<Atom>,
    open: Vec<Open>,
    mended: Vec<Mistake>,
}

pub fn parse(line: &Line) -> Parsed {
    let mut parser = Parser { line, at: 0, atoms: Vec::new(), open: Vec::new(), mended: Vec::new() };
    while let Some(next) = line.text[parser.at..].chars().next() {
        parser.read(next);
        if parser.open.len() > MAX_DEPTH {
            let (message, help) = ("brackets nest more than 24 deep here", "move the inner ones to a table");
            let mistake = Atom::Mistake(Box::new(Mistake { message, help, span: line.span() }));
            return Parsed { atoms: vec![mistake], mended: Vec::new() };
        }
    }
    parser.end_unclosed(0, line.text.len());
    Parsed { atoms: parser.atoms, mended: parser.mended }
}

impl Parser<'_> {
    fn read(&mut self, next: char) {
        let (start, rest) = (self.at, &self.line.text[self.at..]);
        self.at += next.len_utf8();
        let is_in_test =
            self.open.last().is_some_and(|it| matches!(it.opener, Opener::When { .. }) && it.parts.is_empty());
        match next {
            '\\' => self.escape(),
            '[' => self.square_bracket(start, rest),
            '{' => self.begin(Opener::Curly, start),
            ']' => self.closing_bracket(Opener::Square, next, start),
            '}' => self.closing_bracket(Opener::Curly, next, start),
            '<' | '&' if let Some((length, plain)) = html::markup_at(rest).filter(|_| next == '&' || !is_in_test) => {
                self.at = start + length;
                self.atoms.extend(plain.chars().map(Atom::Escaped));
            }
            // Text that was pasted from a web page has these in its calls too.
            NO_BREAK_SPACE if !self.open.is_empty() => self.atoms.push(Atom::Char(' ')),
            _ => self.atoms.push(Atom::Char(next)),
        }
    }

    fn escape(&mut self) {
        let mut rest = self.line.text[self.at..].chars();
        let Some(escaped) = rest.next() else { return self.atoms.push(Atom::Escaped('\\')) };
        self.at += escaped.len_utf8();
        // In `\North`, the backslash is a slip before a word.
        let starts_word = escaped.is_uppercase() && rest.as_str().starts_with(char::is_lowercase);
        let follows_space = matches!(self.atoms.last(), Some(Atom::Escaped('\n' | ' ' | NO_BREAK_SPACE)));
        self.atoms.push(match escaped.to_ascii_lowercase() {
            _ if starts_word => Atom::Escaped(escaped),
            'n' => Atom::Escaped('\n'),
            't' => Atom::Escaped('\t'),
            'z' => Atom::Nothing,
            'a' => Atom::Article { is_capital: escaped == 'A' },
            // An indent must survive when the result is tidied.
            '_' if follows_space || rest.as_str().starts_with("\\_") => Atom::Escaped(NO_BREAK_SPACE),
            '_' => Atom::Escaped(' '),
            _ => Atom::Escaped(escaped),
        });
    }

    fn square_bracket(&mut self, start: usize, rest: &str) {
        let length = rest.bytes().take(MAX_KEYWORD_BYTES).position(|byte| byte == b']').unwrap_or(1);
        let keyword = rest[1..length].to_ascii_lowercase().replace([' ', NO_BREAK_SPACE], "");
        if !matches!(&*keyword, "when" | "whennot" | "do" | "else" | "end") {
            return self.begin(Opener::Square, start);
        }
        self.at = start + length + 1;
        if keyword.starts_with("when") {
            return self.begin(Opener::When { is_negated: keyword != "when" }, start);
        }
        let fits = |open: &Open| match (open.opener, &*keyword) {
            (Opener::When { .. }, "do") => open.parts.is_empty(),
            (Opener::When { .. }, "else") => open.parts.len() == 1,
            (opener, _) => matches!(opener, Opener::When { .. }),
        };
        let Some(depth) = self.open.iter().rposition(fits) else {
            let help =
                "a condition is written `[when]TEST[do]TEXT[else]TEXT[end]`; end a line with `&` to go on in the next";
            let mistake = Mistake { message: "this is in no condition", help, span: self.span_from(start) };
            // One `[end]` too many leaves no doubt about what is meant.
            return if keyword == "end" {
                self.mended.push(mistake)
            } else {
                self.atoms.push(Atom::Mistake(mistake.into()))
            };
        };
        self.end_unclosed(depth + 1, start);
        match &*keyword {
            "end" => self.end(self.at),
            _ => self.open[depth].parts.push(std::mem::take(&mut self.atoms)),
        }
    }

    fn begin(&mut self, opener: Opener, start: usize) {
        self.open.push(Open { opener, start, outer: std::mem::take(&mut self.atoms), parts: Vec::new() });
    }

    fn closing_bracket(&mut self, opener: Opener, typed: char, start: usize) {
        let Some(depth) = self.open.iter().rposition(|open| open.opener == opener) else {
            let (message, help) = ("this bracket closes nothing", "remove it, or put `\\` before it if it is text");
            self.mended.push(Mistake { message, help, span: self.span_from(start) });
            return self.atoms.push(Atom::Escaped(typed));
        };
        self.end_unclosed(depth + 1, start);
        self.end(self.at);
    }

    fn span_from(&self, start: usize) -> Span {
        self.line.span_of(start..self.at)
    }

    /// Ends the innermost bracket or condition at an offset.
    fn end(&mut self, end: usize) {
        let Some(Open { opener, start, outer, parts }) = self.open.pop() else { return };
        let (inside, span) = (std::mem::replace(&mut self.atoms, outer), self.line.span_of(start..end));
        self.atoms.push(match opener {
            Opener::Square => Atom::Square(Box::new(Group { inside, span })),
            Opener::Curly if inside.first().is_some_and(|first| first.is('|') || first.is('@')) => {
                let (message, help) = ("these braces are read as square brackets", "write `[` and `]`");
                self.mended.push(Mistake { message, help, span });
                Atom::Square(Box::new(Group { inside, span }))
            }
            Opener::Curly => Atom::Curly(Box::new(Group { inside, span })),
            Opener::When { .. } if parts.is_empty() => {
                let help = "a condition is written `[when]TEST[do]TEXT[end]`; end a line with `&` to go on in the next";
                Atom::Mistake(Box::new(Mistake { message: "this `[when]` has no `[do]`", help, span }))
            }
            Opener::When { is_negated } => {
                let mut parts = parts.into_iter().chain([inside]);
                let [test, yes, no] = [(); 3].map(|()| parts.next().unwrap_or_default());
                Atom::Condition(Box::new(Condition { is_negated, test, branches: [yes, no], span }))
            }
        });
    }

    /// Ends all that are open deeper than `depth`. One that starts like a call or a sum ends here, and any other is text.
    fn end_unclosed(&mut self, depth: usize, end: usize) {
        while let Some(&Open { opener, start, ref parts, .. }) = self.open.get(depth..).and_then(<[_]>::last) {
            let (message, help) = match opener {
                Opener::When { .. } => ("this `[when]` has no `[end]`", "add one where its text ends"),
                _ => ("this bracket is never closed", "close it, or put `\\` before it if it is text"),
            };
            if !parts.is_empty() || !matches!(opener, Opener::When { .. }) {
                self.mended.push(Mistake { message, help, span: self.line.span_of(start..start + 1) });
            }
            let first = self.atoms.trim().first();
            let bracket = match (opener, first.and_then(Atom::char)) {
                (Opener::When { .. }, _) | (Opener::Square, Some('@' | '#' | '!' | '|')) => None,
                (Opener::Curly, Some('$' | '!' | '0'..='9')) => None,
                // A bracket that was typed twice.
                _ if first.is_some_and(Atom::is_computed) => Some(Atom::Nothing),
                _ => Some(Atom::Escaped(if opener == Opener::Square { '[' } else { '{' })),
            };
            match bracket.and_then(|bracket| Some((bracket, self.open.pop()?))) {
                Some((bracket, open)) => {
                    let inside = std::mem::replace(&mut self.atoms, open.outer);
                    self.atoms.extend([bracket].into_iter().chain(inside));
                }
                None => self.end(end),
            }
        }
    }
}
