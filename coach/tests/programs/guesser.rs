//! Finds a number from 1 to 100 by halving. It panics on any reply but `<` and `>=`.

fn main() {
    let (mut low, mut high) = (1, 100);
    while low < high {
        let middle = (low + high + 1) / 2;
        println!("? {middle}");
        match std::io::stdin().lines().next().unwrap().unwrap().as_str() {
            "<" => high = middle - 1,
            ">=" => low = middle,
            other => panic!("what is {other}?"),
        }
    }
    println!("! {low}");
}
