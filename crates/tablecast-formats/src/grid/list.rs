//! Grids without ranges: rows that are weighted, or all as likely.

use tablecast::internal::model::{Weight, Written};
use tablecast::internal::spelling::key_for;
use tablecast::internal::{Diagnose, Dice, quote};
use tablecast::{Code, Diagnostic};

use super::keys::{Key, Spread};
use super::ranged::is_sum;
use super::sections::{has_same_text, top_rows};
use super::{Cell, Claim, Collector, Context, Draft, Entry, Heading, Line, Setting};
use super::{cell, filled, is_blank, one_line, span_of, text_of, width};

/// These head weights only where every cell under them is one.
const CHANCES: &[&str] =
    &["chance", "chances", "probability", "frequency", "likelihood", "odds", "percent", "percentage"];
const COMMON_HEADERS: &[&str] = &[
    "name",
    "result",
    "item",
    "label",
    "text",
    "entry",
    "description",
    "value",
    "option",
    "outcome",
    "effect",
    "type",
    "title",
    "note",
    "event",
    "encounter",
    "detail",
    "category",
    "word",
];

pub fn is_weight_header(text: &str) -> bool {
    text.len() < 20 && ["weight", "weights", "weighting"].contains(&key_for(text).as_str())
}

/// A weight as sheets show it: `1,5`, `25%`, `1 000`. The error is a whole diagnostic.
pub fn parse_weight(text: &str) -> Result<Weight, Diagnostic> {
    let number = text.trim_end_matches(['%', ' ', '\u{a0}']).replace([' ', '\u{a0}', '\u{202f}', '\'', '’'], "");
    let error = |why| Diagnostic::error(Code::BadWeight, format!("the weight {} {why}", quote(text)));
    let number = match (number.rfind(','), number.rfind('.')) {
        (Some(comma), Some(point)) if comma < point => number.replace(',', ""),
        (Some(_), Some(_)) => number.replace('.', "").replace(',', "."),
        (Some(comma), None) if number.len() - comma == 4 && comma <= 3 && !number.starts_with(['0', ',']) => {
            return Err(
                error("could be thousands or a decimal").with_help("write it without the comma, or with a point")
            );
        }
        _ => number.replace(',', "."),
    };
    Weight::parse(&number).map_err(error)
}

/// The header row and the column of the weights.
fn find_weights(lines: &[Line]) -> Option<(usize, usize)> {
    top_rows(lines).take(8).filter(|(_, line)| filled(line).count() > 1).find_map(|(index, line)| {
        let is_weight = |cell: &Cell| cell.is_empty() || parse_weight(&cell.text).is_ok();
        let holds_weights = |column| lines[index + 1..].iter().all(|line| is_weight(cell(line, column)));
        let is_chance =
            |&(column, cell): &(usize, &Cell)| CHANCES.contains(&key_for(&cell.text).as_str()) && holds_weights(column);
        let named = filled(line).find(|(_, cell)| is_weight_header(&cell.text));
        let starts_with_key = filled(line).next().is_some_and(|(_, cell)| Key::read(cell).is_key());
        let (column, _) = named.or_else(|| filled(line).find(is_chance)).filter(|_| !starts_with_key)?;
        Some((index, column))
    })
}

/// Whether weights decide the chances. Beside a column of rolls, a weight is what the thing weighs.
pub fn has_weights(lines: &[Line]) -> bool {
    find_weights(lines).is_some_and(|(header, weights)| {
        !filled(&lines[header]).filter(|&(column, _)| column != weights).any(|(column, heading)| {
            let spread = spread_of(&lines[header + 1..], column);
            (Heading::read(&heading.text).is_rolled() && spread.count > 0) || (spread.has_spans && spread.is_seamless())
        })
    })
}

fn spread_of(lines: &[Line], column: usize) -> Spread {
    Spread::of(&lines.iter().map(|line| Key::read(cell(line, column))).collect::<Vec<_>>())
}

/// Makes one column of ranges from a pair such as `Min` and `Max`.
pub fn join_bounds(lines: &mut [Line]) {
    const PAIRS: [[&str; 2]; 6] =
        [["min", "max"], ["minimum", "maximum"], ["from", "to"], ["low", "high"], ["lower", "upper"], ["start", "end"]];
    let is_pair = |pair: &[Cell]| {
        let bare = |cell: &Cell| key_for(&cell.text).replace("roll", "").replace("range", "").replace('_', "");
        pair.iter().all(|cell| cell.text.len() < 20)
            && PAIRS.contains(&[&bare(&pair[0]), &bare(&pair[1])].map(String::as_str))
    };
    let found = top_rows(lines).take(8).find_map(|(index, line)| Some((index, line.windows(2).position(is_pair)?)));
    let Some((header, column)) = found else { return };
    let joined = |line: &Line| {
        let mut range = cell(line, column).clone();
        range.append("-", cell(line, column + 1));
        range
    };
    let spread = Spread::of(&lines[header + 1..].iter().map(|line| Key::read(&joined(line))).collect::<Vec<_>>());
    if !spread.is_orderly() || spread.low > 4 && !spread.fits_common_dice() {
        return;
    }
    for line in lines[header..].iter_mut().filter(|line| line.len() > column + 1) {
        line[column] = joined(line);
        line.remove(column + 1);
    }
    lines[header][column].text = "Roll".to_owned();
}

pub fn read(lines: &[Line], context: &Context, out: &mut Collector) -> Option<Draft> {
    let is_sheet = context.setting == Setting::Sheet;
    let weights = find_weights(lines).filter(|_| is_sheet);
    let top = weights.map(|(header, _)| header).or_else(|| first_row(lines))?;
    let mut draft = Draft { span: span_of(&lines[top]), ..Draft::default() };
    let below = &lines[top + 1..];
    let dice = dice_for_rows(&lines[top], below, out);
    if !is_sheet && dice.is_none() {
        warn_if_headed_by_dice(&lines[top], out);
        return None;
    }
    let has_header = weights.is_some() || dice.is_some() || is_header(&lines[top], below, context, &mut draft);
    let (header, body) = if has_header { (&lines[top][..], below) } else { (&[][..], &lines[top..]) };
    let weights = weights.map(|(_, column)| column);
    let is_used = |column: &usize| Some(*column) != weights && body.iter().any(|line| !cell(line, *column).is_empty());
    let mut results: Vec<usize> = (0..width(body)).filter(is_used).collect();
    if results.len() > 1 && body.iter().all(|line| Key::read(cell(line, results[0])) != Key::Text) {
        if !has_header {
            let error = Diagnostic::error(Code::BadDice, "the numbers in the first column could be rolls or weights");
            draft.note(error.with_help("add a header row that gives the dice, `weight` or another name"), draft.span);
        }
        results.rotate_left(1);
    }
    draft.headers = results.iter().map(|&column| one_line(&cell(header, column).text)).collect();
    draft.dice = dice;
    draft.take_titles(&lines[..top]);
    for line in body.iter().filter(|line| !is_blank(line) && !has_same_text(line, header)) {
        let weight = weights.map(|column| cell(line, column));
        add_row(&mut draft, line, &results, weight);
        out.spend_on(line).then_some(())?;
    }
    Some(draft)
}

fn add_row(draft: &mut Draft, line: &Line, results: &[usize], weight: Option<&Cell>) {
    if weight.is_some() && is_sum(line) {
        return draft.notes.push(text_of(line));
    }
    let claim = match weight.map(|cell| (cell.is_empty(), parse_weight(&cell.text), cell.span)) {
        None | Some((true, ..)) => Claim::Weight(Weight::default()),
        Some((_, Ok(weight), _)) => Claim::Weight(weight),
        Some((_, Err(error), span)) => return draft.note(error, span),
    };
    let cells = results.iter().map(|&column| cell(line, column).clone()).collect();
    draft.entries.push(Entry::new(claim, cells, span_of(line)));
}

/// The first row that is no title.
fn first_row(lines: &[Line]) -> Option<usize> {
    let rows: Vec<_> = top_rows(lines).collect();
    let wide = rows.iter().position(|(_, line)| filled(line).count() > 1);
    let is_set_off = |&(index, _): &(usize, &Line)| lines.get(index + 1).is_some_and(|next| is_blank(next));
    let titles = match wide {
        Some(count)
            if count <= 4 && rows[count..].iter().filter(|it| filled(it.1).count() > 1).count() * 2 > rows.len() =>
        {
            count
        }
        _ => usize::from(rows.len() > 2 && is_set_off(&rows[0]) && !rows[1..rows.len() - 1].iter().any(is_set_off)),
    };
    rows.get(titles).map(|&(index, _)| index)
}

/// The die in a header, if there is a row for each of its totals.
fn dice_for_rows(header: &Line, body: &[Line], out: &Collector) -> Option<Written> {
    let (_, first) = filled(header).next()?;
    let written = Heading::read(&first.text).dice()?.to_owned();
    let dice = Dice::parse(&written, out.limits()).ok()?;
    let totals = dice.digit_dice().map(|digits| 6i64.pow(digits.min(9))).or(dice.single_die())?;
    let is_dice = |line: &&Line| Heading::read(&cell(line, 0).text).dice().is_some();
    let rows = body.iter().filter(|line| !is_blank(line));
    (rows.clone().count() as i64 == totals && rows.filter(is_dice).count() * 2 < totals as usize)
        .then(|| Written::new(written, first.span))
}

fn warn_if_headed_by_dice(header: &Line, out: &mut Collector) {
    let mut dice = filled(header).filter(|(_, cell)| Heading::read(&cell.text).is_bare_dice());
    if let (Some((0, first)), None) = (dice.next(), dice.next()) {
        let message = format!("this table was skipped: there are no ranges of rolls under {}", quote(&first.text));
        out.report(
            Diagnostic::warning(Code::Skipped, message).with_help("write them like `7`, `3-5` or `10+`"),
            first.span,
        );
    }
}

/// Whether the first row names the columns. Where that is a guess, the draft says so.
fn is_header(first: &Line, below: &[Line], context: &Context, draft: &mut Draft) -> bool {
    let sample: Vec<&Line> = top_rows(below).map(|(_, line)| line).collect();
    let under = |column| sample.iter().map(move |line| cell(line, column)).filter(|cell| !cell.is_empty());
    let has_digit = |cell: &Cell| cell.text.contains(|c: char| c.is_ascii_digit());
    let is_capital = |cell: &Cell| cell.text.starts_with(char::is_uppercase);
    let is_named = |cell: &Cell| {
        let (word, sheet) = (key_for(&cell.text), key_for(context.title.as_deref().unwrap_or(&context.stem)));
        let word = word.trim_end_matches('s');
        COMMON_HEADERS.contains(&word) || (word.len() > 2 && word == sheet.trim_end_matches('s')) || {
            let heading = Heading::read(&cell.text);
            heading == Heading::Roll && word.len() <= 4 || heading.is_bare_dice() && !under(0).any(has_digit)
        }
    };
    let recurs = filled(first).any(|(column, top)| under(column).any(|cell| cell.text == top.text));
    if sample.is_empty() || filled(first).any(|(_, cell)| Key::read(cell).is_key()) {
        return false;
    }
    if filled(first).any(|(_, cell)| is_named(cell)) {
        return true;
    }
    let is_short = filled(first).all(|(_, cell)| !has_digit(cell) && cell.text.split(' ').count() <= 3);
    if recurs || !is_short {
        return false;
    }
    let stands_out = |(column, top): (usize, &Cell)| {
        under(column).count() > 1
            && (under(column).all(has_digit)
                || (is_capital(top) && under(column).all(|it| it.text.starts_with(char::is_lowercase))))
    };
    if filled(first).any(stands_out) {
        return true;
    }
    let is_guess = filled(first).count() > 1 && filled(first).all(|(_, cell)| is_capital(cell));
    if is_guess {
        let warning = Diagnostic::warning(Code::Skipped, "this row is taken for the header, so it never comes up");
        draft.note(
            warning.with_help("if it is a result, add a header above it; if not, add a `weight` column"),
            draft.span,
        );
    }
    is_guess
}
