//! The C library. The comments on its public items become `tablecast.h`, so they are written for C programmers.

// Every function has the same rules for its pointers. They are stated once, at the top of the header.
#![allow(clippy::missing_safety_doc)]

mod boundary;
mod callback;
mod hooks;
mod library;
mod methods;
mod options;
mod reply;
mod roller;
