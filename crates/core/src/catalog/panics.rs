//! Turning a panic into a message.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static PLACE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs `work`. If it panics, returns the message and the place in place of printing them, since
/// shrinking an input repeats one panic hundreds of times. Other panics are printed as usual.
pub fn catch_panic<R>(work: impl FnOnce() -> R) -> Result<R, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match CATCHING.get() {
            true => PLACE.set(panic.location().map(ToString::to_string)),
            false => usual(panic),
        }));
    });
    let outer = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(outer);
    result.map_err(|payload| {
        let message =
            payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        let place = PLACE.take().map(|place| format!(", at {place}"));
        format!("{}{}", message.unwrap_or("no message"), place.unwrap_or_default())
    })
}
