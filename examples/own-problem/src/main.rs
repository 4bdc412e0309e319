triathlon_harness::main!(distinct::SUITE);
