//! What surrounds a generator's first table: its prompts, the steps outside any table, and its header and footer.

use std::collections::HashSet;

use tablecast::internal::spelling::loose;
use tablecast::internal::{Diagnose, Span, Words, quote};
use tablecast::{Code, Diagnostic};

use super::notation::{Text, concat, directive, get, literal, quoted, roll, set};
use super::tables::Part;
use super::variables::{RESULT_NUMBER, prompt_name};
use super::{Current, Draft, Translator, nothing};
use crate::inspiration_pad::lines::Line;
use crate::inspiration_pad::script::{Kind, Prompt, Script};

const START: &str = "(start)";
/// The variable that says that the generator has been set up for this result.
const IS_SET_UP: &str = "Is set up";

/// A used file's prompts count only where the generator's own have run out.
pub fn prompts<'s>(files: &[&'s Script]) -> Vec<&'s Prompt> {
    files.iter().fold(Vec::new(), |mut prompts, file| {
        prompts.extend(file.prompts.iter().skip(prompts.len()));
        prompts
    })
}

impl Translator<'_, '_> {
    /// Returns the name of the subtable that a roll starts from.
    pub(super) fn translate_all(&mut self) -> String {
        let own = self.files[0];
        self.variables.set.extend((1..=self.prompts.len()).map(prompt_name));
        (1..own.tables.len()).for_each(|id| drop(self.need(id, Part::Roll)));
        let mut first = self.part(0, Part::Roll);
        let mut setup = self.setup();
        for (name, lines) in [("$header", &own.header), ("$footer", &own.footer)] {
            self.header_or_footer(name, lines, &setup);
        }
        while let Some((id, part)) = self.waiting.pop_front().filter(|_| !self.budget.is_spent()) {
            if (id, part) != (0, Part::Roll) {
                let mut draft = self.part(id, part);
                if part == Part::Roll && draft.file == 0 {
                    set_up_if_alone(&mut draft, &setup);
                }
                self.add_subtable(draft);
            }
        }
        self.current = Current::default();
        if own.tables[0].kind == Kind::Dictionary && own.tables[0].default.is_none() && own.tables[0].roll.is_none() {
            let message =
                format!("a roll gives nothing, because the first table, {}, is a dictionary", quote(&first.name));
            let hint =
                Diagnostic::warning(Code::Skipped, message).with_help("put the table to roll first, or add `Default:`");
            self.hint(first.span, hint);
        }
        if self.reads_result_number {
            let next = literal(format!("default({RESULT_NUMBER}, 0) + 1"));
            setup.push(directive("quiet", [directive("store", [literal(RESULT_NUMBER), next])]));
        }
        // A table that is also called must not set the generator up again, nor lose the spaces at its ends.
        let (mut name, before) = (first.name.clone(), self.subtables.len());
        if self.needed.contains(&(0, Part::Roll)) {
            let start = self.whole_result(&setup, roll(&name));
            name = START.to_owned();
            self.add_subtable(self.single_row(name.clone(), first.span, start));
        } else {
            first.rows.iter_mut().for_each(|(_, text)| *text = self.whole_result(&setup, std::mem::take(text)));
        }
        self.add_subtable(first);
        let added = self.subtables.len() - before;
        self.subtables.rotate_right(added);
        // Lists of subtables are cut short, so the tables that the author wrote come first.
        self.subtables.sort_by_key(|subtable| self.tables.find(&subtable.name, 0).is_none());
        name
    }

    /// A browser shows a run of spaces as one, and authors rely on that. So a result is tidied.
    fn whole_result(&self, setup: &Text, text: Text) -> Text {
        let mut tidied = String::new();
        let text = match text.nodes.is_empty() || self.is_plain_text() {
            true => text,
            false if let Some(plain) = text.as_literal() => {
                Words::default().tidy(&plain, &mut tidied);
                literal(tidied)
            }
            false => directive("tidy", [text]),
        };
        concat([setup.clone(), text])
    }

    /// Returns the text that asks the prompts and then does the steps of each file.
    fn setup(&mut self) -> Text {
        let mut labels = HashSet::new();
        let ask = |(prompt, number): (&Prompt, usize)| {
            let label = match prompt.label.as_str() {
                "" => prompt_name(number),
                label if labels.insert(loose(label)) => label.to_owned(),
                label => format!("{label} {number}"),
            };
            let ask = directive("ask", [&label].into_iter().chain(&prompt.options).map(literal));
            concat([ask, set(literal(prompt_name(number)), get(&label))])
        };
        let mut all = concat(self.prompts.iter().copied().zip(1..).map(ask));
        for file in (1..self.files.len()).chain([0]) {
            self.current = Current { file, ..Current::default() };
            let steps = self.steps(&self.files[file].setup);
            if file > 0 && !steps.nodes.is_empty() {
                let name = format!("(setup of file {})", file + 1);
                all.push(roll(&name));
                self.add_subtable(self.single_row(name, Span::default(), steps));
            } else {
                all.push(steps);
            }
        }
        if all.nodes.is_empty() {
            return nothing();
        }
        let all = concat([set(literal(IS_SET_UP), literal("1")), all]);
        self.add_subtable(self.single_row("(setup)".to_owned(), self.files[0].tables[0].span, all));
        roll("(setup)")
    }

    fn header_or_footer(&mut self, name: &str, lines: &[Line], setup: &Text) {
        let Some(first) = lines.first() else { return };
        let texts: Vec<_> = lines.iter().flat_map(|line| [literal("\n"), self.line(line)]).skip(1).collect();
        let (text, none) = (concat(texts), nothing());
        let setup = if text.directives().next().is_some() { setup } else { &none };
        self.add_subtable(self.single_row(name.to_owned(), first.span(), self.whole_result(setup, text)));
    }
}

/// A table may be rolled by itself, and then needs the prompts and the steps outside any table too.
fn set_up_if_alone(draft: &mut Draft, setup: &Text) {
    if setup.nodes.is_empty() {
        return;
    }
    let is_set_up = quoted(directive("top", [literal(IS_SET_UP), nothing()]));
    let guard = directive("either", [is_set_up, nothing(), setup.clone()]);
    for (_, text) in draft.rows.iter_mut().filter(|(_, text)| text.directives().next().is_some()) {
        *text = concat([guard.clone(), std::mem::take(text)]);
    }
}
