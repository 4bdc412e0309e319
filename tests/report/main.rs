//! The site, as a reader and a publisher meet it. No test here needs a browser or a clock.
#![cfg(feature = "cli")]

mod command;
mod findings;
mod folder;
mod made_up;
mod pages;
mod runs;
mod site;
