//! The strategies for [`Fireball`](super::Fireball), plainest first.

crate::problem::strategies! {
    super::Fireball:
    buckets::Buckets,
    dense::Dense,
    bitmap::Bitmap,
    sparse::Sparse,
    touched::Touched,
    periodic::Periodic,
    stamps::Stamps,
    tallies::Tallies,
    simd::Simd,
}
