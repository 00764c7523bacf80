//! Text that is not Unicode is read right, or with a warning that names the guess.

use encoding_rs::*;

use crate::{load, tables};

/// Returns the text that is read from `text` saved in this encoding, and the messages about the file.
fn read_as(name: &str, text: &str, encoding: &'static Encoding) -> (String, Vec<String>) {
    let (bytes, _, is_lossy) = encoding.encode(text);
    assert!(!is_lossy, "{text}");
    let file = load(name, bytes);
    (file.source.text.clone(), file.problems.iter().map(|problem| problem.message().to_owned()).collect())
}

#[test]
fn a_stray_legacy_byte_does_not_spoil_utf8() {
    assert_eq!(tables("t.txt", ["épée\ncaf".as_bytes(), b"\xe9"].concat()), ["t: x1 épée; x1 café"]);
}

#[test]
fn a_few_windows_1252_characters_are_read_without_a_warning() {
    let words = "£5,naïve,château,Faerûn,maçã,così,«oui»,¼ pint,it’s,•••,——,½½,××,Größe,déjà,¿señor?,très,Bjørn,½lb";
    for cell in words.split(',') {
        for rows in [1, 50] {
            let text = format!("{cell}\n").repeat(rows);
            assert_eq!(read_as("t.txt", &text, WINDOWS_1252), (text, vec![]));
        }
    }
}

#[test]
fn a_short_table_in_another_encoding_is_read_with_a_warning() {
    for (encoding, name, rows) in [
        (WINDOWS_1251, "windows-1251", "Гоблины\nРазбойники\n"),
        (KOI8_R, "KOI8-U", "Стая волков\nСтарый колдун\nРазбойники\n"),
        (WINDOWS_1253, "windows-1253", "Λύκος\nΔράκος\n"),
        (SHIFT_JIS, "Shift_JIS", "ゴブリン\n狼の群れ\n"),
        (WINDOWS_1250, "windows-1250", "Wściekły niedźwiedź\nWędrowny książę\n"),
        (WINDOWS_1250, "windows-1250", "Skřet\nČerný rytíř\nMedvěd\n"),
        (WINDOWS_1254, "windows-1254", "Yaşlı büyücü\nDağ haydutları\n"),
        (WINDOWS_1257, "windows-1257", "Vecā ragana\nMeža laupītāji\nPelēks vilks\n"),
    ] {
        let warning = format!("this file is not UTF-8, so it is read as {name}");
        assert_eq!(read_as("t.txt", rows, encoding), (rows.to_owned(), vec![warning]));
    }
}

#[test]
fn the_warning_is_at_the_first_line_that_depends_on_the_guess() {
    let read = tables("t.csv", WINDOWS_1251.encode("d2,X\n1,owl\n2,Разбойники\n").0);
    assert_eq!(read[1], "warning 3: this file is not UTF-8, so it is read as windows-1251");
}

#[test]
fn a_long_text_in_another_script_needs_no_warning() {
    let rows = "Стая голодных волков\nСтарый колдун с посохом\nРазбойники на дороге\nТорговец с телегой\n".repeat(2);
    for encoding in [WINDOWS_1251, KOI8_R, IBM866] {
        assert_eq!(read_as("t.txt", &rows, encoding), (rows.clone(), vec![]));
    }
}

#[test]
fn a_page_is_read_in_the_encoding_that_it_declares() {
    let page = |head: &str, word: &str| format!("{head}<table><tr><th>d2<th>X<tr><td>1-2<td>{word}</table>");
    for (encoding, head, word) in [
        (ISO_8859_2, "<!-- <meta charset=koi8-r> --><META CHARSET=ISO-8859-2>", "meč"),
        (KOI8_R, r#"<html><meta http-equiv="Content-Type" content="text/html; charset=koi8-r">"#, "ёж"),
        (WINDOWS_1257, "<?xml version='1.0' encoding='windows-1257'?>", "vilkų"),
        (ISO_2022_JP, "<meta charset='iso-2022-jp'/>", "狼"),
        // Pages are often converted without a change to their declaration.
        (UTF_8, "<meta charset=windows-1251>", "ёж"),
        (WINDOWS_1252, "<meta charset=utf-8>", "épée"),
    ] {
        assert_eq!(read_as("t.html", &page(head, word), encoding), (page(head, word), vec![]));
    }
}
