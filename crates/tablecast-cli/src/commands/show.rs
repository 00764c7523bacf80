use std::io;

use clap::Args;
use clap::builder::styling::Style;
use tablecast::{Limits, Mode, ShownRow, ShownTable, TableInfo};

use crate::columns::{self, Align, percent};
use crate::loader::Loader;
use crate::options::{GameFiles, Sources};
use crate::output::{BOLD, DIM, Output};
use crate::report::{CommandResult, Warnings};

/// Shows one table, with each row's chance
#[derive(Args)]
#[command(after_help = "\
Examples:
  tablecast show weather
  tablecast show swamp:night -f notes/
  tablecast show reaction@+2 -f notes/        the chances with a modifier
  tablecast show rumor --state game.json      and how many cards are left")]
pub struct Show {
    /// KEY[:SUBTABLE][#COLUMN][@ROLL], or a file
    target: String,

    #[command(flatten)]
    sources: Sources,

    #[command(flatten)]
    game: GameFiles,

    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

impl Show {
    pub fn run(self, limits: Limits) -> CommandResult {
        let (library, target) = Loader::new(&self.sources, &self.game, limits)?.library_for(&self.target)?;
        let (shown, mut out) = (library.show(&target)?, Output::new());
        let about = library.tables().find(|table| table.key() == shown.key());
        let problems: Vec<_> = about.iter().flat_map(TableInfo::diagnostics).cloned().collect();
        Warnings::report(&problems, self.sources.strict)?;
        let saved = self.game.state.map(|path| crate::state_file::load(&path, &library)).transpose()?.flatten();
        if self.json {
            out.line(shown.to_json())?;
            return Ok(out.finish()?);
        }
        let cards = saved.map(|roller| roller.cards_left(&target)).transpose()?.flatten();
        print_heading(&mut out, &shown, about, cards)?;
        let row = |(index, row): (usize, &ShownRow)| {
            let rolls = row.range().map_or_else(
                || if shown.dice().is_some() { "-".into() } else { (index + 1).to_string() },
                str::to_owned,
            );
            [format!("  {rolls}"), percent(row.chance().to_f64()), row_text(row)]
        };
        let layout = [(Align::Right, DIM), (Align::Right, DIM), (Align::Left, Style::new())];
        columns::print(&mut out, layout, &shown.rows().iter().enumerate().map(row).collect::<Vec<_>>())?;
        let others: Vec<_> =
            about.iter().flat_map(TableInfo::subtables).filter(|name| *name != shown.subtable()).collect();
        if !others.is_empty() {
            out.styled(DIM, &format!("Other subtables: {}\n", others.join(", ")))?;
        }
        Ok(out.finish()?)
    }
}

fn print_heading(
    out: &mut Output,
    shown: &ShownTable,
    about: Option<TableInfo>,
    cards: Option<(u64, u64)>,
) -> io::Result<()> {
    let subtable = if shown.subtable() == "default" { String::new() } else { format!(":{}", shown.subtable()) };
    let mut facts = vec![format!("{}{subtable}", shown.key())];
    facts.extend(about.map(|about| about.kind().to_owned()).filter(|kind| kind != "table"));
    facts.extend(shown.dice().map(str::to_owned));
    facts.extend((shown.mode() != Mode::Random).then(|| shown.mode().name().to_owned()));
    facts.extend(cards.map(|(left, all)| format!("{left} of {all} left")));
    out.styled(BOLD, shown.title())?;
    out.styled(DIM, &format!(" ({})\n", facts.join(", ")))?;
    let Some(about) = about else { return Ok(()) };
    let credit: Vec<_> = [about.author(), about.source()].into_iter().flatten().collect();
    let lines = [about.description().unwrap_or_default().to_owned(), credit.join(", ")];
    lines.iter().filter(|line| !line.is_empty()).try_for_each(|line| out.line(line))
}

fn row_text(row: &ShownRow) -> String {
    let mut parts = vec![row.label().to_owned()];
    let fields =
        row.fields().iter().enumerate().filter(|(at, (_, value))| *at > 0 || value.as_str() != Some(row.label()));
    parts.extend(
        fields
            .filter(|(_, (_, value))| value.as_str() != Some(""))
            .map(|(_, (name, value))| format!("{name}: {value}")),
    );
    parts.push(row.description().to_owned());
    parts.extend(row.event().map(|event| format!("event: {event}")));
    parts.extend((!row.subtables().is_empty()).then(|| format!("then :{}", row.subtables().join(" :"))));
    parts.retain(|part| !part.is_empty());
    parts.join(" · ")
}
