# Whole programs on the simulator: mistakes that it must name, and right ones that it must leave be.

add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:${COURSE_LEAN_FLAGS}>")

add_library(simulator_cases STATIC support/buffers.cpp support/main.cpp)
target_include_directories(simulator_cases PUBLIC .)
target_link_libraries(simulator_cases PUBLIC course_common course_hooks Threads::Threads ${CMAKE_DL_LIBS})

course_add_test_program(simulator_programs_test SOURCES runner/*.cpp LIBRARIES course_tool)
target_compile_definitions(simulator_programs_test PRIVATE
  SOURCES="${CMAKE_CURRENT_SOURCE_DIR}" PROGRAMS="${CMAKE_CURRENT_BINARY_DIR}"
  COURSE_ROOT="${COURSE_ROOT}" CARDS="${COURSE_ROOT}/tools/simulator/cards"
  SIMULATOR="$<TARGET_FILE:course_simulator>" TOOLKIT_MAJOR=${CUDAToolkit_VERSION_MAJOR}
  CAN_TRACE=$<TARGET_EXISTS:course_trace> IS_SANITIZED=$<BOOL:${COURSE_SANITIZE}>)

file(GLOB error_code_sources CONFIGURE_DEPENDS error_codes/*.cpp)
add_executable(simulator_error_codes ${error_code_sources} error_codes/kernels.cu)
target_link_libraries(simulator_error_codes PRIVATE CUDA::cudart)
add_executable(simulator_reports reports.cu)
add_executable(simulator_estimates estimates.cu)
add_dependencies(simulator_programs_test
  course_simulator course_estimates simulator_error_codes simulator_reports simulator_estimates)
if(TARGET course_trace)
  add_dependencies(simulator_programs_test course_trace)
endif()

foreach(target simulator_cases simulator_error_codes)
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endforeach()

foreach(folder mistakes right managed samples)
  course_add_test(NAME simulator.programs.${folder}
    COMMAND simulator_programs_test --gtest_filter=${folder}/*)
endforeach()
course_add_test(NAME simulator.programs.manual
  COMMAND simulator_programs_test --gtest_filter=FaultsPage*)
course_add_test(NAME simulator.traces COMMAND simulator_programs_test --gtest_filter=Trace.*)
course_add_test(NAME simulator.reports COMMAND simulator_programs_test --gtest_filter=Report.*)
course_add_test(NAME simulator.estimates COMMAND simulator_programs_test --gtest_filter=Estimates.*)
course_add_test(NAME simulator.error_codes
  COMMAND simulator_programs_test --gtest_filter=ErrorCodes.*)

# With no arguments a program runs its right forms. A GPU does that too once the simulator has
# passed them, except where the memory is managed.
function(add_program_of_cases folder name source)
  set(target simulator_${folder}_${name})
  add_executable(${target} "${source}")
  target_link_libraries(${target} PRIVATE simulator_cases)
  add_dependencies(simulator_programs_test ${target})
  course_arch_of(arch "${source}")
  set_target_properties(${target} PROPERTIES COURSE_ARCH ${arch})
  if(name STREQUAL host)  # As on Ubuntu, where this gives the C library's reads other names.
    target_compile_options(${target} PRIVATE -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3)
  else()  # As ./course compiles a student's host code, which is also much quicker.
    target_compile_options(${target} PRIVATE -Xcompiler=-O0 ${COURSE_HOOK_FLAGS})
  endif()
  # The unoptimised build, for rehearsals.
  set(ptx "${CMAKE_CURRENT_BINARY_DIR}/${target}.ptx")
  string(REPLACE sm_ compute_ virtual_arch ${arch})
  add_custom_command(OUTPUT "${ptx}"
    COMMAND "${CMAKE_CUDA_COMPILER}" -ccbin "${CMAKE_CUDA_HOST_COMPILER}" -std=c++17 -w -G -ptx ${COURSE_LEAN_FLAGS}
      -arch=${virtual_arch} -Dalways_inline=unused "-I${CMAKE_CURRENT_SOURCE_DIR}" "-I${COURSE_ROOT}/common/include"
      -MD -MF "${ptx}.d" "${source}" -o "${ptx}"
    DEPENDS "${source}" DEPFILE "${ptx}.d" VERBATIM)
  target_sources(${target} PRIVATE "${ptx}")
  course_gpu_lacks(is_too_old ${arch})
  if(COURSE_GPU_ARCHITECTURE AND NOT is_too_old AND NOT folder STREQUAL managed)
    set(on_simulator simulator.programs.${folder})
    add_test(NAME ${on_simulator}.${name}.gpu COMMAND ${target})
    set_tests_properties(${on_simulator} PROPERTIES FIXTURES_SETUP ${on_simulator})
    set_tests_properties(${on_simulator}.${name}.gpu PROPERTIES
      FIXTURES_REQUIRED ${on_simulator} RESOURCE_LOCK gpu LABELS gpu TIMEOUT 120)
  endif()
endfunction()

# These mistakes are made on purpose.
set_source_files_properties(mistakes/erased.cu right/lookalikes.cu PROPERTIES COMPILE_OPTIONS -w)

foreach(folder mistakes right managed manual)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cu)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_program_of_cases(${folder} ${name} "${source}")
  endforeach()
endforeach()

# Each sample is a whole program, mended by -DFIXED. One file that holds both forms of all of them
# spares thirty runs of nvcc.
set(all_samples "#include <stdio.h>\n#include <cuda/atomic>\n#include \"support/cases.hpp\"\n")
file(GLOB sources CONFIGURE_DEPENDS samples/*.cu)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  string(APPEND all_samples
    "namespace faulty_${name} {\n#include \"samples/${name}.cu\"\n}\n#define FIXED\n"
    "namespace fixed_${name} {\n#include \"samples/${name}.cu\"\n}\n#undef FIXED\n"
    "MISTAKE(${name}, \"\") { return (fixed ? fixed_${name}::main : faulty_${name}::main)() == 0; }\n")
endforeach()
file(CONFIGURE OUTPUT samples.cu CONTENT "${all_samples}")
add_program_of_cases(samples all "${CMAKE_CURRENT_BINARY_DIR}/samples.cu")
