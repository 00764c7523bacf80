//! A row's settings. Every format spells them in the same three ways, so they are read here and not by each reader.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::{Row, Subtable, Weight, Written};
use crate::diagnostic::{Code, Diagnose, Diagnostic, quote};
use crate::notation::{Setting, has_comparison, settings_left_in, take_settings};
use crate::source::{Source, Span};
use crate::spelling::within_one_typo;
use crate::value::Value;

/// The settings that have no older spelling. `$id` and `$event` go into the row's `id` and `event`.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub when: Option<Written>,
    pub weight: Option<Written>,
    pub is_once: bool,
}

/// The names of columns that an author may have meant as a setting.
const MISTAKEN_NAMES: [(&str, &str); 4] = [
    ("when", "`$when`"),
    ("if", "`$when`"),
    ("once", "`$once`"),
    ("cooldown", "the mode `best`, or `$when` with a stored value"),
];

/// A subtable gets at most this many warnings of each kind.
const MAX_WARNINGS: usize = 5;

/// Moves each row's settings out of its columns and its texts.
pub fn read_settings(subtable: &mut Subtable, source: &Arc<Source>) {
    let may_be_setting =
        |name: &str| name.starts_with('$') || MISTAKEN_NAMES.iter().any(|(it, _)| it.eq_ignore_ascii_case(name));
    if let Some(name) = &subtable.label_column
        && (may_be_setting(name) || subtable.rows.iter().any(|row| row.label.contains('$') && row.label.contains('{')))
    {
        subtable.spell_out_label_column();
    }
    let mut problems = Vec::new();
    for row in &mut subtable.rows {
        for (setting, written) in take_from(row) {
            problems.extend(apply(row, setting, &written).err().map(|problem| problem.at(source, written.span)));
        }
    }
    subtable.columns.retain(|column| Setting::from_name(column).is_none());
    subtable.problems.extend(problems.into_iter().take(MAX_WARNINGS));
    let warnings = mistaken_columns(&subtable.rows)
        .chain(unknown_settings(&subtable.rows, source))
        .chain(repeated_ids(&subtable.rows, source));
    let warnings: Vec<_> = warnings.map(|(warning, span)| warning.at(source, span)).collect();
    subtable.problems.extend(warnings);
}

fn take_from(row: &mut Row) -> Vec<(Setting, Written)> {
    let mut found = Vec::new();
    let label_had_settings = take_from_text(&mut row.label, row.label_span, &mut found);
    if row.details.is_none() {
        return found;
    }
    let (label, details) = (&row.label, row.details.get_or_insert_default());
    if let Some(description) = &mut details.description {
        take_from_text(&mut description.text, description.span, &mut found);
    }
    let mut is_first = true;
    details.fields.retain_mut(|field| {
        let Some(setting) = field.name.starts_with('$').then(|| Setting::from_name(&field.name)).flatten() else {
            if let Value::Text(text) = &mut field.value {
                let count = found.len();
                take_from_text(text, field.span, &mut found);
                // A first column that repeats the label repeats its settings too.
                found.truncate(if is_first && label_had_settings && text == label { count } else { found.len() });
            }
            is_first = false;
            return true;
        };
        let text = field.value.to_string();
        found.extend((!text.trim().is_empty()).then(|| (setting, Written::new(text.trim(), field.span))));
        false
    });
    found
}

/// Returns whether the text had any settings.
fn take_from_text(text: &mut String, span: Span, found: &mut Vec<(Setting, Written)>) -> bool {
    let count = found.len();
    found.extend(take_settings(text).into_iter().map(|(setting, value)| (setting, Written::new(value, span))));
    found.len() > count
}

fn apply(row: &mut Row, setting: Setting, value: &Written) -> Result<(), Diagnostic> {
    let invalid = |message: String| Diagnostic::error(Code::Syntax, message);
    if value.text.is_empty() && setting != Setting::Once {
        return Err(invalid(format!("`{}` has no value", setting.name())));
    }
    // A fixed number is an ordinary weight, which a deck takes as a number of copies.
    if let (Setting::Weight, Ok(weight), None) = (setting, Weight::parse(&value.text), row.range)
        && row.weight == Weight::default()
    {
        row.weight = weight;
        return Ok(());
    }
    let details = row.details_mut();
    let was_given = match setting {
        Setting::Id => details.id.replace(value.text.clone()).is_some_and(|id| id != value.text),
        Setting::Event => details.event.replace(value.text.clone()).is_some_and(|event| event != value.text),
        Setting::Weight => details.settings.get_or_insert_default().weight.replace(value.clone()).is_some(),
        Setting::When => {
            let when = &mut details.settings.get_or_insert_default().when;
            let both =
                when.take().map(|first| Written::new(format!("({}) and ({})", first.text, value.text), first.span));
            *when = both.or_else(|| Some(value.clone()));
            false
        }
        Setting::Once => {
            let is_once = yes_or_no(&value.text)
                .ok_or_else(|| invalid(format!("`$once` is true or false, not {}", quote(&value.text))))?;
            if is_once {
                details.settings.get_or_insert_default().is_once = true;
            }
            false
        }
    };
    if was_given { Err(invalid(format!("this row has `{}` twice", setting.name()))) } else { Ok(()) }
}

/// Reads what people put in a column that is ticked. `{{$once}}` has no value at all.
fn yes_or_no(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "" | "true" | "yes" | "y" | "on" | "1" | "x" | "once" | "✓" | "✔" | "✅" => Some(true),
        "false" | "no" | "n" | "off" | "0" | "-" => Some(false),
        _ => None,
    }
}

/// Warns of the first row that has each of the [`MISTAKEN_NAMES`] with a comparison or `true` in it.
fn mistaken_columns(rows: &[Row]) -> impl Iterator<Item = (Diagnostic, Span)> {
    let mut waiting = MISTAKEN_NAMES.to_vec();
    rows.iter().flat_map(|row| &row.details().fields).filter_map(move |field| {
        let at = waiting.iter().position(|(name, _)| name.eq_ignore_ascii_case(&field.name))?;
        let text = field.value.to_string();
        let is_setting = text.eq_ignore_ascii_case("true") || (has_comparison(&text) && !text.contains(" in "));
        let (_, meant) = is_setting.then(|| waiting.remove(at))?;
        let message =
            format!("{} is an ordinary column, and does not decide when the row comes up", quote(&field.name));
        Some((
            Diagnostic::warning(Code::MisspeltField, message).with_help(format!("did you mean {meant}?")),
            field.span,
        ))
    })
}

/// Warns once of each `{{$name…}}` that is no setting, and of each column whose name is close to a setting's.
fn unknown_settings<'a>(rows: &'a [Row], source: &'a Source) -> impl Iterator<Item = (Diagnostic, Span)> {
    let meant = |name: &str| {
        let mistaken = MISTAKEN_NAMES.iter().find(|(mistaken, _)| mistaken.eq_ignore_ascii_case(&name[1..]));
        let near = Setting::ALL.map(Setting::name).into_iter().find(|it| within_one_typo(it, &name.to_lowercase()));
        near.map(quote).or_else(|| Some(mistaken?.1.to_owned()))
    };
    let in_row = move |row: &'a Row| {
        let fields = row.details().fields.iter();
        let cells = fields.clone().filter_map(|field| Some((field.value.as_str()?, field.span)));
        let in_texts = [(&*row.label, row.label_span)]
            .into_iter()
            .chain(cells)
            .flat_map(move |(text, span)| settings_left_in(text).map(move |name| (name, source.narrow(span, name))));
        let columns = fields.filter(move |field| {
            field.name.starts_with('$') && !field.value.to_string().is_empty() && meant(&field.name).is_some()
        });
        in_texts.chain(columns.map(|field| (&*field.name, field.span)))
    };
    let mut seen = HashSet::new();
    rows.iter().flat_map(in_row).filter(move |(name, _)| seen.insert(*name)).take(MAX_WARNINGS).map(
        move |(name, span)| {
            let help = match meant(name) {
                Some(meant) => format!("did you mean {meant}?"),
                None => format!("the settings are {}", Setting::ALL.map(|setting| quote(setting.name())).join(", ")),
            };
            (Diagnostic::warning(Code::MisspeltField, format!("{} is no setting", quote(name))).with_help(help), span)
        },
    )
}

fn repeated_ids<'a>(rows: &'a [Row], source: &'a Source) -> impl Iterator<Item = (Diagnostic, Span)> {
    let mut first_rows = HashMap::new();
    let repeated = rows.iter().enumerate().filter_map(move |(at, row)| {
        let id = row.details().id.as_deref().filter(|id| !id.is_empty())?;
        let first = *first_rows.entry(id).or_insert(at);
        (first != at).then(|| {
            let message =
                format!("the row on line {} has the id {} too", source.line(rows[first].span.start), quote(id));
            let help = "give each row its own, so that saved state can tell them apart";
            (Diagnostic::warning(Code::DuplicateId, message).with_help(help), row.span)
        })
    });
    repeated.take(MAX_WARNINGS)
}
