# Instruments the simulator, and every test that links its core. Programs that only run on it are
# left alone, so turning this on in a build folder does not compile them again.

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
target_compile_options(simulator_options INTERFACE ${sanitizers} -g1 -D_GLIBCXX_ASSERTIONS)
target_link_options(simulator_options INTERFACE ${sanitizers})

# AddressSanitizer must come before the C library, to take over malloc. The loader puts an auxiliary
# library just ahead of the one that names it, so preloading the simulator alone is enough.
execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libasan.so
  OUTPUT_VARIABLE asan_runtime OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
target_link_options(course_simulator PRIVATE "LINKER:--auxiliary,${asan_runtime}")
