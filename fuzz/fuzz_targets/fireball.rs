#![no_main]

triathlon_fuzz::target!(parsers::check::<triathlon::fireball::Fireball>, parsers::mutate);
