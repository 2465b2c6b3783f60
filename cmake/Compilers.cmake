# Finds nvcc, and sets the flags that all code is compiled with: by CMake and by the course tool.

option(COURSE_WARNINGS_AS_ERRORS "Treat warnings as errors" $ENV{COURSE_WARNINGS_AS_ERRORS})

if(NOT CMAKE_CUDA_COMPILER)
  find_program(CMAKE_CUDA_COMPILER NAMES $ENV{CUDACXX} nvcc
    PATHS "$ENV{CUDA_HOME}/bin" /usr/local/cuda/bin)
endif()
if(NOT CMAKE_CUDA_COMPILER)
  message(FATAL_ERROR "nvcc was not found. Run ./course doctor to get it; see docs/students/setup.md.")
endif()
if(NOT CMAKE_CUDA_HOST_COMPILER)
  set(CMAKE_CUDA_HOST_COMPILER "${CMAKE_CXX_COMPILER}")
endif()
set(CMAKE_CUDA_ARCHITECTURES 75)  # For CMake's own compiler checks; the real list is below.
set(CMAKE_CUDA_RUNTIME_LIBRARY Shared)  # The simulator cannot stand in for the static one.
enable_language(CUDA)
set(CMAKE_CUDA_ARCHITECTURES OFF)
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12)
  message(FATAL_ERROR "The course needs CUDA 12 or newer, but ${CMAKE_CUDA_COMPILER} is "
    "${CMAKE_CUDA_COMPILER_VERSION}. Run ./course doctor to get one; see docs/students/setup.md.")
endif()

# The card in this machine, such as 90; empty if there is none that can run the course.
if(NOT DEFINED COURSE_GPU_ARCHITECTURE)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
    OUTPUT_VARIABLE capability ERROR_QUIET TIMEOUT 20)
  set(card "")
  if(capability MATCHES "^([0-9]+)\\.([0-9])" AND CMAKE_MATCH_0 VERSION_GREATER_EQUAL 7.5)
    set(card "${CMAKE_MATCH_1}${CMAKE_MATCH_2}")
  endif()
  set(COURSE_GPU_ARCHITECTURE "${card}" CACHE STRING "The GPU's compute capability, or empty")
endif()

# A card that is newer than nvcc gets its code from the PTX, through the driver.
execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --list-gpu-code OUTPUT_VARIABLE known_cards)
foreach(arch 75 80)
  set(native ${arch})
  if(known_cards MATCHES "sm_${COURSE_GPU_ARCHITECTURE}\n" AND COURSE_GPU_ARCHITECTURE GREATER arch)
    set(native ${COURSE_GPU_ARCHITECTURE})
  endif()
  set(COURSE_CODE_sm_${arch} "-gencode=arch=compute_${arch},code=[compute_${arch},sm_${native}]")
endforeach()
set(COURSE_CODE_sm_90a -gencode=arch=compute_90a,code=sm_90a)  # With no PTX: only for that card.
set(COURSE_CODE_native "${COURSE_CODE_sm_75}")
set(COURSE_CODE_tuned "${COURSE_CODE_sm_75}")  # The simulator runs the PTX, and a GPU its own code.
if(known_cards MATCHES "sm_${COURSE_GPU_ARCHITECTURE}\n")
  set(COURSE_CODE_native -gencode=arch=compute_${COURSE_GPU_ARCHITECTURE},code=sm_${COURSE_GPU_ARCHITECTURE})
  set(COURSE_CODE_tuned -gencode=arch=compute_75,code=compute_75 ${COURSE_CODE_native})
endif()

# A target's property COURSE_ARCH chooses among those five. It is sm_75 unless the target sets it.
define_property(TARGET PROPERTY COURSE_ARCH INHERITED BRIEF_DOCS "What it is compiled for" FULL_DOCS -)
set_property(GLOBAL PROPERTY COURSE_ARCH sm_75)
set(code_of_target "")
foreach(arch sm_75 sm_80 sm_90a native tuned)
  string(APPEND code_of_target "$<$<STREQUAL:$<TARGET_PROPERTY:COURSE_ARCH>,${arch}>:${COURSE_CODE_${arch}}>")
endforeach()

# Sets `result` to the architecture of a program that belongs to no lab. Its file's name says which.
function(course_arch_of result source)
  set(${result} sm_75 PARENT_SCOPE)
  if(source MATCHES "_sm80\\.cu$")
    set(${result} sm_80 PARENT_SCOPE)
  endif()
endfunction()

# The simulator reads the uncompressed PTX, and the GPU runs code made from that PTX.
# Line information and whole call stacks let a fault name its device or host line. With DWARF 5,
# some versions of addr2line name the wrong file for a template or an inline function.
set(COURSE_CUDA_FLAGS -g -lineinfo "${COURSE_CODE_sm_75}" -Xfatbin=-compress=false
  -Xcompiler=-fno-optimize-sibling-calls -Xcompiler=-gdwarf-4)

# What a student may write is the same under `check` and under `sim`. Without the last, each file
# would get its own copy of an extern __device__ variable, with only a warning. Both also allow
# --extended-lambda, which is slow, and so is added only where it may be needed.
set(COURSE_LANGUAGE_FLAGS --expt-relaxed-constexpr --diag-error=20044)

# These leave out the course's exceptions and the special functions of <cmath>, as the course tool
# does in its first try. That halves nvcc's time on a short file. CUDA 12.0's <cuda/barrier> relies on
# those functions' header to include <new>.
set(COURSE_LEAN_FLAGS -DCOURSE_LEAN_HEADERS -D_GLIBCXX_BITS_SPECFUN_H --pre-include=new)

# With these, the simulator sees the loads and stores of host code; see tools/simulator/hooks.
set(COURSE_HOOK_FLAGS -Xcompiler=-fsanitize=thread,-U__SANITIZE_THREAD__,-Wno-tsan)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# ld lists dependencies with their spaces unescaped: under such a path, every build would relink.
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)

set(cxx_flags -Wall -Wextra -Wpedantic -Wshadow)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  # It fires on any function that returns a reference and is given a temporary.
  list(APPEND cxx_flags -Wno-dangling-reference)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # g++ then collects no garbage below 768 MB, which saves a tenth of a unity build's time.
  list(APPEND cxx_flags --param=ggc-min-heapsize=393216)
endif()
# A later -Xcompiler=-O0 overrides this -O1, as it would not the -O1 of nvcc itself.
set(cuda_flags ${COURSE_CUDA_FLAGS} -Xcompiler=-O1,-Wall)
list(TRANSFORM cuda_flags REPLACE "^-gencode.*" "${code_of_target}")
if(NOT CMAKE_BUILD_TYPE)
  list(APPEND cxx_flags -O2)  # Optimised, with assertions left on.
endif()
if(COURSE_WARNINGS_AS_ERRORS)
  list(APPEND cxx_flags -Werror)
  list(APPEND cuda_flags -Xcompiler=-Wextra,-Werror --Werror=all-warnings)
endif()
# The course links hundreds of small programs, and gold needs a third of the time for each.
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=gold COURSE_HAS_GOLD)
if(COURSE_HAS_GOLD)
  add_link_options($<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-fuse-ld=gold>)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${cxx_flags}>"
  "$<$<COMPILE_LANGUAGE:CUDA>:${cuda_flags}>")
