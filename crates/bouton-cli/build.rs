//! The page's files are embedded, so a new one must cause a new build too.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
