# Loops that use the widest vector instructions that the processor has.

cdef extern from *:
    """
    #if defined(__GNUC__) && !defined(__clang__)
    #pragma GCC optimize ("no-loop-unroll-and-jam")  // it keeps sums of rows from being vectorised
    #endif
    #if defined(__x86_64__) && defined(__GLIBC__) && __has_attribute(target_clones)
    #define VECTORISED __attribute__((target_clones("avx512f", "avx2", "default"))) void
    #else
    #define VECTORISED void
    #endif
    """
    # A return type that has a function compiled for each instruction set, and chosen at run time.
    # It must be void. Cython gives any other return type to a variable too, which clang refuses.
    ctypedef void vectorised "VECTORISED"
