// Stands in for LeetCode's own code while `coach bundle` runs the samples.
struct Solution;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).expect("the sample is text");
    let words = input.split([' ', '\t', '\r', '\n', ',']).filter(|word| !word.is_empty());
    let mut words = words.map(|word| word.replace(['"', '\''], ""));
    while let (Some(board), Some(hand)) = (words.next(), words.next()) {
        println!("{}", Solution::find_min_step(board, hand));
    }
}
