//! Mistakes that show in one place: problems found while loading, references to missing tables, and bad arguments.
//!
//! This pass visits every directive, whether or not a roll can reach it.

use super::computed;
use super::roll_overrides::RollOverrides;
use super::{Budget, Findings};
use crate::diagnostic::{Code, Diagnose, Diagnostic, Error, quote};
use crate::dice::Dice;
use crate::model::Mode;
use crate::notation::expression::{DrawKind, Expr};
use crate::notation::{Target, TargetPart};
use crate::program::{
    Arg, Call, Context, Count, Directive, Formula, FromArgument, Kind, Parsed, Part, Picker, Program, RollOverride,
    SubtableId, Table, TableId, TableUse, Text, Then, unclaimed,
};
use crate::source::Place;
use crate::value::parse_number;

/// Finding a directive's position scans its whole text, so only the first mistakes in a huge text are reported.
pub const MAX_BYTES_SEARCHED: usize = 4 << 20;

/// Checks every table that is in use. Returns the `@ROLL` overrides that it saw, for the range check.
pub fn check(program: &Program, budget: &mut Budget, findings: &mut Findings) -> RollOverrides {
    let mut overrides = RollOverrides::default();
    for id in program.used_tables() {
        let mut checker = TableChecker { program, id, budget, overrides: &mut overrides, found: Vec::new() };
        checker.table(&program.tables[id]);
        checker.found.into_iter().for_each(|problem| findings.add(id, problem));
    }
    overrides
}

/// If a table is a broken controller whose `list` names another broken controller, returns that one.
pub fn next_broken_controller(id: TableId, program: &Program) -> Option<TableId> {
    let is_broken_controller = |id: TableId| {
        program.tables[id].controller_list.is_some() && matches!(program.tables[id].kind, Kind::Broken(_))
    };
    let list = program.tables[id].controller_list.as_ref().filter(|_| is_broken_controller(id))?;
    let call = Call::read(list, Context { program, table: Some(id), suggest: false });
    call.ok().map(|call| call.table).filter(|&next| is_broken_controller(next))
}

/// Collects the mistakes in one table. The methods that check an argument return its first mistake, if any.
struct TableChecker<'a> {
    program: &'a Program,
    id: TableId,
    budget: &'a mut Budget,
    overrides: &'a mut RollOverrides,
    found: Vec<Diagnostic>,
}

impl<'a> TableChecker<'a> {
    fn table(&mut self, table: &Table) {
        // A controller of a broken controller is not to blame: either the other one is, or they form a loop.
        let is_reported_elsewhere = next_broken_controller(self.id, self.program).is_some();
        self.found.extend(
            table.problems.iter().filter(|it| !is_reported_elsewhere || it.code() != Code::UnknownSubtable).cloned(),
        );
        let place = |span| Place::new(&table.place.source, span);
        for key in &table.dependencies {
            let missing = self.read_with_suggestion(&key.text, |context| context.find_table(&key.text)).err();
            self.found.extend(missing.map(|error| error.or_at(&place(key.span))));
        }
        if let Kind::Macro(items) = &table.kind {
            for item in items {
                let problem = self.target(&item.call, TableUse::Print);
                self.found.extend(problem.map(|problem| problem.or_at(&item.place)));
            }
        }
        let (program, id) = (self.program, self.id);
        for content in table.subtables().map(|it| program.content(it)).filter(|content| content.table == id) {
            if let Picker::Broken(error) = &content.picker {
                self.found.push(error.clone());
            } else if let Picker::Ranged(ranged) = &content.picker {
                let problem = self.dice(&ranged.dice);
                self.found.extend(problem.map(|problem| problem.or_at(&content.place)));
            }
            let next = content.rows.iter().flat_map(|row| &row.details).flat_map(|details| &details.next);
            self.found.extend(next.filter_map(|next| next.clone().err()));
        }
        program.texts(id).into_iter().for_each(|text| self.text(text));
    }

    fn text(&mut self, text: &Text) {
        let mut searched = 0;
        for directive in text.all_directives() {
            if let Some(problem) = self.directive(directive).filter(|_| searched < MAX_BYTES_SEARCHED) {
                searched += directive.origin.text.len();
                self.found.push(problem.or_at(&directive.place()));
            }
        }
    }

    /// The first mistake in a directive itself. The directives nested in it are visited separately.
    fn directive(&mut self, directive: &Directive) -> Option<Diagnostic> {
        let description = directive.action.describe();
        match description.then {
            Then::Fail(problem) | Then::PrintNearMiss(problem) => return Some(problem.clone()),
            Then::Finish
            | Then::PrintTotal(_)
            | Then::PrintBetween(_)
            | Then::Choose(..)
            | Then::Repeat(_)
            | Then::RollSubtable(_)
            | Then::RollTarget(..) => {}
        }
        let mut parts = description
            .formulas()
            .into_iter()
            .flat_map(|formula| formula.root.all_parts().map(move |part| (part, formula)));
        if let Some(problem) = parts.find_map(|(part, formula)| self.draw(part, formula)) {
            return Some(problem);
        }
        description.parsed().find_map(|argument| match argument {
            Parsed::Target(call, table_use) => self.target(call, table_use),
            Parsed::Dice(Arg::Fixed(dice)) => self.dice(dice),
            Parsed::Dice(dice) => self.argument(dice),
            Parsed::WholeNumber(number) => self.argument(number),
            Parsed::Name(name) => self.argument(name),
            Parsed::Chance(chance) => self.argument(chance),
            Parsed::NumberOrDice(number) => self.count(number.as_plain()?),
            Parsed::DiceInProse(prose) => self.prose(prose.as_plain()?),
        })
    }

    /// Finds a `make` of something that is no record, and a `distinct` that asks for too many rows.
    fn draw(&mut self, part: &Expr, formula: &Formula) -> Option<Diagnostic> {
        let Expr::Draw(draw) = part else { return None };
        let Some(Arg::Fixed(call)) = &formula.targets[draw.written.filter(|_| draw.computed.is_none())?] else {
            return None;
        };
        match (draw.kind, &draw.count) {
            (DrawKind::Make, _) => Context::outside(self.program).record_of(call.table).err(),
            (DrawKind::Distinct, Some(Expr::Constant(count))) => {
                let count = Some(Count::Times(count.as_number()?.as_whole()?.try_into().ok()?));
                self.call(&Call { count, ..call.clone() }, TableUse::PrintDistinct)
            }
            (DrawKind::Distinct | DrawKind::Rolls, _) => None,
        }
    }

    /// Parses an argument. If a name in it is unknown and the budget allows, parses it again to get a "did you mean".
    fn read_with_suggestion<T>(
        &mut self,
        typed: &str,
        read: impl Fn(Context<'a>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let context = Context { program: self.program, table: Some(self.id), suggest: false };
        read(context).or_else(|error| {
            let names = match error.code() {
                Code::UnknownTable => self.program.tables.len(),
                Code::UnknownSubtable => self.program.subtables.len(),
                _ => return Err(error),
            };
            let cost = names.saturating_mul(1 + typed.len().min(100).pow(2) / 100);
            if self.budget.try_spend(cost) { read(Context { suggest: true, ..context }) } else { Err(error) }
        })
    }

    fn read<T: FromArgument>(&mut self, typed: &str) -> Result<T, Error> {
        self.read_with_suggestion(typed, |context| T::read(typed, context))
    }

    /// A computed argument is checked in each form that it can take, if those can be listed.
    fn argument<T: FromArgument>(&mut self, argument: &Arg<T>) -> Option<Error> {
        match argument {
            Arg::Fixed(_) => None,
            Arg::Invalid(bad) => self.read::<T>(&bad.text).err().or_else(|| Some(bad.error.clone())),
            Arg::Computed(text) => {
                computed::possible_texts(text, self.budget)?.iter().find_map(|(typed, _)| self.read::<T>(typed).err())
            }
        }
    }

    fn target(&mut self, target: &Arg<Call>, table_use: TableUse) -> Option<Error> {
        match target {
            Arg::Fixed(call) => {
                self.overrides.add(call, self.program);
                self.call(call, table_use)
            }
            Arg::Computed(text) => self.computed_target(text).err().or_else(|| self.argument(target)),
            Arg::Invalid(_) => self.argument(target),
        }
    }

    /// Checks the names that are written before a computed target's first directive. If the target has an `@ROLL`, its
    /// value is unknown, so any row under those names counts as reachable.
    fn computed_target(&mut self, target: &Text) -> Result<(), Error> {
        let start = match target {
            Text::Parts(parts) if let Some(Part::Literal(start)) = parts.first() => &**start,
            _ => "",
        };
        let has_roll_override = computed::has_roll_override(target);
        let Some((Target { ends, .. }, last_known_part)) = Target::parse_start(start) else {
            if has_roll_override {
                self.overrides.add_any_roll_anywhere();
            }
            return Ok(());
        };
        let has_all_names = last_known_part == TargetPart::Column;
        let call = self.read::<Call>(&start[..if has_all_names { ends.column } else { ends.key }])?;
        match (has_roll_override, has_all_names) {
            (true, true) => self.overrides.add_any_roll(&call, self.program),
            (true, false) => self.overrides.add_any_roll_on_table(&call, self.program),
            (false, _) => {}
        }
        Ok(())
    }

    /// Finds a request that the table cannot meet: a whole row, a roll in no range, or too many distinct rows.
    fn call(&mut self, call: &Call, table_use: TableUse) -> Option<Error> {
        let table = &self.program.tables[call.table];
        let Some(&first) = self.program.starting_subtables(call).first() else {
            let needs_row = table_use == TableUse::StoreRow && !matches!(table.kind, Kind::Broken(_));
            let error = || Error::error(Code::UnknownSubtable, format!("{} has no rows to keep", quote(&table.key)));
            return needs_row.then(|| error().with_help("keep its text with `{set:NAME:{table:KEY}}`"));
        };
        let content = self.program.content(first);
        if self.program.is_conditional(first, Some(call)) {
            return None;
        }
        match (&content.picker, &call.roll, &call.count, table_use) {
            (Picker::Ranged(ranged), &Some(RollOverride::Number(roll)), ..)
                if ranged.claim(ranged.clamp_roll(roll, true)).is_none() =>
            {
                Some(unclaimed(&roll.to_string()))
            }
            (_, _, Some(count), TableUse::PrintDistinct) if let Some(found) = self.too_few_rows(call, first, count) => {
                Some(found)
            }
            (_, _, Some(Count::Dice(dice)), _) => self.dice(dice),
            _ => None,
        }
    }

    /// Finds a `distinct` that always asks for more rows than can come up.
    fn too_few_rows(&mut self, call: &Call, subtable: SubtableId, count: &Count) -> Option<Error> {
        let (times, at_least) = match count {
            Count::Times(times) => (*times, ""),
            Count::Dice(dice) => (u64::try_from(dice.bounds().0).ok()?, "at least "),
        };
        let written = self.program.content(subtable).rows.len();
        let rows = (times > 1).then(|| self.rows_that_can_come_up(call, subtable)).flatten().unwrap_or(written);
        (times > rows as u64).then(|| {
            let key = quote(&self.program.tables[call.table].key);
            let which = if rows < written { " that can come up" } else { "" };
            let message = format!("this asks for {at_least}{times} different rows, and {key} has {rows}{which}");
            Diagnostic::warning(Code::TooFewRows, message).with_help("ask for fewer, or add rows")
        })
    }

    /// Counts the rows that have a weight, or that the dice can reach. Returns `None` if that cannot be worked out.
    fn rows_that_can_come_up(&mut self, call: &Call, subtable: SubtableId) -> Option<usize> {
        let (content, limits) = (self.program.content(subtable), &self.program.limits);
        let (picker, rows) = (&content.picker, content.rows.len());
        if matches!(picker, Picker::Broken(_)) || !self.budget.try_spend(1 + rows) {
            return None;
        }
        let mode = self.program.subtables[subtable].list.as_ref().map_or(Mode::Random, |list| list.mode);
        if call.roll.is_none() && mode.ignores_chances() {
            return Some((0..rows).filter(|&row| picker.can_come_up(row)).count());
        }
        let chances = self.budget.with_odds_work(rows, |work| picker.chances(call.roll.as_ref(), limits, work)).ok()?;
        Some(chances.weights.iter().filter(|weight| !weight.is_zero()).count())
    }

    /// Dice that parse may still divide by zero on some rolls.
    fn dice(&mut self, dice: &Dice) -> Option<Error> {
        if dice.has_contiguous_totals() || !dice.to_string().contains(['/', '÷']) || !self.budget.try_spend(10) {
            return None;
        }
        self.budget
            .with_odds_work(0, |work| dice.distribution(work))
            .err()
            .filter(|error| error.code() == Code::BadDice)
    }

    /// The first argument of `count` must be a number or dice.
    fn count(&mut self, typed: &str) -> Option<Error> {
        if Dice::looks_like(typed) {
            return self.read::<Dice>(typed).err();
        }
        let error = || Error::error(Code::UnknownToken, format!("`count` needs a number, not {}", quote(typed)));
        parse_number(typed).is_none().then(|| error().with_help("it is written `{count:NUMBER:text}`"))
    }

    /// Checks each dice expression in the text of a `dice` directive.
    fn prose(&mut self, mut prose: &str) -> Option<Error> {
        loop {
            let found = Dice::find(prose)?;
            if let Err(error) = self.read::<Dice>(&prose[found.clone()]) {
                return Some(error);
            }
            prose = &prose[found.end..];
        }
    }
}
