//! Generated tables, against a small interpreter that lists every way and merges nothing.

use std::collections::BTreeMap;

use dashu_ratio::RBig;
use serde_json::json;
use tablecast::{Library, Roller};

const TABLES: usize = 4;
const MOST_WAYS: usize = 250;

#[derive(Clone)]
enum Piece {
    Literal(&'static str),
    Int,
    OneOf(Vec<Piece>, Vec<Piece>),
    Chance(Vec<Piece>),
    Upper(Vec<Piece>),
    Set(Vec<Piece>),
    Get,
    IfA(Vec<Piece>, Vec<Piece>),
    /// A count of 0 is `1d2`.
    Table {
        table: usize,
        count: usize,
        is_distinct: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Weighted,
    Deck,
    Cyclic,
    /// On 2d3, its rows claim 2, 3-4 and 6.
    Dice,
}

struct Table {
    kind: Kind,
    rows: Vec<(usize, Vec<Piece>)>,
}

#[derive(Clone)]
struct Way {
    chance: RBig,
    text: String,
    variable: String,
    /// By table, the rows that have come up.
    rows: [Vec<usize>; TABLES],
}

fn generate_text(random: &mut Roller, first_table: usize, depth: usize) -> Vec<Piece> {
    let piece = |random: &mut Roller| {
        let inner = |random: &mut Roller| generate_text(random, first_table, depth - 1);
        match random.int(0, if depth == 0 { 7 } else { 12 }) {
            2 => Piece::Int,
            3 => Piece::Get,
            4..=7 if first_table < TABLES => Piece::Table {
                table: random.int(first_table as i64, TABLES as i64 - 1) as usize,
                count: random.int(0, 2) as usize,
                is_distinct: random.chance(30),
            },
            8 => Piece::OneOf(inner(random), inner(random)),
            9 => Piece::Chance(inner(random)),
            10 => Piece::Upper(inner(random)),
            11 => Piece::Set(inner(random)),
            12 => Piece::IfA(inner(random), inner(random)),
            _ => Piece::Literal(["a", "a", "b", ""][random.int(0, 3) as usize]),
        }
    };
    (0..random.int(1, 2)).map(|_| piece(random)).collect()
}

fn generate_table(random: &mut Roller, id: usize) -> Table {
    let kind = [Kind::Weighted, Kind::Weighted, Kind::Deck, Kind::Cyclic, Kind::Dice][random.int(0, 4) as usize];
    let row = |row: usize| {
        let weight = if kind == Kind::Dice { [1, 5, 1][row] } else { random.int(1, 2) as usize };
        (weight, generate_text(random, id + 1, id % 2))
    };
    Table { kind, rows: (0..3).map(row).collect() }
}

fn written(pieces: &[Piece]) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Literal(text) => text.to_string(),
        Piece::Int => "{int:1:2}".to_owned(),
        Piece::OneOf(one, other) => format!("{{oneof:{}|{}}}", written(one), written(other)),
        Piece::Chance(yes) => format!("{{chance:30:{}}}", written(yes)),
        Piece::Upper(text) => format!("{{upper:{}}}", written(text)),
        Piece::Set(text) => format!("{{set:x:{}}}", written(text)),
        Piece::Get => "{get:x}".to_owned(),
        Piece::IfA(yes, no) => format!("{{either x=a:{}|{}}}", written(yes), written(no)),
        Piece::Table { table, count, is_distinct } => {
            format!("{{{}:t{table}{}}}", if *is_distinct { "distinct" } else { "table" }, ["*1d2", "", "*2"][*count])
        }
    };
    pieces.iter().map(piece).collect()
}

fn table_json((id, table): (usize, &Table)) -> serde_json::Value {
    let row = |((weight, text), range): (&(usize, Vec<Piece>), &str)| match table.kind {
        Kind::Dice => json!({"label": written(text), "range": range}),
        _ => json!({"label": written(text), "weight": weight}),
    };
    let mut json = json!({"key": format!("t{id}"), "table": table.rows.iter().zip(["2", "3-4", "6"]).map(row).collect::<Vec<_>>()});
    match table.kind {
        Kind::Weighted => {}
        Kind::Deck => json["mode"] = "deck".into(),
        Kind::Cyclic => json["mode"] = "cyclic".into(),
        Kind::Dice => json["dice"] = "2d3".into(),
    }
    json
}

impl Way {
    fn share(&self, part: usize, whole: usize) -> Way {
        Way { chance: &self.chance * RBig::from_parts(part.into(), whole.into()), ..self.clone() }
    }

    fn and(mut self, text: &str) -> Way {
        self.text += text;
        self
    }
}

/// `None` if the ways are too many.
fn each(ways: Vec<Way>, go_on: impl Fn(Way) -> Option<Vec<Way>>) -> Option<Vec<Way>> {
    ways.into_iter().try_fold(Vec::new(), |mut all, way| {
        all.extend(go_on(way)?);
        (all.len() <= MOST_WAYS).then_some(all)
    })
}

struct Tables(Vec<Table>);

impl Tables {
    fn expand(&self, pieces: &[Piece], way: Way) -> Option<Vec<Way>> {
        pieces.iter().try_fold(vec![way], |ways, piece| each(ways, |way| self.piece(piece, way)))
    }

    /// Expands a text by itself, and lets `finish` put it where it belongs.
    fn apart(&self, pieces: &[Piece], way: Way, finish: impl Fn(Way, String) -> Way) -> Option<Vec<Way>> {
        let ways = self.expand(pieces, Way { text: String::new(), ..way.clone() })?;
        Some(
            ways.into_iter().map(|inner| finish(Way { text: way.text.clone(), ..inner.clone() }, inner.text)).collect(),
        )
    }

    fn piece(&self, piece: &Piece, way: Way) -> Option<Vec<Way>> {
        Some(match piece {
            Piece::Literal(text) => vec![way.and(text)],
            Piece::Int => vec![way.share(1, 2).and("1"), way.share(1, 2).and("2")],
            Piece::OneOf(one, other) => {
                [self.expand(one, way.share(1, 2))?, self.expand(other, way.share(1, 2))?].concat()
            }
            Piece::Chance(yes) => [self.expand(yes, way.share(3, 10))?, vec![way.share(7, 10)]].concat(),
            Piece::Upper(text) => self.apart(text, way, |way, text| way.and(&text.to_uppercase()))?,
            Piece::Set(text) => self.apart(text, way, |way, variable| Way { variable, ..way })?,
            Piece::Get => vec![way.clone().and(&way.variable)],
            Piece::IfA(yes, no) => self.expand(if way.variable == "a" { yes } else { no }, way)?,
            &Piece::Table { table, count, is_distinct } => {
                let counts = if count == 0 { vec![1, 2] } else { vec![count] };
                let roll = |&count: &usize| self.roll(table, count, is_distinct, way.share(1, counts.len()));
                counts.iter().map(roll).collect::<Option<Vec<_>>>()?.concat()
            }
        })
    }

    fn roll(&self, table: usize, count: usize, is_distinct: bool, way: Way) -> Option<Vec<Way>> {
        let (start, earlier) = (way.text.len(), way.rows[table].len());
        let draw = |way: Way| {
            let weights =
                self.weights(table, &way.rows[table], if is_distinct { &way.rows[table][earlier..] } else { &[] });
            let (total, mut ways) = (weights.iter().sum(), Vec::new());
            for row in (0..weights.len()).filter(|&row| weights[row] > 0) {
                let mut way = way.share(weights[row], total);
                way.rows[table].push(row);
                ways.extend(self.apart(&self.0[table].rows[row].1, way, |way, text| {
                    let separator = if way.text.len() > start && !text.is_empty() { ", " } else { "" };
                    way.and(separator).and(&text)
                })?);
            }
            Some(if total == 0 { vec![way] } else { ways })
        };
        (0..count).try_fold(vec![way], |ways, _| each(ways, draw))
    }

    fn weights(&self, table: usize, drawn: &[usize], except: &[usize]) -> Vec<usize> {
        let Table { kind, rows } = &self.0[table];
        let mut weights: Vec<usize> = rows.iter().map(|(weight, _)| *weight).collect();
        let in_pass = drawn.len() % weights.iter().sum::<usize>();
        match (kind, drawn.last()) {
            (Kind::Cyclic, _) => {
                weights = (0..rows.len()).map(|row| usize::from(row == drawn.len() % rows.len())).collect()
            }
            (Kind::Deck, Some(&last)) if in_pass == 0 => weights[last] = 0,
            (Kind::Deck, _) => drawn[drawn.len() - in_pass..].iter().for_each(|&row| weights[row] -= 1),
            _ => {}
        }
        except.iter().for_each(|&row| weights[row] = 0);
        weights
    }
}

#[test]
fn results_and_rows_agree_with_brute_force() {
    let (mut random, mut compared) = (Roller::new(&Library::new(), "brute force"), 0);
    while compared < 150 {
        let tables = Tables((0..TABLES).map(|id| generate_table(&mut random, id)).collect());
        let pieces = [vec![Piece::Set(vec![Piece::Literal("a")])], generate_text(&mut random, 0, 2)].concat();
        let start = Way { chance: RBig::ONE, text: String::new(), variable: String::new(), rows: Default::default() };
        let Some(ways) = tables.expand(&pieces, start).filter(|ways| ways.len() > 8) else { continue };
        let json = serde_json::Value::from_iter(tables.0.iter().enumerate().map(table_json)).to_string();
        compare(&json, &written(&pieces), &ways);
        compared += 1;
    }
}

fn compare(json: &str, text: &str, ways: &[Way]) {
    let (mut texts, mut rows) = (BTreeMap::<&str, RBig>::new(), BTreeMap::<_, (f64, f64)>::new());
    for way in ways {
        *texts.entry(&way.text).or_default() += &way.chance;
        for (table, row) in (0..TABLES).flat_map(|table| (0..3).map(move |row| (table, row))) {
            let (times, chance) =
                (way.rows[table].iter().filter(|&&it| it == row).count(), way.chance.to_f64().value());
            if times > 0 {
                let (seen, expected) = rows.entry((format!("t{table}"), row + 1)).or_default();
                (*seen, *expected) = (*seen + chance, *expected + chance * times as f64);
            }
        }
    }
    let mut roller = crate::roller(json);
    let target = roller.library().text(text).unwrap();
    let odds = roller.odds(&target).unwrap();
    let found: BTreeMap<_, _> = odds.outcomes().iter().map(|it| (it.text(), it.chance().to_string())).collect();
    assert_eq!(found, texts.into_iter().map(|(text, chance)| (text, chance.to_string())).collect(), "{text} on {json}");
    assert!(odds.is_exact() && odds.rest().is_zero() && odds.outcomes().is_sorted_by(|a, b| a.chance() >= b.chance()));

    let odds = roller.row_odds(&target).unwrap();
    assert!(odds.is_exact() && odds.rows().len() == rows.len(), "{text} on {json}: {odds:?}");
    for row in odds.rows() {
        let (seen, expected) = rows[&(row.key().to_owned(), row.row())];
        let is_near = (row.seen() - seen).abs() < 1e-11 && (row.expected() - expected).abs() < 1e-11;
        assert!(is_near, "{text} on {json}: {row:?} is not {seen} and {expected}");
    }
}
