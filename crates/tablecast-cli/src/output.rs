//! Buffered standard output. Control characters in users' text are replaced, so a table cannot control the terminal.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

use anstream::ColorChoice;
use clap::builder::styling::Style;
use tablecast::internal::json::overrides_direction;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

pub struct Output {
    writer: BufWriter<StdoutLock<'static>>,
    has_colour: bool,
    /// If this is present, output collects in it until it is released.
    held: Option<Vec<u8>>,
}

impl Output {
    pub fn new() -> Output {
        let has_colour = anstream::AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Output { writer: BufWriter::with_capacity(64 << 10, io::stdout().lock()), has_colour, held: None }
    }

    /// Creates an output that prints nothing until [`release`](Output::release) is called.
    pub fn held() -> Output {
        Output { held: Some(Vec::new()), ..Output::new() }
    }

    pub fn held_bytes(&self) -> usize {
        self.held.as_ref().map_or(0, Vec::len)
    }

    /// Prints what has been held so far.
    pub fn release(&mut self) -> io::Result<()> {
        self.held.as_mut().map_or(Ok(()), |held| self.writer.write_all(&std::mem::take(held)))
    }

    /// Writes text that may come from a file, with its control characters replaced.
    #[inline]
    pub fn text(&mut self, text: &str) -> io::Result<()> {
        self.raw(&printable(text))
    }

    /// Writes text unchanged. Use it only for text that the program made, such as JSON.
    #[inline]
    pub fn raw(&mut self, text: &str) -> io::Result<()> {
        match &mut self.held {
            Some(held) => held.write_all(text.as_bytes()),
            None => self.writer.write_all(text.as_bytes()),
        }
    }

    pub fn line(&mut self, text: impl Display) -> io::Result<()> {
        self.text(&format!("{text}\n"))
    }

    pub fn styled(&mut self, style: Style, text: &str) -> io::Result<()> {
        let style = if self.has_colour { style } else { Style::new() };
        self.raw(&format!("{style}{}{style:#}", printable(text)))
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.release()?;
        self.writer.flush()
    }
}

/// Replaces control characters, other than line ends and tabs, and direction overrides with visible symbols. This is
/// done for a pipe too, because a pipe often ends in a terminal.
#[inline]
pub fn printable(text: &str) -> Cow<'_, str> {
    // U+0080 to U+009F start with the byte C2, and the overrides with E2. `|` and `fold` avoid a branch per byte, so the
    // loop vectorizes.
    let may_be_control = |byte: u8| (byte < b' ' && byte != b'\n') | (byte == 0x7F) | (byte == 0xC2) | (byte == 0xE2);
    if !text.bytes().fold(false, |found, byte| found | may_be_control(byte))
        || !text.contains(|c: char| (c.is_control() && c != '\n') || overrides_direction(c))
    {
        return Cow::Borrowed(text);
    }
    let symbol = |c: char| match c {
        '\n' | '\t' => c,
        '\0'..' ' => char::from_u32(0x2400 + c as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\x7F'..='\u{9F}' => char::REPLACEMENT_CHARACTER,
        _ if overrides_direction(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    Cow::Owned(text.replace("\r\n", "\n").chars().map(symbol).collect())
}
