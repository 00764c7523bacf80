//! Drives the program as its users do.

mod cases;
mod check;
mod commands;
mod docs;
mod folder;
mod inspiration_pad;
mod loading;
mod lsp;
mod lsp_client;
mod messages;
mod odds;
mod play;
mod state;
mod warnings;
