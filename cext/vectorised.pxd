# Loops that use the widest vector instructions that the processor has.

cdef extern from *:
    """
    #if defined(__GNUC__) && !defined(__clang__)
    #pragma GCC optimize ("no-loop-unroll-and-jam")  // it keeps sums of rows from being vectorised
    #endif
    // With clang 14, a call that comes before the definition of such a function does nothing.
    #if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
    #define VECTORISED __attribute__((target_clones("avx512f", "avx2", "default"))) void
    #else
    #define VECTORISED void
    #endif
    """
    # A return type that has a function compiled for each instruction set, and chosen at run time.
    # It must be void, since Cython gives any other return type to a variable too.
    ctypedef void vectorised "VECTORISED"
