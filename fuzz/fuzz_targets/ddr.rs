#![no_main]

triathlon_fuzz::target!(parsers::check::<triathlon::ddr::Ddr>, parsers::mutate);
