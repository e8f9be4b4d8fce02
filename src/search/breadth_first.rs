//! Breadth-first search: states are met in the order of their distance from the start.

use super::{path::Path, search_tree::Tree};
use std::hash::Hash;

/// A path of the fewest moves from `start` to a goal, if there is one. Its cost is their number.
///
/// Time O(moves) and memory O(states), of those no farther than the goal.
///
/// ```
/// use oj_classics::search::breadth_first;
///
/// let path = breadth_first(1, |&number| [number + 1, number * 3], |&number| number == 10).unwrap();
/// assert_eq!((path.states, path.cost), (vec![1, 3, 9, 10], 3));
/// ```
pub fn breadth_first<State: Clone + Eq + Hash, Moves: IntoIterator<Item = State>>(
    start: State,
    mut successors: impl FnMut(&State) -> Moves,
    mut is_goal: impl FnMut(&State) -> bool,
) -> Option<Path<State, usize>> {
    let mut goal = is_goal(&start).then_some(0);
    // The tree is the queue too: `parent` is its front.
    let (mut tree, mut parent) = (Tree::new(), 0);
    tree.insert(start, 0);
    while goal.is_none() {
        for next in successors(tree.get(parent)?) {
            let (index, is_new) = tree.insert(next, parent);
            if is_new && is_goal(&tree[index]) {
                goal = Some(index);
            }
        }
        parent += 1;
    }
    let states = tree.trace(goal?);
    Some(Path { cost: states.len() - 1, states })
}
