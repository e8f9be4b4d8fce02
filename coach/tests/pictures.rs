//! `coach draw`, and what `coach play` says when there can be no game.

mod common;

use common::Scratch;
use itertools::Itertools;
use std::{fs::File, io::BufReader};

/// The path goes round the wall, and leaves the last column alone.
const MAZE: &str = "4 2\n2 1 3 0\n0 0 0 0\n";

#[test]
fn start_goal_wall_path_and_floor_all_differ() {
    let scratch = Scratch::new();
    scratch.write("maze.in", MAZE);
    scratch.coach(&["draw", "maze.in", "-o", "maze.png"]).success();
    let file = BufReader::new(File::open(scratch.path("maze.png")).unwrap());
    let mut decoder = png::Decoder::new(file);
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut pixels = vec![0; 80 * 40 * 3];
    let frame = decoder.read_info().unwrap().next_frame(&mut pixels).unwrap();
    assert_eq!((frame.width, frame.height), (80, 40));

    let centre = |cell: usize| &pixels[3 * ((cell / 4 * 20 + 10) * 80 + cell % 4 * 20 + 10)..][..3];
    assert!((0..5).map(centre).all_unique());
    assert!((4..7).map(centre).all_equal() && centre(7) == centre(3));
}

#[test]
fn tile_sets_the_size_and_a_failure_leaves_the_old_picture() {
    let scratch = Scratch::new();
    scratch.write("maze.in", MAZE);
    scratch.coach(&["draw", "maze.in", "--tile", "7", "-o", "maze.svg"]).success();
    let picture = scratch.read("maze.svg");
    assert!(picture.contains(r#"width="28" height="14""#));

    scratch.write("maze.in", "2 1\n2 7\n");
    scratch.coach(&["draw", "maze.in", "-o", "maze.svg"]).assert_refused(&["maze.in", "line 2"]);
    scratch.coach(&["draw", "maze.in", "-o", "maze.jpg"]).assert_refused(&[".svg or .png"]);
    assert_eq!(scratch.read("maze.svg"), picture);
}

#[test]
fn play_needs_a_way_through_and_a_terminal() {
    let scratch = Scratch::new();
    scratch.write("closed.in", "3 1\n2 1 3\n");
    scratch.coach(&["play", "closed.in"]).assert_refused(&["cannot be solved"]);
    scratch.coach(&["play"]).assert_refused(&["needs a terminal"]);
}
