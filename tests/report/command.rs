//! `triathlon report`, and the README's headline.

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;

use crate::made_up::usual;
use crate::site::Site;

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
