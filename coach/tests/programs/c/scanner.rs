//! Copies runs of 200 numbers, each of which stands below a title.

use oj_classics::io;

fn main() {
    io::run(|reader, writer| {
        while !reader.at_end() {
            reader.next_line()?;
            for number in reader.integers::<i64>(200)? {
                writer.integer(number).line("");
            }
        }
        Ok(())
    });
}
