//! The inputs that a table asks for, as data from which a front end can draw a form.

use std::collections::HashSet;

use super::{Action, Context, Parsed, Part, Program, Table, TableId, Text};
use crate::notation::Target;
use crate::spelling::loose;

/// An input that `{{ask:…}}` declares. Give it a value with [`Roller::set_vars`](crate::Roller::set_vars).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    name: String,
    options: Vec<String>,
    default: String,
}

impl Input {
    /// Returns its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the values that it can have. There are none if it can have any.
    pub fn options(&self) -> &[String] {
        &self.options
    }

    /// Returns the value that it has if none is given or stored, as written.
    pub fn default(&self) -> &str {
        &self.default
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::json!({"name": self.name, "options": self.options, "default": self.default})
    }
}

/// For each of the user's tables, the inputs that it declares and the tables with inputs that it leads to.
#[derive(Default)]
pub struct InputIndex {
    own: Vec<Vec<Input>>,
    leads_to: Vec<Vec<TableId>>,
}

impl InputIndex {
    fn new(program: &Program) -> InputIndex {
        let own: Vec<_> = (0..program.tables.len()).map(|id| declared_in(program, id)).collect();
        let mut waiting: Vec<TableId> = (0..own.len()).filter(|&id| !own[id].is_empty()).collect();
        if waiting.is_empty() {
            return InputIndex::default();
        }
        let mut leads_to: Vec<_> = (0..own.len()).map(|id| tables_rolled_by(program, id)).collect();
        let mut callers = vec![Vec::new(); own.len()];
        leads_to.iter().enumerate().for_each(|(id, next)| next.iter().for_each(|&next| callers[next].push(id)));
        let mut has_inputs: HashSet<TableId> = waiting.iter().copied().collect();
        while let Some(id) = waiting.pop() {
            waiting.extend(callers[id].iter().filter(|&&caller| has_inputs.insert(caller)));
        }
        leads_to.iter_mut().for_each(|next| next.retain(|id| has_inputs.contains(id)));
        InputIndex { own, leads_to }
    }
}

/// Returns the inputs of a table and of all that it can reach, its own first. Of two with one name, the first counts.
pub fn inputs_of(program: &Program, table: TableId) -> Vec<Input> {
    let InputIndex { own, leads_to } = program.input_index.get_or_init(|| InputIndex::new(program));
    if own.is_empty() {
        return Vec::new();
    }
    let (mut inputs, mut names, mut seen, mut waiting) = (Vec::new(), HashSet::new(), HashSet::new(), vec![table]);
    while let Some(id) = waiting.pop() {
        if seen.insert(id) {
            inputs.extend(own[id].iter().filter(|input| names.insert(loose(&input.name))).cloned());
            waiting.extend(leads_to[id].iter().rev());
        }
    }
    inputs
}

fn declared_in(program: &Program, table: TableId) -> Vec<Input> {
    let directives = program.texts(table).into_iter().flat_map(Text::all_directives);
    let input = |action: &Action| {
        let Action::Ask { name, options } = action else { return None };
        let mut options: Vec<String> = options.iter().map(|option| option.to_string().trim().to_owned()).collect();
        let default = if options.len() > 1 { options[0].clone() } else { options.pop().unwrap_or_default() };
        Some(Input { name: name.as_plain()?.trim().to_owned(), options, default })
    };
    directives.filter_map(|directive| input(&directive.action)).collect()
}

/// A target that is computed may be any table whose key starts as it does, or that an input's option names.
pub fn tables_rolled_by(program: &Program, table: TableId) -> Vec<TableId> {
    let mut tables: Vec<TableId> = program.references(table).into_iter().flatten().collect();
    let context = Context { program, table: Some(table), suggest: false };
    let directives = program.texts(table).into_iter().flat_map(Text::all_directives);
    for argument in directives.flat_map(|directive| directive.action.describe().parsed().collect::<Vec<_>>()) {
        let Parsed::Target(target, _) = argument else { continue };
        let Some(Text::Parts(parts)) = target.computed() else { continue };
        let start = if let Some(Part::Literal(start)) = parts.first() { &**start } else { "" };
        match Target::parse_start(start) {
            Some((target, _)) => tables.extend(context.find_target_table(&target)),
            None if start.is_empty() => {
                let options = declared_in(program, table).into_iter().flat_map(|input| input.options);
                tables.extend(options.filter_map(|option| context.find_table(&option).ok()));
            }
            None => {
                let start = loose(start);
                let fits = |(_, other): &(TableId, &Table)| {
                    [&other.key, other.unlengthened_key()].iter().any(|key| loose(key).starts_with(&start))
                };
                tables.extend(program.tables.listed().filter(fits).map(|(id, _)| id));
            }
        }
    }
    tables
}
