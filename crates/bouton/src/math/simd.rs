//! Picks the processor's instructions at run time.

/// Runs `$body` compiled for the best instructions that `$level` has, with `$simd` as their token.
///
/// On x86-64 that is AVX2 or else the baseline. Each further level would compile every kernel once
/// more, and the kernels gain nothing from it, since their vectors are 256 bits wide.
macro_rules! vectorized {
    ($level:expr, $simd:pat => $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = match ($level.as_avx2(), $level.as_sse2()) {
            (Some(best), _) => fearless_simd::Simd::vectorize(best, #[inline(always)] || { let $simd = best; $body }),
            (None, Some($simd)) => $body,
            (None, None) => unreachable!("every x86-64 processor has SSE2"),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!($level, $simd => $body);
        result
    }};
}

pub(crate) use vectorized;
