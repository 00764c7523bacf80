//! Parses a file of tables, prints the first row of the first table, and does nothing else.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: bare-json FILE")?;
    let tables: serde_json::Value = serde_json::from_str(&std::fs::read_to_string(path)?)?;
    println!("{}", tables[0]["table"][0].as_str().ok_or("the first table has no row")?);
    std::mem::forget(tables);
    Ok(())
}
