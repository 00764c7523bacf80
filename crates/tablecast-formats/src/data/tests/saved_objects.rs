//! What rpg-table-randomizer's `toJSON` gives.

use tablecast::internal::model::Kind;

use super::*;

#[test]
fn a_saved_table_has_no_column_for_its_class_and_no_row_for_null() {
    let saved = r#"{"id": 0, "key": 0, "macro": [], "className": "RandomTable", "tables": {"default": [null,
        {"label": "owl", "print": true, "description": "", "subtable": [], "className": "RandomTableEntry"},
        {"label": "Ada", "className": "Wizard"}]}}"#;
    assert_eq!(outlines("t.json", saved), ["t: x1 owl; x1 Ada"]);
    let file = load("t.json", saved);
    let columns: Vec<_> = file.tables[0].subtables[0].rows.iter().map(|row| row.details().fields.len()).collect();
    assert_eq!(columns, [0, 1]);
}

#[test]
fn a_saved_schema_has_its_fields_by_key() {
    let saved = r#"{"key": "cook", "fields": {"age": {"key": "age", "source": "roll:d6", "count": 1},
        "pot": {"key": "pot", "source": "", "starting_value": "iron", "className": "NPCSchemaField"},
        "door": {"key": "brass"}}}"#;
    let Kind::Record(fields) = &load("t.json", saved).tables[0].kind else { panic!("no record") };
    let values: Vec<_> = fields.iter().map(|field| format!("{}={}", field.name, field.value)).collect();
    assert_eq!(values[..2], ["age={{roll:d6}}", "pot=iron"]);
    assert_eq!(fields[2].name, "door");
}

#[test]
fn saved_results_and_characters_are_no_tables() {
    for text in [
        r#"{"key": "sky", "title": "Sky", "results": [], "className": "RandomTableResultSet"}"#,
        r#"[{"id": "1", "schema": "cook", "fields": {"age": 3}, "className": "NPC"}]"#,
    ] {
        assert_eq!(problems("t.json", text), ["1: there is no table in this file"]);
    }
}
