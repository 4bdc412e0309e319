//! `triathlon report`, and the README's headline.

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;

use crate::made_up::{noisy, usual};
use crate::site::{MARKERS, Site};

/// Runs the verb in the site's folder.
pub fn report(site: &Site, arguments: &str) -> Assert {
    cargo_bin_cmd!("triathlon").current_dir(site.dir()).arg("report").args(arguments.split(' ')).assert()
}

fn with_record() -> Site {
    let site = Site::empty();
    site.put("a.json", &usual().to_json());
    site
}

#[test]
fn it_prints_the_front_page_and_can_redraw_a_site_in_place() {
    let site = with_record();
    report(&site, "a.json --out site")
        .success()
        .stdout(format!("site{}index.html\n", std::path::MAIN_SEPARATOR));
    report(&site, "site/results.json --out site").success();
    report(&site, "site a.json --out site").success();
    site.says("site/index.html", "2 runs");
    let here = site.dir().to_str().unwrap();
    assert!(site.files().iter().all(|path| !std::fs::read_to_string(path).unwrap().contains(here)));
}

#[test]
fn bad_input_exits_2_and_writes_nothing() {
    let site = with_record();
    site.put("cut.json", &usual().to_json()[..100]);
    for arguments in [
        "a.json cut.json --out site",
        "absent.json --out site",
        "a.json --out a.json",
        "a.json a.json --out site --readme x",
    ] {
        report(&site, arguments).code(2).stdout("");
    }
    assert_eq!(site.files().len(), 2);
}

#[test]
fn the_headline_replaces_only_what_lies_between_the_markers() {
    let site = with_record();
    site.put("README.md", "Before\n<!-- headline -->\nstale\n<!-- /headline -->\nAfter\n");
    report(&site, "a.json --out docs/site --readme README.md").success();
    let readme = site.read("README.md");
    assert!(
        readme.starts_with("Before\n<!-- headline -->\n") && readme.ends_with("<!-- /headline -->\nAfter\n")
    );
    assert!(
        readme.contains("`trot` is faster")
            && readme.contains("](docs/site/headline.svg)")
            && !readme.contains("stale")
    );

    site.put("README.md", "No markers");
    report(&site, "a.json --out docs/site --readme README.md").code(2);
    assert_eq!(site.read("README.md"), "No markers");
}

#[test]
fn a_refused_readme_stops_the_site_too() {
    let site = with_record();
    site.put("noisy.json", &noisy().to_json());
    site.put("plain.md", "No markers");
    site.put("docs/marked.md", MARKERS);
    for arguments in [
        "a.json --out site --readme plain.md",
        "a.json --out site --readme absent.md",
        "a.json --out site --readme docs/marked.md",
        "noisy.json --out docs/site --readme docs/marked.md",
    ] {
        report(&site, arguments).code(2).stdout("");
    }
    assert_eq!((site.files().len(), site.read("docs/marked.md")), (4, MARKERS.into()));
}

/// With a limit on the size of files, a write is killed by SIGXFSZ, or fails if that is ignored.
#[cfg(unix)]
#[test]
fn a_write_that_is_cut_short_harms_nothing_and_can_be_retried() {
    const ARGUMENTS: &str = "a.json --out site --readme README.md";
    let readme = format!("{MARKERS}{}", "A long line.\n".repeat(100_000));
    let fresh = || {
        let site = with_record();
        site.put("README.md", &readme);
        site
    };
    let whole = fresh();
    report(&whole, ARGUMENTS).success();

    // In blocks, these stop the list, the record and the README.
    for (limit, signal) in [0, 4, 1000].into_iter().flat_map(|limit| [(limit, "-"), (limit, "''")]) {
        let site = fresh();
        let script =
            format!("trap {signal} XFSZ; ulimit -c 0; ulimit -f {limit}; exec \"$0\" report {ARGUMENTS}");
        for _ in 0..3 {
            let mut shell = assert_cmd::Command::new("sh");
            shell
                .current_dir(site.dir())
                .args(["-c", &script, env!("CARGO_BIN_EXE_triathlon")])
                .assert()
                .failure();
            assert!(site.read("README.md") == readme, "limit {limit}");
        }
        report(&site, ARGUMENTS).success();
        assert!(site.contents() == whole.contents(), "limit {limit}: {:?}", site.files());
    }
}
