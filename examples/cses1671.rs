//! # CSES 1671: Shortest Routes I
//!
//! Dijkstra's search from city 1. A route may cost 10^14, so the costs need 64 bits. There are
//! 600,000 numbers to read, which makes the library's streams worth their few lines.

use oj_classics::io::{self, Reader, Writer};
use oj_classics::search::{AdjacencyList, Space};

fn main() {
    io::run(solve);
}

fn solve(reader: &mut Reader, writer: &mut Writer) -> io::Result<()> {
    let (cities, count): (usize, usize) = (reader.integer()?, reader.integer()?);
    let numbers: Vec<u32> = reader.integers(3 * count)?;
    let flights = numbers.chunks(3).map(|it| (it[0] as usize - 1, it[1] as usize - 1, it[2]));
    let graph = AdjacencyList::directed(cities, flights);
    let routes = Space::below(cities)
        .dijkstra([0], |city, _| graph.edges_from(city).map(|(to, cost)| (to, u64::from(cost))));
    for city in 0..cities {
        let cost = routes.cost(city).expect("every city can be reached");
        writer.integer(cost).text(if city + 1 < cities { " " } else { "\n" });
    }
    Ok(())
}
