//! Which files of a folder are read as tables.

use crate::folder::Folder;

const BIRDS: &str = "## Birds\n\n| d1 | Bird |\n|---|---|\n| 1 | rook |\n";
const WRAPPED: &str = "We reached the inn after dark, and the keeper would not open the\n\
                       door until Maren showed him the seal. He gave us the loft.\n\n\
                       In the morning the horses were gone, and so was the boy who had\n\
                       been told to watch them.\n";

fn keys(folder: &Folder, paths: &str) -> String {
    let tables = folder.json(&format!("list {paths}"));
    let own = tables.iter().filter(|table| !table["file"].is_null());
    own.map(|table| table["key"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_file_that_holds_no_table_is_no_error_and_no_table() {
    let paragraph =
        "The party spent a week in town, and most of it on arguing about the map. Nobody thought to ask the guide.";
    let licence = "Terms\n\n1. This License covers the maps.\n2. Keep this License with them.\n\
                   3. This License ends if you sell them.\n4. Nothing else changes this License.\n";
    for (name, text) in [
        ("package.json", r#"{"name": "notes", "version": "1.0.0"}"#),
        ("package.json", r#"{"name": "notes", "files": ["a.md"], "keywords": ["rpg"]}"#),
        ("tsconfig.json", r#"{"compilerOptions": {"strict": true}, "include": ["src"]}"#),
        ("module.json", r#"{"id": "moor", "title": "The Moor", "esmodules": ["a.js"]}"#),
        ("tailwind.config.js", "module.exports = {plugins: ['a'], content: ['b']}"),
        ("chart.yaml", "{{- if .Values.on }}\nname: a\n{{- end }}\n"),
        ("mkdocs.yml", "site_name: Notes\nplugins:\n  - search\n"),
        ("site.yml", "title: Notes\nbaseurl: /notes\n"),
        ("world.json", r#"{"objects": {"game": {"score": 1}}}"#),
        ("build.js", "import fs from 'fs';\nconsole.table(fs.readdirSync('.'));\n"),
        ("Thumbs.db", "\0\0\0\x01\x02\0\0\x03\x04\x05"),
        ("empty.json", ""),
        ("empty.txt", "\n"),
        ("empty.csv", ""),
        ("empty.yaml", ""),
        ("LICENSE.txt", "Copy these freely.\nKeep my name on them.\n"),
        ("LICENSE-MIT.txt", "Copy these freely.\nKeep my name on them.\n"),
        ("terms.txt", licence),
        ("Read Me.txt", "1. Unzip the folder\n2. Open the notes\n3. Roll\n"),
        ("README.md", "# Notes\n\n- open them\n- roll\n"),
        ("robots.txt", "User-agent: *\nDisallow: /secret\n"),
        ("requirements.txt", "mkdocs==1.6\npyyaml\n"),
        ("session 3.txt", WRAPPED),
        ("diary.txt", &format!("Day one\n\n{paragraph}\n\n{paragraph}\n")),
    ] {
        let folder = Folder::with(&[("v/birds.md", BIRDS), (&format!("v/{name}"), text)]);
        assert_eq!(keys(&folder, "v"), "birds", "{name}");
        assert_eq!(folder.out("check v --json"), "", "{name}");
        assert_eq!(folder.out("roll birds -f v --strict"), "rook\n", "{name}");
    }
}

#[test]
fn a_saved_state_in_a_folder_is_no_table() {
    let folder = Folder::with(&[("v/birds.md", BIRDS)]);
    folder.out("say '{keep:table:x}{deck:a|b}' --state v/game.json");
    assert_eq!(keys(&folder, "v"), "birds");
}

#[test]
fn lists_load_whatever_they_are_called() {
    let long = "a rusted sword with a notch for each of its former owners\n\
                a jar of teeth that rattle whenever someone nearby tells a lie\n";
    for (name, text, key) in [
        ("names.txt", "Ada\nBram\n", "names"),
        ("rumours.txt", "The mill is haunted.\nThe mayor owes money to a witch. She wants it back.\n", "rumours"),
        ("finds.txt", long, "finds"),
        ("robots.txt", "Welder\nButler\n", "robots"),
        ("requirements.txt", "Silver\nMoonlight\n", "requirements"),
        ("authors.txt", "Ada\nBram\n", "authors"),
        ("license plates.txt", "AB 123\nCD 456\n", "license_plates"),
        ("README.md", BIRDS, "birds"),
        ("package.json", r#"{"title": "Parcels", "table": ["a box"]}"#, "package"),
        ("settings.json", r#"{"places": ["a moor"]}"#, "places"),
    ] {
        assert_eq!(keys(&Folder::with(&[(&format!("v/{name}"), text)]), "v"), key);
    }
}

#[test]
fn prose_hides_no_table_but_can_still_be_rolled() {
    let folder = Folder::with(&[("v/tavern.txt", WRAPPED), ("v/hooks.txt", WRAPPED), ("v/birds.md", BIRDS)]);
    assert_eq!(folder.out("roll tavern -f v --seed 1"), folder.out("roll tavern --seed 1"));
    assert_eq!(folder.out("roll hooks -f v --seed 1"), folder.out("roll v/hooks.txt --seed 1"));
    assert!(folder.run("convert v --to json").errors.contains("taken for prose"));
}

#[test]
fn a_file_named_by_itself_is_always_read() {
    let folder = Folder::with(&[("v/LICENSE.txt", "fishing\n"), ("v/app.json", r#"{"theme": "dark"}"#)]);
    assert_eq!(folder.out("roll v/LICENSE.txt -f v"), "fishing\n");
    assert_eq!(folder.run("roll d6 -f v -f v/app.json").code, 1);
}

#[test]
fn ignore_files_leave_paths_out() {
    let folder = Folder::with(&[
        (".tablecastignore", "drafts/\n!b.txt\n/in/d.txt\n"),
        ("in/.ignore", "[bc].txt\n"),
        ("in/.gitignore", "a.txt\n"),
        ("in/.git/HEAD", ""),
    ]);
    ["a", "b", "c", "d", "drafts/e"].iter().for_each(|name| folder.write(&format!("in/{name}.txt"), "row"));
    assert_eq!([keys(&folder, "."), keys(&folder, "in")], ["a b", "a b"]);
    assert_eq!(keys(&folder, "in/c.txt in/drafts"), "c e");
}
