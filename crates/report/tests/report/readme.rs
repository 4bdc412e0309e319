//! The headline in a README.

use std::fs;

use triathlon_record::{Isolation, Record};
use triathlon_report::{Error, check_readme, update_readme};

use crate::made_up::{noisy, usual};
use crate::site::{MARKERS, Site};

fn update(record: &Record, site: &Site) -> Result<String, Error> {
    update_readme(record, &site.dir().join("site"), &site.dir().join("README.md"))
        .map(|()| site.read("README.md"))
}

fn with_readme() -> Site {
    let site = Site::empty();
    site.put("README.md", MARKERS);
    site
}

#[test]
fn a_noisy_run_is_refused() {
    let site = with_readme();
    assert!(matches!(update(&noisy(), &site), Err(Error::Noisy(_))));
    assert!(matches!(
        check_readme(&noisy(), site.dir(), &site.dir().join("README.md")),
        Err(Error::Noisy(_))
    ));
    assert_eq!(site.read("README.md"), MARKERS);
}

#[test]
fn its_verdicts_are_qualified_where_the_layout_did_not_vary() {
    let site = with_readme();
    assert!(!update(&usual(), &site).unwrap().contains("this build"));
    let readme = update(&Record { isolation: Isolation::FreshProcesses, ..usual() }, &site).unwrap();
    assert!(readme.contains("(3.96–4.04), for this build.") && readme.contains("`walk`, for this build. |"));
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let site = Site::empty();
    let [link, real] = ["README.md", "real.md"].map(|name| site.dir().join(name));
    site.put("real.md", MARKERS);
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.md", &link).unwrap();
    update(&usual(), &site).unwrap();
    assert!(link.is_symlink() && site.read("real.md").contains("](site/headline.svg)"));
    assert_eq!(fs::metadata(real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn the_draft_of_a_killed_write_is_cleared_away() {
    let site = with_readme();
    site.put("README.md.triathlon-draft", "half");
    update(&usual(), &site).unwrap();
    assert_eq!(fs::read_dir(site.dir()).unwrap().count(), 1);
}
