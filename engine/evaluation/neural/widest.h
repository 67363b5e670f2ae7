/* A function marked WIDEST is compiled with and without AVX2, and the loader picks one.
 * Building with -DWIDEST= leaves out AVX2, to check that the two agree.
 */
#pragma once
#include <stdint.h> /* For __GLIBC__. */

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(WIDEST)
#define WIDEST __attribute__((target_clones("avx2", "default")))
#elif !defined(WIDEST)
#define WIDEST
#endif
