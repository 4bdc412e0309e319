#![no_main]

triathlon_fuzz::target!(record::check, record::mutate);
