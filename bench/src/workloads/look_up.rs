//! Looking up a row by one column, which should take no longer in a large table than in a small one.

use anyhow::Result;
use serde_json::{Value, json};
use tablecast::{Library, Roller};

use crate::comparison::{Bar, Comparison, Implementation, IntoBuffer};

/// Both tables are asked for the same 100 topics, which are spread over all of the large one.
const TOPICS: usize = 100;

pub fn comparisons() -> Result<Vec<Comparison>> {
    let comparison = Comparison::new("look-up by one column, 100,000 rows", looking_up(100_000)?);
    Ok(vec![comparison.against("the same in 100 rows", Bar::WithinTimes(1.5), looking_up(TOPICS)?).exact()])
}

fn looking_up(count: usize) -> Result<impl Implementation + use<>> {
    let topic = |row: usize| match row % (count / TOPICS) {
        0 => format!("topic {}", row / (count / TOPICS)),
        _ => format!("other {row}"),
    };
    let rows: Value =
        (0..count).map(|row| json!({"label": format!("About {}.", topic(row)), "topic": topic(row)})).collect();
    let library = Library::builder().json("talk.json", rows.to_string()).build();
    let targets = (0..TOPICS).map(|number| library.target(&format!("talk[topic=topic {number}]")));
    let (targets, mut roller, mut turn) = (targets.collect::<Result<Vec<_>, _>>()?, Roller::new(&library, 1), 0);
    Ok(IntoBuffer(move |text: &mut String| {
        turn += 1;
        roller.roll_into(&targets[turn % TOPICS], text).unwrap();
    }))
}
