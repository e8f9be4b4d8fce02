impl Solution {
    pub fn find_min_step(board: String, hand: String) -> i32 {
        use oj_classics::classics::zuma::{fewest_inserts, Board, Hand};

        let board = Board::parse(&board).expect("a board of up to 40 balls out of RYBGW");
        let hand = Hand::parse(&hand).expect("a hand of up to 12 balls out of RYBGW");
        fewest_inserts(board, hand).map_or(-1, |inserts| inserts as i32)
    }
}
