# Gives the simulator every function of the real runtime, under the same symbol version.
# missing.cpp defines each one weakly, so that a call which runtime/ does not implement stops with
# its name and line, and not with an error from the loader.

set(runtime_soname "libcudart.so.${CUDAToolkit_VERSION_MAJOR}")
file(CONFIGURE OUTPUT exports.map CONTENT
  "${runtime_soname} { global: cuda*; __cuda*; course_sim_*; local: *; };
  GLIBC_2.2.5 { global: read; write; pread*; pwrite*; writev; fread; fwrite;
    malloc; calloc; realloc; posix_memalign; free; clock; gettimeofday; };
  GLIBC_2.4 { global: __read_chk; __pread_chk; __pread64_chk; };
  GLIBC_2.7 { global: __fread_chk; };
  GLIBC_2.16 { global: aligned_alloc; };
  GLIBC_2.17 { global: clock_gettime; };\n")  # The C library's are for runtime/host_io.cpp and host/.

execute_process(COMMAND "${CMAKE_NM}" --dynamic --defined-only "${CUDA_cudart_LIBRARY}"
  OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " T _*cuda[A-Za-z0-9_]+" functions "${symbols}")
list(REMOVE_DUPLICATES functions)
list(TRANSFORM functions REPLACE " T (.+)" "FORWARD(\\1)" OUTPUT_VARIABLE forwarded)
set(definitions "")
set(variants "")
foreach(function IN LISTS functions)
  string(REGEX MATCH " T ((.+)_pt(ds|sz))$" _ "${function}")
  if(CMAKE_MATCH_1 AND " T ${CMAKE_MATCH_2}" IN_LIST functions)
    string(APPEND variants "PER_THREAD(${CMAKE_MATCH_1}, ${CMAKE_MATCH_2})\n")
  else()
    string(REPLACE " T " "MISSING(" function "${function}")
    string(APPEND definitions "${function})\n")
  endif()
endforeach()
# With --default-stream per-thread, a program calls variants such as cudaMemcpy_ptds. Each hands the
# words that may hold its arguments to the usual function.
file(CONFIGURE OUTPUT missing.cpp @ONLY CONTENT "using Word = unsigned long;
struct Stack { Word words[8]; };
namespace sim { [[noreturn]] void missing_function(const char* name); void use_per_thread_stream(bool); }
#define WORDS Word a, Word b, Word c, Word d, Word e, Word f, Stack stack
#define MISSING(name) extern \"C\" [[gnu::weak]] Word name(Word, Word, Word, Word, Word, Word, Stack) { \\
  sim::missing_function(#name); }
#define PER_THREAD(name, usual) extern \"C\" [[gnu::weak]] Word name(WORDS) { \\
  sim::use_per_thread_stream(true); \\
  const Word status = usual(a, b, c, d, e, f, stack); \\
  sim::use_per_thread_stream(false); \\
  return status; }
${definitions}${variants}")

# An answer's process has every function too. Each sends on the words that may hold its arguments.
list(JOIN forwarded "\n" forwarded)
file(CONFIGURE OUTPUT forwarded.cpp @ONLY CONTENT "using Word = unsigned long;
struct Stack { Word words[8]; };
namespace sim::answer { Word forward(const char* name, const Word* registers, const Word* stack); }
#define FORWARD(name) extern \"C\" [[gnu::weak, gnu::visibility(\"default\")]] \\
  Word name(Word a, Word b, Word c, Word d, Word e, Word f, Stack stack) { \\
    const Word registers[] = {a, b, c, d, e, f}; \\
    return sim::answer::forward(#name, registers, stack.words); }
${forwarded}\n")
