//! The strategies, plainest first.

triathlon_harness::problem::strategies! {
    super::Ids:
    hash::Hash,
    sort::Sort,
    bitset::Bitset,
}
