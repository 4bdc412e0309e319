//! Writing to disk without losing anything: neither a record nor a file of someone else's.

mod archive;
pub mod atomic;
mod folder;
mod list;
mod lock;

pub use archive::{Archive, SavedRecord};
pub use folder::{File, Folder};
pub use lock::Lock;
