//! Drains a program's pipe on a thread of its own, and keeps a bounded part.

use std::collections::VecDeque;
use std::io::{self, PipeWriter, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

/// How much of the start is kept, however much follows.
const HEAD_BYTES: usize = 4096;

/// The first and the last bytes that came down a pipe.
pub struct Capture {
    ends: Ends,
    closed: Receiver<()>,
}

#[derive(Clone)]
struct Ends {
    bytes: Arc<Mutex<VecDeque<u8>>>,
    keep: usize,
}

impl Capture {
    /// Opens a pipe and keeps `keep` bytes. If more than `limit` bytes arrive, it stops
    /// reading and calls `flooded`.
    pub fn open(
        keep: usize,
        limit: u64,
        flooded: impl FnOnce() + Send + 'static,
    ) -> io::Result<(Self, PipeWriter)> {
        let ((reader, writer), (open, closed)) = (io::pipe()?, mpsc::channel());
        let ends = Ends { bytes: Arc::default(), keep };
        let mut sink = ends.clone();
        thread::Builder::new().spawn(move || {
            let mut reader = reader.take(limit.saturating_add(1));
            if io::copy(&mut reader, &mut sink).is_ok_and(|bytes| bytes > limit) {
                flooded();
            }
            drop(open);
        })?;
        Ok((Self { ends, closed }, writer))
    }

    /// Waits until every writer has closed the pipe, and returns the bytes that were kept.
    pub fn finish(self) -> String {
        // A process that could not be stopped may hold the pipe open for ever.
        let _ = self.closed.recv_timeout(Duration::from_secs(2));
        let mut bytes = self.ends.bytes.lock().expect("appending can't panic");
        String::from_utf8_lossy(bytes.make_contiguous()).into_owned()
    }
}

impl Write for Ends {
    fn write(&mut self, new: &[u8]) -> io::Result<usize> {
        let mut bytes = self.bytes.lock().expect("appending can't panic");
        bytes.extend(new);
        let surplus = bytes.len().saturating_sub(self.keep);
        if surplus > 0 {
            bytes.drain(HEAD_BYTES..HEAD_BYTES + surplus);
        }
        Ok(new.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
