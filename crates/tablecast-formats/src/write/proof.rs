//! Reading Markdown and CSV back. Their readers go by what a table looks like, so odd keys or cells
//! can be taken for something else, and whoever converts must be told.

use std::collections::HashMap;

use tablecast::Limits;
use tablecast::internal::model::{Range, Table, link};
use tablecast::internal::notation::unescape;
use tablecast::internal::spelling::loose;
use tablecast::internal::{self, Place, quote};

use super::Losses;
use super::flat::Flat;
use super::grid::Grid;

/// What a table was written as.
pub struct Proof {
    key: String,
    place: Place,
    /// Each row's range and first cell.
    rows: Vec<(Range, String)>,
}

impl Proof {
    pub fn new(flat: &Flat, grid: &Grid) -> Proof {
        let rows = grid.rows.iter().map(|(range, cells)| (*range, unescape(&cells[0]).into_owned())).collect();
        Proof { key: flat.key.clone(), place: flat.place.clone(), rows }
    }

    fn difference(&self, table: Option<&Table>) -> Option<String> {
        let Some(table) = table else {
            return Some("it will not be found under its key in the new file".to_owned());
        };
        let mut rows = table.subtables.iter().flat_map(|subtable| &subtable.rows);
        self.rows.iter().find_map(|(range, text)| match rows.next().filter(|row| row.range == Some(*range)) {
            Some(row) if unescape(&row.label) == *text => None,
            Some(row) => Some(misreading(text, &unescape(&row.label))),
            None => Some(format!("the row {} will not be read as written", quote(text))),
        })
    }
}

/// Quotes both texts from shortly before they differ.
fn misreading(written: &str, read: &str) -> String {
    let same = written.bytes().zip(read.bytes()).take_while(|(a, b)| a == b).count();
    let from = written.floor_char_boundary(same.saturating_sub(20));
    format!("{} will be read as {}", quote(&written[from..]), quote(&read[from..]))
}

/// `extension` tells the reader the format.
pub fn read_back(text: &str, extension: &str, proofs: &[Proof], losses: &mut Losses) {
    let stem = proofs.first().map_or("", |proof| &proof.key).replace('/', "_");
    let mut files = [internal::file(crate::read(&format!("{stem}.{extension}"), text.as_bytes()))];
    link(&mut files, &Limits::default());
    let tables: HashMap<_, _> = files[0].tables.iter().map(|table| (loose(&table.key), table)).collect();
    for proof in proofs {
        if let Some(difference) = proof.difference(tables.get(&loose(&proof.key)).copied()) {
            losses.note(&proof.key, &proof.place, difference);
        }
    }
}
