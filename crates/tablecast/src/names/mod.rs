pub mod invent;
