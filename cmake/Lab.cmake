# All that a lab's CMakeLists.txt needs, whether the lab is configured alone or with the course.
# docs/internals/design.md lists the file names that course_add_lab() looks for.
include_guard(GLOBAL)

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH COURSE_ROOT)
foreach(module Compilers Dependencies Testing Json Recipe Judge Tuned)
  include("${CMAKE_CURRENT_LIST_DIR}/${module}.cmake")
endforeach()
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${COURSE_ROOT}" whole_course)

# Ninja starts its jobs in this order. With the long ones first, no core is idle in a first check.
set(parts tests/harness tools/simulator tools/proxies common common/driver common/formats common/formats/frames
  common/formats/pictures)
if(whole_course)
  list(PREPEND parts tools/course)
endif()
foreach(part IN LISTS parts)
  add_subdirectory("${COURSE_ROOT}/${part}" "${CMAKE_BINARY_DIR}/${part}")
endforeach()

add_custom_target(benchmarks)  # Every lab's; they are not built by default.

# The course's own build must not depend on what a student has typed into labs/.
option(COURSE_SOLUTION "Build the solutions in place of the files in labs/" ${whole_course})

# The functions below share these variables of course_add_lab(): lab (02-julia), prefix (julia),
# answers and tests (folders), if_unsolved, task_sources, libraries (what every executable links), and
# its arguments.

# Reads lab.json into `task_names`, and `file_of_<task>`, `needs_of_<task>` and `arch_of_<file>` for
# each. `too_new_for_gpu` lists the tasks that this machine's GPU cannot run.
macro(course_read_manifest)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS lab.json)
  file(READ lab.json manifest)
  course_json_indices(task_indices "${manifest}" tasks)
  if(task_indices STREQUAL "")
    message(FATAL_ERROR "${CMAKE_CURRENT_SOURCE_DIR}/lab.json is not JSON, or lists no tasks.")
  endif()
  foreach(index IN LISTS task_indices)
    string(JSON task GET "${manifest}" tasks ${index} name)
    list(APPEND task_names ${task})
    string(JSON file_of_${task} GET "${manifest}" tasks ${index} file)
    string(JSON arch ERROR_VARIABLE has_no_arch GET "${manifest}" tasks ${index} arch)
    if(has_no_arch)
      set(arch sm_75)
    elseif(NOT arch MATCHES "^sm_(75|80)$")
      message(FATAL_ERROR "${CMAKE_CURRENT_SOURCE_DIR}/lab.json, task ${task}: \"arch\" must be sm_75 or sm_80.")
    endif()
    set(arch_of_${file_of_${task}} ${arch})
    course_gpu_lacks(is_too_old ${arch})
    if(is_too_old)
      list(APPEND too_new_for_gpu ${task})
    endif()
    course_json_indices(need_indices "${manifest}" tasks ${index} needs)
    foreach(need_index IN LISTS need_indices)
      string(JSON need GET "${manifest}" tasks ${index} needs ${need_index})
      list(APPEND needs_of_${task} ${need})
    endforeach()
  endforeach()
endmacro()

# Takes the targets that this machine lacks out of the list `variable`. For each of the others, such
# as CUDA::cufft, adds COURSE_HAS_CUFFT to `found_definitions`.
function(course_keep_found variable)
  set(found "")
  foreach(library IN LISTS ${variable})
    if(TARGET ${library})
      list(APPEND found ${library})
      string(REGEX REPLACE ".*::" "" name ${library})
      string(TOUPPER COURSE_HAS_${name} definition)
      list(APPEND found_definitions ${definition})
    endif()
  endforeach()
  set(${variable} ${found} PARENT_SCOPE)
  set(found_definitions ${found_definitions} PARENT_SCOPE)
endfunction()

# Sets `result` to the .cu files of the tasks named; a .cuh task is compiled where it is included.
function(course_task_sources result)
  set(sources "")
  foreach(task IN LISTS ARGN)
    list(APPEND sources "${answers}/${file_of_${task}}")
  endforeach()
  list(FILTER sources INCLUDE REGEX "\\.cu$")
  set(${result} "${sources}" PARENT_SCOPE)
endfunction()

# Adds the library of given code and the lab's program and benchmark.
function(course_add_programs)
  file(GLOB given CONFIGURE_DEPENDS app/*.cpp app/*.cu)
  file(GLOB bench CONFIGURE_DEPENDS app/bench*.cpp app/bench*.cu)
  file(GLOB kernels CONFIGURE_DEPENDS app/*_kernel.cu)
  set(main main.cpp ${lab_PROGRAM_SOURCES})
  list(TRANSFORM main PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/app/")
  list(REMOVE_ITEM given ${main} ${bench} ${kernels})
  if(NOT given)
    set(given "${CMAKE_CURRENT_BINARY_DIR}/nothing.cpp")  # A library must have a source.
    file(CONFIGURE OUTPUT "${given}" CONTENT "")
  endif()
  # A student's first check waits for this library, and most of that time goes on standard headers.
  add_library(${prefix}_given STATIC ${given})
  set_target_properties(${prefix}_given PROPERTIES UNITY_BUILD ON POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${prefix}_given PUBLIC
    "${CMAKE_CURRENT_SOURCE_DIR}" "${COURSE_ROOT}/common")
  target_link_libraries(${prefix}_given PUBLIC course_common fmt::fmt ${lab_PROGRAM_LIBRARIES})
  target_compile_definitions(${prefix}_given PUBLIC ${found_definitions})
  set(linked course_driver ${libraries} ${lab_PROGRAM_LIBRARIES})

  course_add_tuned()
  if(COURSE_GPU_ARCHITECTURE)  # Without a GPU, the program would never call them.
    set(tuned_in_program ${tuned})
  endif()

  add_library(${prefix}_main OBJECT ${main})
  target_link_libraries(${prefix}_main PRIVATE ${prefix}_given ${tuned_in_program})
  # It is part of a student's first wait.
  target_compile_options(${prefix}_main PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-O0;-g1>")
  course_add_answer_executable(${prefix} RECIPE program_recipe ${if_unsolved} ANSWERS ${task_sources}
    SOURCES ${kernels} LIBRARIES ${prefix}_main ${tuned_in_program} course_program_main ${formats} ${linked})

  file(GLOB baselines CONFIGURE_DEPENDS "${COURSE_ROOT}/solutions/${lab}/bench*.cu")
  file(GLOB peers CONFIGURE_DEPENDS app/bench_peers.cu)
  list(FILTER bench EXCLUDE REGEX "/bench_peers\\.cu$")
  add_library(${prefix}_bench_main OBJECT EXCLUDE_FROM_ALL ${bench} ${baselines})
  if(baselines)
    target_compile_definitions(${prefix}_bench_main PRIVATE COURSE_HAS_BASELINES)
  endif()
  target_link_libraries(${prefix}_bench_main PRIVATE ${prefix}_given ${tuned} ${lab_BENCH_LIBRARIES})
  list(PREPEND linked ${tuned})
  if(peers)
    set(name ${prefix}_bench_peers)
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${peers})
    # CUB chooses its tiles for the GPU that it is compiled for.
    set_target_properties(${name} PROPERTIES COURSE_ARCH native)
    target_link_libraries(${name} PRIVATE ${prefix}_given ${tuned} ${lab_BENCH_LIBRARIES})
    list(PREPEND linked ${name})
  endif()
  course_add_answer_executable(${prefix}_bench RECIPE bench_recipe EXCLUDE_FROM_ALL
    ANSWERS ${task_sources} SOURCES ${kernels}
    LIBRARIES ${prefix}_bench_main course_benchmark_main ${linked} ${lab_BENCH_LIBRARIES})
  add_dependencies(benchmarks ${prefix}_bench)
  set(program_recipes "\"program\": ${program_recipe},\n  \"bench\": ${bench_recipe}" PARENT_SCOPE)
endfunction()

# Adds two executables for each task: its judge, and one that holds both the tests and the answer. That
# one is for a GPU, for `profile` and for CTest, none of which award points.
function(course_add_task_tests)
  set(CMAKE_CXX_STANDARD 20)  # For .cpp files only: every .cu stays C++17.
  file(GLOB support CONFIGURE_DEPENDS "${tests}/*.cpp" "${tests}/*.cu")
  list(FILTER support EXCLUDE REGEX "_(test\\.cpp|probe\\.cu)$")
  set(test_libraries course_harness GTest::gmock GTest::gtest ${libraries})
  if(support)
    add_library(${prefix}_test_support STATIC ${support})
    target_link_libraries(${prefix}_test_support PUBLIC ${test_libraries})
    target_compile_options(${prefix}_test_support PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${COURSE_TEST_FLAGS}>")
    target_precompile_headers(${prefix}_test_support REUSE_FROM course_harness)
    list(PREPEND test_libraries ${prefix}_test_support)
  endif()

  course_add_proxies()
  file(GLOB adapters CONFIGURE_DEPENDS "${tests}/tuned/*.cpp")
  set(recipes "")
  foreach(task IN LISTS task_names)
    cmake_path(GET file_of_${task} STEM stem)
    set(name ${prefix}_${stem}_test)
    add_library(${name}_cases OBJECT "${tests}/${stem}_test.cpp")
    target_link_libraries(${name}_cases PRIVATE ${test_libraries})
    target_compile_options(${name}_cases PRIVATE ${COURSE_TEST_FLAGS})
    target_precompile_headers(${name}_cases REUSE_FROM course_harness)
    course_task_sources(sources ${task} ${needs_of_${task}})
    file(GLOB probe CONFIGURE_DEPENDS "${tests}/${stem}_probe.cu" app/${stem}_kernel.cu)
    course_add_answer_executable(${name} RECIPE recipe ${if_unsolved}
      ANSWERS ${sources} SOURCES ${probe} LIBRARIES ${name}_cases course_harness_main ${test_libraries})
    if(NOT if_unsolved)
      course_add_test(NAME ${lab}.${task} COMMAND ${name} DEVICE ARCH ${arch_of_${file_of_${task}}})
    endif()
    course_add_tuned_test(${task})
    course_add_judge(${prefix}_${stem}_judge ${task} ${name}_cases "${probe}" "${test_libraries}" apart)
    list(APPEND recipes "\"${task}\": {\"joined\": ${recipe}, ${apart}}")
  endforeach()
  list(JOIN recipes ",\n    " task_recipes)
  set(task_recipes "${task_recipes}" PARENT_SCOPE)

  # Hidden tests are compiled by the course tool, as these are by CMake.
  course_json_array(test_flags -std=c++20 ${COURSE_TEST_FLAGS} "-I${tests}"
    "-I$<JOIN:$<TARGET_PROPERTY:${name}_cases,INCLUDE_DIRECTORIES>,@next@-I>"
    "-D$<JOIN:COURSE_HIDDEN_TEST$<SEMICOLON>$<TARGET_PROPERTY:${name}_cases,COMPILE_DEFINITIONS>,@next@-D>")
  string(REPLACE "@next@" "\"$<COMMA> \"" test_flags "${test_flags}")
  set(test_flags "${test_flags}" PARENT_SCOPE)
endfunction()

# Adds the tests of the lab's program and given code. They run it, or call the solutions directly.
function(course_add_program_tests)
  file(GLOB sources CONFIGURE_DEPENDS "${tests}/program*_test.cpp")
  if(NOT COURSE_SOLUTION OR if_unsolved OR NOT sources)
    return()
  endif()
  set(name ${prefix}_program_test)
  file(GLOB kernels CONFIGURE_DEPENDS app/*_kernel.cu)
  course_answer_objects(objects ${task_sources} ${kernels})
  course_add_test_program(${name} SOURCES ${sources} LIBRARIES ${objects}
    $<TARGET_NAME_IF_EXISTS:${prefix}_test_support> ${prefix}_given course_driver ${formats} PNG::PNG
    DEFINITIONS COURSE_PROGRAM="$<TARGET_FILE:${prefix}>")
  add_dependencies(${name} ${prefix})
  course_add_test(NAME ${lab}.program COMMAND ${name} DEVICE)
  if(too_new_for_gpu)
    list(JOIN too_new_for_gpu , names)
    set_tests_properties(${lab}.program.gpu PROPERTIES ENVIRONMENT COURSE_NEEDS_NEWER_GPU=${names})
  endif()
endfunction()

# course_add_lab([LEAN] [READS_FILES] [READS_PHOTOGRAPHS] [WRITES pictures frames] [PROGRAM_SOURCES files...]
#                [PROGRAM_LIBRARIES targets...] [BENCH_LIBRARIES targets...])
# Adds the lab in the current folder, and writes its recipes for the course tool. The libraries are
# optional ones, for the given code or for the benchmark alone. The READS and WRITES options link parts of
# common/formats. PROGRAM_SOURCES are files of app/ that only the program needs. LEAN says that the
# solutions compile with COURSE_LEAN_FLAGS, because they name no exception of the course.
function(course_add_lab)
  cmake_parse_arguments(PARSE_ARGV 0 lab "LEAN;READS_FILES;READS_PHOTOGRAPHS" "" "WRITES;PROGRAM_SOURCES;PROGRAM_LIBRARIES;BENCH_LIBRARIES")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME lab)
  set(prefix ${PROJECT_NAME})
  set(tests "${COURSE_ROOT}/tests/labs/${lab}")
  set(answers "${CMAKE_CURRENT_SOURCE_DIR}")
  if(COURSE_SOLUTION AND EXISTS "${COURSE_ROOT}/solutions/${lab}")
    set(answers "${COURSE_ROOT}/solutions/${lab}")
  elseif(COURSE_SOLUTION)
    # A students' copy: what needs the solutions is left out, and the rest is built when it is used.
    set(if_unsolved EXCLUDE_FROM_ALL)
    set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  set(libraries ${prefix}_given course_common fmt::fmt CUDA::cudart)
  if(lab_READS_FILES)
    set(formats ${COURSE_FORMATS_LIBRARIES})
  endif()
  if(lab_READS_PHOTOGRAPHS)
    list(PREPEND formats course_photographs)
  endif()
  foreach(kind IN LISTS lab_WRITES)
    if(NOT COURSE_WRITES_${kind})
      message(FATAL_ERROR "${lab}: WRITES takes pictures or frames, not ${kind}.")
    endif()
    list(PREPEND formats ${COURSE_WRITES_${kind}})
  endforeach()
  course_keep_found(lab_PROGRAM_LIBRARIES)
  course_keep_found(lab_BENCH_LIBRARIES)

  course_read_manifest()
  course_task_sources(task_sources ${task_names})
  course_add_programs()
  course_add_task_tests()
  course_add_program_tests()

  set(solved "")
  if(NOT answers STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    get_property(solved DIRECTORY PROPERTY answer_objects)
    list(JOIN solved ",\n    " solved)
  endif()
  course_json_array(includes "${CMAKE_CURRENT_SOURCE_DIR}" "${COURSE_ROOT}/common/include")
  file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/recipes/${lab}.json" CONTENT "{
  \"includes\": ${includes},
  \"test_flags\": ${test_flags},
  ${program_recipes},
  \"host\": \"$<TARGET_FILE:${prefix}_host>\",
  \"solved\": [${solved}],
  \"tasks\": {
    ${task_recipes}
  }
}
")
endfunction()
