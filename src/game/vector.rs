//! The choice of vector instructions, made once at run time.

use std::sync::OnceLock;

use fearless_simd::Level;
use memmap2::MmapMut;

static LEVEL: OnceLock<Level> = OnceLock::new();

/// The level that all vector code runs at: the CPU's best, unless one was [`choose`]n.
#[inline]
pub fn level() -> Level {
    *LEVEL.get_or_init(Level::new)
}

/// The levels that this CPU can run, by name, slowest first. All give the same results.
pub fn available() -> Vec<(&'static str, Level)> {
    let portable = ("portable", Some(Level::baseline()));
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        portable,
        ("sse4.2", Level::new().as_sse4_2().map(Level::Sse4_2)),
        ("avx2", Level::new().as_avx2().map(Level::Avx2)),
        ("avx512", Level::new().as_avx512().map(Level::Avx512)),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [portable];
    levels.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}

/// Fixes the level for this process. It has no effect once vector code has run.
pub fn choose(level: Level) {
    LEVEL.get_or_init(|| level);
}

/// `bytes` of zeroed memory for a table that is read all over, or the system's reason for
/// refusing it. Where they are to be had, large pages save a TLB miss at most reads.
pub fn large_pages(bytes: usize) -> std::io::Result<MmapMut> {
    let memory = MmapMut::map_anon(bytes)?;
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

/// Starts loading an item into the cache, which hides most of a miss on a table.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch reads nothing. Stable Rust has no safe one.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    let _ = item;
}
