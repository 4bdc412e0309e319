//! The strategies for [`Fireball`](super::Fireball), plainest first.

crate::problem::strategies! {
    super::Fireball:
    buckets::Buckets,
    dense::Dense,
    sparse::Sparse,
    touched::Touched,
    periodic::Periodic,
    simd::Simd,
}
