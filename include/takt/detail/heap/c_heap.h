/* The build includes this before each source that links takt::takt, in C or C++, wherever the C library is
 * linked statically. There the linker's --wrap would also catch that library's own calls. */
#ifndef __ASSEMBLER__
#pragma redefine_extname malloc __wrap_malloc
#pragma redefine_extname calloc __wrap_calloc
#pragma redefine_extname realloc __wrap_realloc
#pragma redefine_extname free __wrap_free
#ifndef _WIN32
#pragma redefine_extname aligned_alloc __wrap_aligned_alloc
#pragma redefine_extname posix_memalign __wrap_posix_memalign
#endif
#endif
