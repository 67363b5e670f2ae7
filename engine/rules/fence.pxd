"""AddressSanitizer sees only the ends of an allocation. Fences show it the parts inside one."""

cdef extern from *:
    """
    #ifdef __SANITIZE_ADDRESS__
    #include <sanitizer/asan_interface.h>
    #define FENCE_BYTES 64
    #define past_fence(end) (__asan_poison_memory_region(end, FENCE_BYTES), (char*)(end) + FENCE_BYTES)
    #define remove_fences(start, size) __asan_unpoison_memory_region(start, size)
    #else
    #define FENCE_BYTES 0
    #define past_fence(end) (end)
    #define remove_fences(start, size)
    #endif
    """
    const size_t FENCE_BYTES  # To be allocated for each fence. 0 in an ordinary build.
    void* past_fence(void* end) noexcept nogil  # Fence off a part's end; the next starts here.
    void remove_fences(void* start, size_t size) noexcept nogil
