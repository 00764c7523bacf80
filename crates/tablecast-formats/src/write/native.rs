//! Writes the native JSON format, which can hold the whole model.

use tablecast::internal::model::{
    DEFAULT, Display, File, Kind, Range, RecordField, Row, Subtable, Table, Weight, Written,
};
use tablecast::internal::notation::{Setting, unescape};
use tablecast::{Mode, Value};

use super::json::Json;

type Properties = Vec<(&'static str, Option<Json>)>;

pub fn write(files: &[File]) -> String {
    let tables: Vec<_> = files.iter().flat_map(|file| &file.tables).map(table).collect();
    <[Json; 1]>::try_from(tables).map_or_else(Json::List, |[only]| only).into_file()
}

fn text(text: &Option<String>) -> Option<Json> {
    text.as_deref().map(Json::text)
}

fn texts(texts: &[String]) -> Option<Json> {
    Json::list(texts, |text| Json::text(text)).unless_empty()
}

fn written(all: &[Written]) -> Option<Json> {
    Json::list(all, |written| Json::text(&written.text)).unless_empty()
}

fn table(table: &Table) -> Json {
    let about = &table.about;
    let pairs = |pairs: &[(String, String)]| Json::object(pairs.iter().map(|(word, right)| (word, Json::text(right))));
    let words = [("plurals", &table.plurals), ("articles", &table.articles)];
    let mut properties = vec![
        ("key", Some(Json::text(&table.key))),
        ("id", text(&about.id)),
        ("title", text(&about.title)),
        ("author", text(&about.author)),
        ("description", text(&about.description)),
        ("source", text(&about.source)),
        ("tags", texts(&about.tags)),
        ("dependencies", written(&table.dependencies)),
        ("$was", Json::list(&table.former_keys, |key| Json::text(key)).unless_empty()),
        ("$allow", Json::list(&table.allowed, |code| Json::text(code.name())).unless_empty()),
        ("words", Json::properties(words.map(|(name, all)| (name, pairs(all).unless_empty()))).unless_empty()),
        ("sequence", written(&table.sequence)),
        ("display_opt", Json::list(&table.display, display).unless_empty()),
    ];
    properties.extend(content(table));
    Json::properties(properties)
}

fn display(display: &Display) -> Json {
    let flag = |is_set: bool| is_set.then(|| Json::bare(true));
    let object = Json::properties([
        ("table", Some(Json::text(&display.subtable.text))),
        ("hide_table", flag(display.hide_table)),
        ("hide_result", flag(display.hide_result)),
        ("hide_desc", flag(display.hide_desc)),
    ]);
    object.on_one_line()
}

fn content(table: &Table) -> Properties {
    match (&table.kind, &table.subtables[..]) {
        (Kind::Rows, [only]) if only.name == DEFAULT => with_options("table", only),
        (Kind::Rows, all) => {
            vec![("tables", Json::object(all.iter().map(|it| (&it.name, subtable(it)))).unless_empty())]
        }
        (Kind::Macro(items), _) => vec![("macro", written(items))],
        (Kind::Controller { list, mode }, _) => {
            vec![("list", Some(Json::text(&list.text))), ("mode", mode.map(|mode| Json::text(mode.name())))]
        }
        (Kind::Record(fields), _) => vec![("fields", Some(record(fields)))],
        (Kind::Names(names), _) => {
            let male = Json::list(&names.male, |name| Json::text(name));
            vec![("male", Some(male)), ("female", texts(&names.female)), ("surname", texts(&names.surname))]
        }
    }
}

fn subtable(subtable: &Subtable) -> Json {
    match Json::properties(with_options("rows", subtable)) {
        Json::Object(mut properties) if properties.len() == 1 => properties.remove(0).1,
        object => object,
    }
}

fn with_options(rows_name: &'static str, subtable: &Subtable) -> Properties {
    vec![
        ("dice", subtable.dice.as_ref().map(|dice| Json::text(&dice.text))),
        ("mode", (subtable.mode != Mode::Random).then(|| Json::text(subtable.mode.name()))),
        ("overlap", subtable.overlap_all.then(|| Json::text("all"))),
        ("columns", texts(&subtable.columns)),
        (rows_name, Some(Json::list(&subtable.rows, row))),
    ]
}

fn row(row: &Row) -> Json {
    let details = row.details();
    let subtables = match &details.subtables[..] {
        [only] => Some(Json::text(&only.text)),
        all => written(all),
    };
    let fields = Json::object(details.fields.iter().map(|field| (&field.name, Json::value(&field.value))));
    let settings = details.settings.as_deref();
    let expression = |written: &Option<Written>| written.as_ref().map(|it| Json::text(&it.text));
    let properties = [
        ("id", text(&details.id)),
        ("range", row.range.map(range)),
        ("label", Some(Json::text(&row.label))),
        ("weight", (row.weight != Weight::default()).then(|| Json::bare(row.weight))),
        (Setting::When.name(), settings.and_then(|it| expression(&it.when))),
        (Setting::Once.name(), settings.filter(|it| it.is_once).map(|_| Json::bare(true))),
        (Setting::Weight.name(), settings.and_then(|it| expression(&it.weight))),
        ("description", details.description.as_ref().map(|description| Json::text(&description.text))),
        ("event", text(&details.event)),
        ("subtable", subtables),
        ("print", details.hidden.then(|| Json::bare(false))),
        ("fields", fields.unless_empty()),
    ];
    match properties.iter().filter(|(_, value)| value.is_some()).count() {
        1 => Json::text(&row.label),
        _ => Json::properties(properties).on_one_line(),
    }
}

fn range(range: Range) -> Json {
    match range.keys().count() {
        2 if range.low == range.high => Json::bare(range.low),
        2 => Json::list(range.keys(), Json::bare),
        _ => Json::text(&range.to_string()),
    }
}

fn record(fields: &[RecordField]) -> Json {
    if fields.iter().all(|field| field.label.is_none() && field.count == 1 && !field.is_text) {
        return Json::object(fields.iter().map(|field| (&field.name, Json::value(&field.value))));
    }
    Json::list(fields, |field| {
        let source = field.value.as_str().filter(|text| text.starts_with('{'));
        let is_fixed = source.is_none() && field.value.as_str() != Some("");
        let object = Json::properties([
            ("key", Some(Json::text(&field.name))),
            ("label", text(&field.label)),
            ("type", field.is_text.then(|| Json::text("string"))),
            ("source", source.map(Json::text)),
            ("count", (field.count != 1).then(|| Json::bare(field.count))),
            ("starting_value", is_fixed.then(|| literal(&field.value))),
        ]);
        object.on_one_line()
    })
}

/// A starting value is never expanded, so it is written without our escapes.
fn literal(value: &Value) -> Json {
    match value {
        Value::Text(text) => Json::text(&unescape(text)),
        Value::List(items) => Json::list(items, literal),
        other => Json::value(other),
    }
}
