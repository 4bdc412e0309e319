#![no_main]

triathlon_fuzz::target!(parsers::check::<triathlon::marble::Marble>, parsers::mutate);
