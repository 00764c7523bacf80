use std::io::{self, Write};
use std::time::UNIX_EPOCH;

use adventure::{Game, Result};

fn main() -> Result<()> {
    let clock = UNIX_EPOCH.elapsed()?.as_nanos().to_string();
    let mut game = Game::new(&std::env::args().nth(1).unwrap_or(clock), "ferry-house.save".into())?;
    let mut lines = io::stdin().lines();
    print!("{}", game.start()?);
    while !game.is_over() {
        print!("\n> ");
        io::stdout().flush()?;
        match lines.next().transpose()? {
            Some(line) if line.trim() != "quit" => {
                print!("{}", game.turn(&line).unwrap_or_else(|error| format!("{error}\n")))
            }
            _ => break,
        }
    }
    Ok(())
}
