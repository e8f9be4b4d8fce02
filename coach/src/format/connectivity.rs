//! What is connected to what, for reading and mending graphs.

use super::shapes::Edge;
use oj_classics::search::AdjacencyList;

/// Disjoint sets: each member points towards its leader.
pub struct Partition(Vec<usize>);

impl Partition {
    pub fn new(members: usize) -> Self {
        Self((0..members).collect())
    }

    pub fn leader(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Puts `member`'s set under `other`'s leader. False if they were one already.
    pub fn join(&mut self, member: usize, other: usize) -> bool {
        let (leader, new_leader) = (self.leader(member), self.leader(other));
        self.0[leader] = new_leader;
        leader != new_leader
    }
}

/// The vertices in an order in which every edge points forwards. `None` if there is a cycle.
pub fn topological_order(vertices: usize, edges: &[Edge]) -> Option<Vec<usize>> {
    let graph = AdjacencyList::directed(vertices, edges.iter().map(|&[from, to]| (from, to, ())));
    let mut waiting_for = vec![0; vertices];
    edges.iter().for_each(|&[_, to]| waiting_for[to] += 1);
    let mut order: Vec<usize> = (0..vertices).filter(|&vertex| waiting_for[vertex] == 0).collect();
    for done in 0..vertices {
        for (to, ()) in graph.edges_from(*order.get(done)?) {
            waiting_for[to] -= 1;
            order.extend((waiting_for[to] == 0).then_some(to));
        }
    }
    Some(order)
}
