//! The faults that show in one place: what reading found, names that name nothing, bad arguments.

use super::late;
use super::reach::Reach;
use super::{Budget, Findings};
use crate::diagnostic::{Code, Diagnose, Diagnostic, Error, quote};
use crate::dice::Dice;
use crate::notation::{Target, TargetPart};
use crate::program::{
    Arg, Call, Context, Count, Directive, FromArgument, Kind, Parsed, Part, Picker, Program, RollOverride, Table,
    TableId, TableUse, Text, Then, unclaimed,
};
use crate::source::Place;
use crate::value::parse_number;

/// Finding a directive's place reads its whole text, so a huge text has only its first faults told.
const MOST_BYTES_SEARCHED: usize = 4 << 20;

/// Returns the rolls that the tables ask of each other, which it meets on the way.
pub fn check(program: &Program, budget: &mut Budget, findings: &mut Findings) -> Reach {
    let mut reach = Reach::default();
    for (id, table) in program.tables.iter().enumerate().filter(|(_, table)| !table.built_in) {
        let mut walk = Walk { program, id, budget, reach: &mut reach, faults: Vec::new() };
        walk.table(table);
        walk.faults.into_iter().for_each(|fault| findings.add(id, fault));
    }
    reach
}

/// For a controller that found no rows, the other such controller that it walks.
pub fn broken_controller_behind(id: TableId, program: &Program) -> Option<TableId> {
    let is_one = |id: TableId| {
        program.tables[id].controller_list.is_some() && matches!(program.tables[id].kind, Kind::Broken(_))
    };
    let list = program.tables[id].controller_list.as_ref().filter(|_| is_one(id))?;
    let call = Call::read(list, Context { program, table: Some(id), suggest: false });
    call.ok().map(|call| call.table).filter(|&walked| is_one(walked))
}

struct Walk<'a> {
    program: &'a Program,
    id: TableId,
    budget: &'a mut Budget,
    reach: &'a mut Reach,
    faults: Vec<Diagnostic>,
}

impl<'a> Walk<'a> {
    fn table(&mut self, table: &Table) {
        // Its fault is that of the other controller, or else it is part of a loop.
        let is_excused = broken_controller_behind(self.id, self.program).is_some();
        self.faults
            .extend(table.problems.iter().filter(|it| !is_excused || it.code() != Code::UnknownSubtable).cloned());
        let place = |span| Place::new(&table.place.source, span);
        for key in &table.dependencies {
            let missing = self.helpfully(&key.text, |context| context.find_table(&key.text)).err();
            self.faults.extend(missing.map(|error| error.or_at(&place(key.span))));
        }
        if let Kind::Macro(items) = &table.kind {
            for item in items {
                let fault = self.target(&item.call, TableUse::Print);
                self.faults.extend(fault.map(|fault| fault.or_at(&item.place)));
            }
        }
        let (program, id) = (self.program, self.id);
        for content in table.subtables().map(|it| program.content(it)).filter(|content| content.table == id) {
            if let Picker::Broken(error) = &content.picker {
                self.faults.push(error.clone());
            } else if let Picker::Ranged(ranged) = &content.picker {
                let fault = self.dice(&ranged.dice);
                self.faults.extend(fault.map(|fault| fault.or_at(&content.place)));
            }
            let next = content.rows.iter().flat_map(|row| &row.details).flat_map(|details| &details.next);
            self.faults.extend(next.filter_map(|next| next.clone().err()));
        }
        program.texts(id).into_iter().for_each(|text| self.text(text));
    }

    fn text(&mut self, text: &Text) {
        let mut searched = 0;
        for directive in text.all_directives() {
            if let Some(fault) = self.directive(directive).filter(|_| searched < MOST_BYTES_SEARCHED) {
                searched += directive.origin.text.len();
                self.faults.push(fault.or_at(&directive.place()));
            }
        }
    }

    /// The first thing that is wrong with a directive itself, apart from those inside it.
    fn directive(&mut self, directive: &Directive) -> Option<Diagnostic> {
        let description = directive.action.describe();
        if let Then::Fail(fault) | Then::PrintNearMiss(fault) = description.then {
            return Some(fault.clone());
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

    /// Reads a name, and again with a search for the nearest if it is wrong and that can be afforded.
    fn helpfully<T>(&mut self, typed: &str, read: impl Fn(Context<'a>) -> Result<T, Error>) -> Result<T, Error> {
        let context = Context { program: self.program, table: Some(self.id), suggest: false };
        read(context).or_else(|error| {
            let names = match error.code() {
                Code::UnknownTable => self.program.tables.len(),
                Code::UnknownSubtable => self.program.subtables.len(),
                _ => return Err(error),
            };
            let cost = names.saturating_mul(1 + typed.len().min(100).pow(2) / 100);
            if self.budget.affords(cost) { read(Context { suggest: true, ..context }) } else { Err(error) }
        })
    }

    fn read<T: FromArgument>(&mut self, typed: &str) -> Result<T, Error> {
        self.helpfully(typed, |context| T::read(typed, context))
    }

    fn argument<T: FromArgument>(&mut self, argument: &Arg<T>) -> Option<Error> {
        match argument {
            Arg::Fixed(_) => None,
            Arg::Invalid(bad) => self.read::<T>(&bad.text).err(),
            Arg::Computed(text) => {
                late::spellings(text, self.budget)?.iter().find_map(|(typed, _)| self.read::<T>(typed).err())
            }
        }
    }

    fn target(&mut self, target: &Arg<Call>, table_use: TableUse) -> Option<Error> {
        match target {
            Arg::Fixed(call) => {
                self.reach.add(call, self.program);
                self.call(call, table_use)
            }
            Arg::Computed(text) => self.late_target(text).err().or_else(|| self.argument(target)),
            Arg::Invalid(_) => self.argument(target),
        }
    }

    /// Checks the names that are written out before a target's first directive. If the target has an `@ROLL`, that
    /// may reach any row of what those names lead to.
    fn late_target(&mut self, target: &Text) -> Result<(), Error> {
        let start = match target {
            Text::Parts(parts) if let Some(Part::Literal(start)) = parts.first() => &**start,
            _ => "",
        };
        let replaces_roll = late::replaces_roll(target);
        let Some((Target { ends, .. }, settled)) = Target::parse_start(start) else {
            if replaces_roll {
                self.reach.open_all();
            }
            return Ok(());
        };
        let has_all_names = settled == TargetPart::Column;
        let call = self.read::<Call>(&start[..if has_all_names { ends.column } else { ends.key }])?;
        match (replaces_roll, has_all_names) {
            (true, true) => self.reach.open(&call, self.program),
            (true, false) => self.reach.open_table(&call, self.program),
            (false, _) => {}
        }
        Ok(())
    }

    /// What a target asks that its table cannot give.
    fn call(&mut self, call: &Call, table_use: TableUse) -> Option<Error> {
        let table = &self.program.tables[call.table];
        let Some(&first) = self.program.starting_subtables(call).first() else {
            let wants_row = table_use == TableUse::StoreRow && !matches!(table.kind, Kind::Broken(_));
            let error = || Error::error(Code::UnknownSubtable, format!("{} has no rows to keep", quote(&table.key)));
            return wants_row.then(|| error().with_help("keep its text with `{set:NAME:{table:KEY}}`"));
        };
        let content = self.program.content(first);
        match (&content.picker, &call.roll, &call.count, table_use) {
            (Picker::Ranged(ranged), &Some(RollOverride::Number(roll)), ..)
                if ranged.claim(ranged.clamp_roll(roll, true)).is_none() =>
            {
                Some(unclaimed(&roll.to_string()))
            }
            (_, _, &Some(Count::Times(times)), TableUse::PrintDistinct) if times > content.rows.len() as u64 => {
                let (key, rows) = (quote(&table.key), content.rows.len());
                let message = format!("this asks for {times} different rows, and {key} has {rows}");
                Some(Diagnostic::warning(Code::TooFewRows, message).with_help("ask for fewer, or add rows"))
            }
            (_, _, Some(Count::Dice(dice)), _) => self.dice(dice),
            _ => None,
        }
    }

    /// Dice that can be read may still divide by zero on some rolls.
    fn dice(&mut self, dice: &Dice) -> Option<Error> {
        if dice.has_contiguous_totals() || !dice.to_string().contains(['/', '÷']) || !self.budget.affords(10) {
            return None;
        }
        self.budget.calculate(0, |work| dice.distribution(work)).err().filter(|error| error.code() == Code::BadDice)
    }

    fn count(&mut self, typed: &str) -> Option<Error> {
        if Dice::looks_like(typed) {
            return self.read::<Dice>(typed).err();
        }
        let error = || Error::error(Code::UnknownToken, format!("`count` needs a number, not {}", quote(typed)));
        parse_number(typed).is_none().then(|| error().with_help("it is written `{count:NUMBER:text}`"))
    }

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
