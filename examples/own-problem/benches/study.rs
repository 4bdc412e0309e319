triathlon_harness::bench!(distinct::SUITE);
