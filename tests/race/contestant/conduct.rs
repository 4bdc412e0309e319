//! Ways to behave badly as a process, whatever the problem.

use std::io::Write;
use std::process::{Command, exit};
use std::time::Duration;

use crate::Mistake;

pub fn before(mistake: Mistake, arguments: &[String]) {
    let start = |mistake: &str| {
        let mut command = Command::new(&arguments[0]);
        command.args([&arguments[1], mistake]).args(&arguments[3..]);
        #[cfg(unix)]
        // SAFETY: `setsid` is safe to call between fork and exec.
        unsafe {
            unsafe extern "C" {
                fn setsid() -> i32;
            }
            std::os::unix::process::CommandExt::pre_exec(&mut command, || Ok(_ = setsid()));
        }
        let pid = command.spawn().unwrap().id();
        let mut log = std::fs::File::options().create(true).append(true).open("pids").unwrap();
        log.write_all(format!("{pid}\n").as_bytes()).unwrap();
        pid
    };
    match mistake.0 {
        "hangs" => sleep(),
        "floods" => loop {
            println!("{}", "y".repeat(1000));
        },
        "floods-errors" => loop {
            eprintln!("{}", "y".repeat(1000));
        },
        "chatters" => (0..2000).for_each(|_| eprintln!("{}", "debug ".repeat(100))),
        "never-reads" => {
            println!("8");
            exit(0);
        }
        "prints-escapes" => print!("\x1b[2J"),
        "hogs-memory" => {
            let _held = std::hint::black_box(vec![1u8; 200 << 20]);
            sleep();
        }
        "spikes" => drop(std::hint::black_box(vec![1u8; 100 << 20])),
        "dereferences-null" => {
            // SAFETY: none; this is the mistake.
            unsafe { std::hint::black_box(8 as *mut u8).write_volatile(1) };
        }
        "fails-on-every-third-run" => {
            let mut runs = std::fs::File::options().create(true).append(true).open("runs").unwrap();
            runs.write_all(b".").unwrap();
            if runs.metadata().unwrap().len() % 3 == 0 {
                exit(3);
            }
        }
        // Each descendant has a session of its own, and holds the pipes open.
        "leaves-orphans" => _ = start("orphan"),
        "hangs-with-orphans" => {
            start("orphan");
            sleep();
        }
        "orphan" => {
            start("orphan-that-exits");
            sleep();
        }
        "orphan-that-exits" => {
            start("hangs");
            exit(0);
        }
        _ => {}
    }
}

pub fn after(mistake: Mistake) {
    match mistake.0 {
        "exit-code" => exit(3),
        "aborts" => std::process::abort(),
        "prints-more" => println!("done"),
        "hangs-after-answering" => sleep(),
        "pads" => print!(" \r\n\n"),
        _ => {}
    }
}

/// Long enough for any test, and no longer, in case one fails to stop it.
fn sleep() {
    std::thread::sleep(Duration::from_secs(120));
    exit(0);
}
