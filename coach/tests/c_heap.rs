//! The C files' heap, run natively over a vector, on seeded random traces.

#[path = "../templates/judge_std/heap.rs"]
mod heap;

use coach::random::Random;
use heap::{Heap, Memory, ALIGNMENT};

const SIZE: u32 = 1 << 18;

/// Only what has been claimed can be touched.
struct Bytes(Vec<u8>);

impl Memory for Bytes {
    fn word(&self, address: u32) -> u32 {
        u32::from_le_bytes(*self.0[address as usize..].first_chunk().unwrap())
    }

    fn set_word(&mut self, address: u32, word: u32) {
        *self.0[address as usize..].first_chunk_mut().unwrap() = word.to_le_bytes();
    }

    fn copy(&mut self, from: u32, to: u32, bytes: u32) {
        self.0.copy_within(from as usize..(from + bytes) as usize, to as usize);
    }

    fn claim(&mut self, end: u32) -> bool {
        if end <= SIZE {
            self.0.resize(end as usize, 0xff);
        }
        end <= SIZE
    }
}

/// Each live block is filled with one byte, so that any overlap or lost copy shows.
#[derive(Clone, Copy)]
struct Block {
    address: u32,
    bytes: u32,
    filling: u8,
}

struct Trace {
    heap: Heap<Bytes>,
    live: Vec<Block>,
    random: Random,
}

impl Trace {
    fn new(seed: u64) -> Self {
        let mut heap = Heap::new(Bytes(Vec::new()));
        heap.start_at(0);
        Self { heap, live: Vec::new(), random: Random::new(seed) }
    }

    fn below(&mut self, bound: u32) -> u32 {
        self.random.number(0..=u64::from(bound) - 1) as u32
    }

    /// Small sizes are as likely as large ones.
    fn size_up_to(&mut self, most: u32) -> u32 {
        let shift = self.below(most.ilog2() + 1);
        1 + self.below(most >> shift)
    }

    fn contents(&mut self, block: Block) -> &mut [u8] {
        &mut self.heap.memory.0[block.address as usize..][..block.bytes as usize]
    }

    fn check(&mut self, block: Block) {
        assert!(self.contents(block).iter().all(|&byte| byte == block.filling));
    }

    fn fill(&mut self, address: u32, bytes: u32) -> Block {
        assert_eq!(address % ALIGNMENT, 0);
        let block = Block { address, bytes, filling: self.below(256) as u8 };
        self.contents(block).fill(block.filling);
        block
    }

    fn allocate(&mut self, bytes: u32) -> Option<()> {
        let address = self.heap.allocate(bytes)?;
        let block = self.fill(address, bytes);
        self.live.push(block);
        Some(())
    }

    fn resize(&mut self, index: usize, bytes: u32) -> Option<()> {
        let old = self.live[index];
        let address = self.heap.resize(old.address, bytes)?;
        self.check(Block { address, bytes: bytes.min(old.bytes), ..old });
        self.live[index] = self.fill(address, bytes);
        Some(())
    }

    fn pick(&mut self) -> usize {
        self.below(self.live.len() as u32) as usize
    }

    fn release_one(&mut self) {
        let index = self.pick();
        let block = self.live.swap_remove(index);
        self.check(block);
        self.heap.release(block.address);
    }

    fn release_all(&mut self) {
        while !self.live.is_empty() {
            self.release_one();
        }
    }
}

#[test]
fn blocks_keep_their_contents_and_merge_back_into_one() {
    for seed in 0..40 {
        let mut trace = Trace::new(seed);
        // Memory often runs out here, which must leave everything as it was.
        for _ in 0..2000 {
            let bytes = trace.size_up_to(SIZE / 4);
            match trace.below(5) {
                0 if !trace.live.is_empty() => trace.release_one(),
                1 | 2 if !trace.live.is_empty() => {
                    let index = trace.pick();
                    trace.resize(index, bytes);
                }
                _ => drop(trace.allocate(bytes)),
            }
        }
        trace.release_all();
        assert!(trace.allocate(SIZE - 2 * ALIGNMENT).is_some(), "seed {seed}");
    }
}

#[test]
fn any_number_of_cases_run_if_each_fits_in_half() {
    for seed in 0..10 {
        let mut trace = Trace::new(seed);
        for case in 0..200 {
            // A case's vectors appear and double, in any order.
            let mut room = SIZE / 2 - 2 * ALIGNMENT;
            while room > 2 * ALIGNMENT {
                let index = (!trace.live.is_empty() && trace.below(3) > 0).then(|| trace.pick());
                let outcome = match index.map(|index| (index, trace.live[index].bytes)) {
                    Some((index, bytes)) if bytes <= room => {
                        room -= bytes;
                        trace.resize(index, 2 * bytes)
                    }
                    _ => {
                        let bytes = trace.size_up_to(room - ALIGNMENT);
                        room -= bytes + ALIGNMENT;
                        trace.allocate(bytes)
                    }
                };
                assert!(outcome.is_some(), "seed {seed}, case {case}");
            }
            trace.release_all();
        }
    }
}
