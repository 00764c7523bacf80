//! A row's settings and its expressions, in each format.

use tablecast::{Library, Roller};

use super::{expect, expect_pipe_tables, pipe_table, tables};

#[test]
fn a_setting_may_stand_in_any_column_of_any_grid() {
    let settings = [
        (["$when", "hp < 3", "", "d6 > 4"], [" [when hp < 3]", "", " [when d6 > 4]"]),
        (["$ONCE", "1", "0", "1"], [" [once]", "", " [once]"]),
        (["$Weight", "n", "2*n", ""], [" [weight n]", " [weight 2*n]", ""]),
        (["$id", "1", "2", "3-6"], [" [id 1]", " [id 2]", " [id 3-6]"]),
        (["$event", "d6", "", "weight"], [" [event d6]", "", " [event weight]"]),
    ];
    let grids = [
        ("Bark;ow;hm;ah", "t: x1 ow@; x1 hm@; x1 ah@", false),
        ("Bark,Weight;ow,2;hm,1;ah,3", "t: x2 ow@; x1 hm@; x3 ah@", false),
        ("d6,Bark;1,ow;2-3,hm;4-6,ah", "t d6: 1 ow@; 2-3 hm@; 4-6 ah@", true),
        ("Bark,d6;ow,1;hm,2-3;ah,4-6", "t d6: 1 ow@; 2-3 hm@; 4-6 ah@", true),
        ("d6,Bark,Mood;1,ow,sad;2-3,hm,;4-6,ah,glad", "t d6: 1 ow/sad@; 2-3 hm/@; 4-6 ah/glad@", true),
    ];
    for ((cells, shown), (grid, want, has_dice)) in settings.iter().flat_map(|it| grids.map(|grid| (it, grid))) {
        let want = shown.iter().fold(want.to_owned(), |want, setting| want.replacen('@', setting, 1));
        let rows: Vec<Vec<&str>> = grid.split(';').map(|row| row.split(',').collect()).collect();
        for column in 0..=rows[0].len() {
            let with_setting =
                |(row, cell): (&Vec<&'static str>, &&'static str)| [&row[..column], &[*cell], &row[column..]].concat();
            let rows: Vec<Vec<&str>> = rows.iter().zip(cells).map(with_setting).collect();
            let write = |cell: &str, row: &str| rows.iter().map(|it| it.join(cell)).collect::<Vec<_>>().join(row);
            let aligned = |row: &Vec<&str>| row.iter().map(|cell| format!("{cell:9}")).collect::<String>() + "\n";
            let body: String = rows[1..].iter().map(aligned).collect();
            let sheets = [("t.csv", write(",", "\n")), ("t.tsv", write("\t", "\n")), ("t", write(";", "\n"))];
            let documents = [
                ("t.md", format!("# T\n\n{}", pipe_table(&write("|", ";")))),
                ("t.md", format!("# T\n\n{}{}{body}", aligned(&rows[0]), aligned(&vec!["-------"; rows[0].len()]))),
                ("t.html", format!("<h1>T</h1><table><tr><td>{}</table>", write("<td>", "<tr><td>"))),
            ];
            for (name, content) in sheets.into_iter().chain(documents.into_iter().filter(|_| has_dice)) {
                assert_eq!(tables(name, &content).join("\n"), want, "{content}");
            }
        }
    }
}

#[test]
fn a_roll_shows_no_settings() {
    let document = tablecast_formats::read("t.csv", b"$id,Result,$when\na,wet,\n");
    let library = Library::builder().document(document).build();
    assert_eq!(Roller::new(&library, 1).roll("t").unwrap().text(), "wet");
}

#[test]
fn each_table_of_a_sheet_has_its_own_settings() {
    let two = "sky d2: 1 rain [when a]; 2 sun\nmood d2: 1 calm; 2 wary [when b]";
    let first = "sky d2: 1 rain [when a]; 2 sun\nmood d2: 1 calm; 2 wary";
    expect(
        "t.csv",
        &[
            ("d2,Sky,$when,d2,Mood,$when\n1,rain,a,1,calm,\n2,sun,,2,wary,b", two),
            ("$when,d2,Sky,$when,d2,Mood\na,1,rain,,1,calm\n,2,sun,b,2,wary", two),
            ("d2,Sky,$when,,d2,Mood\n1,rain,a,,1,calm\n2,sun,,,2,wary", first),
            ("d2,Sky,$when\n1,rain,a\n2,sun,\n\n$when,d2,Mood\n,1,calm\nb,2,wary", two),
            ("$when,d2,Sky\na,1,rain\n,2,sun\n\nd2,Mood\n1,calm\n2,wary", first),
            ("Sky\n$when,d2,Look\na,1,rain\n,2,sun\n\nMood\n$when,d2,Feel\n,1,calm\nb,2,wary", two),
            (
                "Loot,Weight,$when,Foe,Weight\nrope,2,a,rat,1\nmap,1,,bat,3",
                "loot: x2 rope [when a]; x1 map\nfoe: x1 rat; x3 bat",
            ),
            ("d4,Sky,$once,d4,Sky,$once\n1,a,x,3,c,\n2,b,,4,d,x", "t d4: 1 a [once]; 2 b; 3 c; 4 d [once]"),
            ("Bark,$when\now,a\nhm,\n\nCry,$when\nhi,b", "bark: x1 ow [when a]; x1 hm\ncry: x1 hi [when b]"),
            ("Day\nBark,$id\now,a\n\nNight\nBark,$id\nhi,b", "day: x1 ow [id a]\nnight: x1 hi [id b]"),
            ("d6,1-4,5-6\nSky,rain,sun\n$when,a,", "t d6: 1-4 rain [when a]; 5-6 sun"),
        ],
    );
}

#[test]
fn unusual_rows_keep_their_settings_or_warn() {
    expect(
        "t.csv",
        &[
            ("Barks\n$when,Bark\na,ow\nb,\n,hm", "t: x1 ow [when a]; x1  [when b]; x1 hm"),
            ("Bark,$weight\now,3\nhm,", "t: x3 ow; x1 hm"),
            ("d2 Trees,$when\n1. Ash,a\n2. Elm,", "t d2: 1 Ash [when a]; 2 Elm"),
            ("d1,Sky,$wehn\n1,rain,a", "t d1: 1 rain/a\nwarning 2: `$wehn` is no setting"),
            ("Name\n$id\n$when", "t: x1 $id; x1 $when"),
            (
                "d2,Sky,$when\n1,rain,\n,,a\n2,sun,",
                "t d2: 1 rain; 2 sun\nwarning 3: this setting belongs to no row, so it is left out",
            ),
            ("Bark,$once\now,perhaps\nhm,", "t: x1 ow; x1 hm\nerror 2: `$once` is true or false, not `perhaps`"),
        ],
    );
}

#[test]
fn an_expression_has_no_markup() {
    expect_pipe_tables(&[
        ("d2|Bark|$when;1|*ow*|a<b and c>d;2|hm|2*a*b = _c_", "t d2: 1 ow [when a<b and c>d]; 2 hm [when 2*a*b = _c_]"),
        (r#"**$when**|d2|Bark;a="x|y"|1|"ow";`a*b*c`|2|hm"#, r#"t d2: 1 "ow" [when a="x|y"]; 2 hm [when a*b*c]"#),
        (r#"d2|Bark;1|ow {{$when:a="x|y" or a<b and c>d}};2|hm"#, r#"t d2: 1 ow [when a="x|y" or a<b and c>d]; 2 hm"#),
    ]);
    let list = "# T (d2)\n\n1. *ow* {{$when:a<b and c>d}}\n2. {{=2*a*b}} {{$once}}\n";
    assert!(tables("t.md", list)[0].ends_with(" d2: 1 ow [when a<b and c>d]; 2 {{=2*a*b}} [once]"));
    let html = "<table><tr><th>d2<th>Bark<th>$when<tr><td>1<td>{if a<b:<b>ow</b>}</td><td>hp<max</td>\
                <tr><td>2<td>{{=a<i and j>b}}<td><span class=x>a&lt;b</span> and c<d and e>f</table>";
    for name in ["t.html", "t.md"] {
        expect(name, &[(html, "t d2: 1 {if a<b:ow} [when hp<max]; 2 {{=a<i and j>b}} [when a<b and c<d and e>f]")]);
    }
}

#[test]
fn numbers_and_dice_in_an_expression_do_not_shape_a_list() {
    expect(
        "t.txt",
        &[
            ("hi {{$when:a}}\nhi {{$when:b}}\nhi", "t: x1 hi [when a]; x1 hi [when b]; x1 hi"),
            ("{{$when:a, b}} ow\n{{=min(1,2)}} hm", "t: x1 ow [when a, b]; x1 {{=min(1,2)}} hm"),
            ("{{=d2}} Rats\nOwls\nBats", "t: x1 {{=d2}} Rats; x1 Owls; x1 Bats"),
            ("Rats {{$when:d2 = 1}}\nOwls\nBats", "t: x1 Rats [when d2 = 1]; x1 Owls; x1 Bats"),
            (
                "d2\n1 ow {{$when:x > 3 or y}}\n2 hm {{$when:x > 4 or y}}",
                "t d2: 1 ow [when x > 3 or y]; 2 hm [when x > 4 or y]",
            ),
            ("d1\n1. {{=max(a, 2 * b, 3 * c)}}", "t d1: 1 {{=max(a, 2 * b, 3 * c)}}"),
            ("d6\nRats 1-3 {{$once}}\nOwls 4-6", "t d6: 1-3 Rats [once]; 4-6 Owls"),
        ],
    );
}

#[test]
fn rows_of_data_have_settings() {
    let want = "t: x1 ow [when hp < 3] [once]; x1 {{=1+2}}";
    expect("t.yaml", &[("- label: ow\n  $when: hp < 3\n  $once: true\n- {{=1+2}}", want)]);
    expect("t.json", &[(r#"[{"$when": "a", "Bark": "ow", "Mood": "sad"}]"#, "t: x1 /sad [when a]")]);
    expect("t.json", &[(r#"[{"a": 1, "b": 2}, {"a": 3, "b": 4, "$once": true}]"#, "t: x1 /2; x1 /4 [once]")]);
    expect("t.yaml", &[("- a\n- {{$event:b}}", "t: x1 a; x1  [event b]")]);
    expect("t.yaml", &[("- {label: a, $once:true}", "error 1: YAML needs a space after the `:` here")]);
    let five_etools = r#"{"table": [{"name": "T", "colLabels": ["d2", "Bark", "$when"],
        "rows": [["1", "ow", "a<b"], ["2", "hm", ""]]}]}"#;
    expect("t.json", &[(five_etools, "t d2: 1 ow [when a<b]; 2 hm")]);
}
