//! The last pass over the model, which compiles the texts of rows, macros and records.

use std::sync::Arc;

use super::{Compiler, with_colon};
use crate::model::{self, Written};
use crate::program::{
    Arg, Call, Content, Context, Kind, MacroItem, Recipe, RecordField, SubtableId, Table, TableId, TextCompiler,
};
use crate::source::{Place, Source, Span};
use crate::spelling::caption;
use crate::value::Value;

impl Compiler {
    pub(super) fn compile_texts(&mut self) {
        let program = &self.program;
        let context = |table| Context { program, table: Some(table), suggest: false };
        let mut suggestion_cost = 0;
        let content = |(id, subtable): (SubtableId, _)| {
            Content::compile(subtable, id, context(program.subtables[id].table), &mut suggestion_cost)
        };
        let contents = self.rows.drain(..).map(content).map(Arc::new).collect();
        let macros: Vec<_> =
            self.macros.drain(..).map(|(id, items)| (id, macro_items(items, id, context(id)))).collect();
        let records: Vec<_> =
            self.records.drain(..).map(|(id, fields)| (id, record_fields(fields, id, context(id)))).collect();
        *self.program.contents.own_mut() = contents;
        for (id, compiled) in macros {
            if let Kind::Macro(items) = &mut self.program.tables[id].kind {
                *items = compiled;
            }
        }
        for (id, fields) in records {
            if let Kind::Record(record) = &mut self.program.tables[id].kind {
                record.fields = fields;
            }
        }
    }
}

fn macro_items(items: Vec<Written>, table: TableId, context: Context) -> Box<[MacroItem]> {
    let source = &context.program.tables[table].place.source;
    let title = |table: &Table| with_colon(table.about.title.clone().unwrap_or_else(|| caption(&table.key)));
    let item = |item: Written| {
        let call = Call::compile_typed(&item.text, context);
        let (caption, subtable) = match &call {
            Arg::Fixed(call) => (title(&context.program.tables[call.table]), context.program.single_subtable(call)),
            _ => ("".into(), None),
        };
        MacroItem { call, subtable, caption, place: Place::new(source, item.span), typed: item.text }
    };
    items.into_iter().map(item).collect()
}

fn record_fields(fields: Vec<model::RecordField>, table: TableId, context: Context) -> Vec<RecordField> {
    let source = &context.program.tables[table].place.source;
    let field = |field: model::RecordField| {
        let mut texts = TextCompiler::in_table(context, &field.name.as_str().into());
        let recipe = match recipe(field.value, &mut texts, source, field.span) {
            Recipe::Text(text) if field.count > 1 => Recipe::Repeat(text, field.count),
            recipe => recipe,
        };
        RecordField {
            caption: field.label.unwrap_or_else(|| caption(&field.name)).into(),
            recipe,
            is_text: field.is_text,
        }
    };
    fields.into_iter().map(field).collect()
}

fn recipe(value: Value, texts: &mut TextCompiler, source: &Arc<Source>, span: Span) -> Recipe {
    match value {
        Value::Text(text) => Recipe::Text(texts.compile(text, source, span)),
        Value::List(items) => Recipe::Each(items.into_iter().map(|item| recipe(item, texts, source, span)).collect()),
        other => Recipe::Fixed((&other).into()),
    }
}
