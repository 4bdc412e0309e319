//! The strategies for [`Marble`](super::Marble), plainest first.

crate::problem::strategies! {
    super::Marble:
    enum_match::Enum,
    table::Table,
    trait_objects::Dyn,
    branchless::Branchless,
    simd::Simd,
}
