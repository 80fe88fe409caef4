cdef int spelled(unsigned char* at, unsigned long long* key) noexcept
