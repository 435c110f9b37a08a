//! What threads need of the system.

use memmap2::MmapMut;

/// The stack that a thread needs to search any game to the greatest depth.
pub const STACK_BYTES: usize = 16 << 20;
/// The addresses that a thread may take: its stack, its tables, and the allocator's arena.
const THREAD_BYTES: usize = STACK_BYTES + (80 << 20);

/// How many of `threads` there is room for; at least one. Under a cap on its address space, a
/// process that started them all could fail at some later allocation, which would end it.
pub fn affordable_threads(threads: usize) -> usize {
    // Windows has no such cap, and would set real memory aside for the trial.
    if cfg!(windows) {
        return threads.max(1);
    }
    let helpers: Vec<_> =
        (1..threads).map_while(|_| MmapMut::map_anon(THREAD_BYTES).ok()).collect();
    1 + helpers.len()
}
