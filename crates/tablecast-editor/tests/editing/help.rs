use tablecast::internal::notation::{WORDS, expression};
use tablecast::{Library, Roller, Table};
use tablecast_editor::{CompletionKind, complete, syntax_help};

#[test]
fn every_example_checks_clean_and_runs() {
    for entry in syntax_help() {
        let library = Library::builder().table(Table::new("example").row(entry.example)).build();
        assert!(library.check().is_empty(), "{}: {:?}", entry.example, library.check());
        for seed in 0..5 {
            let mut roller = Roller::new(&library, seed);
            let outcome = match entry.group {
                "Settings of a row" => roller.roll("example").unwrap(),
                _ => roller.say(entry.example).unwrap(),
            };
            assert!(outcome.warnings().is_empty(), "{}: {:?}", entry.example, outcome.warnings());
            let is_expanded = !outcome.text().contains('{') || entry.example.starts_with('\\');
            assert!(is_expanded && !outcome.text().is_empty(), "{} gives {:?}", entry.example, outcome.text());
        }
    }
}

#[test]
fn every_directive_and_function_is_offered_with_a_meaning_from_the_help() {
    let directives = ("{{", CompletionKind::Directive, WORDS.iter().map(|word| word.name).collect::<Vec<_>>());
    let functions = ("{{=", CompletionKind::Function, expression::function_names().collect());
    for (typed, kind, names) in [directives, functions] {
        let items = complete(&Library::new(), "", typed, typed.len()).unwrap().items;
        for name in names {
            let item = items.iter().find(|item| item.label == name && item.kind == kind).expect(name);
            assert!(syntax_help().iter().any(|it| it.meaning == item.detail), "`{name}` needs an example in help.rs");
        }
    }
}
