//! Rebuilds coach when a sample that it embeds is added or removed. The samples of a user's own
//! problem are not embedded, so working on those costs no rebuild.

use std::{fs, io, path::Path};

fn main() -> io::Result<()> {
    for module in fs::read_dir("src/problems")? {
        let samples = Path::new("../samples").join(module?.file_name()).with_extension("");
        if samples.is_dir() {
            println!("cargo:rerun-if-changed={}", samples.display());
        }
    }
    Ok(())
}
