# A lab of one task, with only what its judge needs.
set(CMAKE_CXX_STANDARD 20)
set(prefix crossing)
set(task_names answer)
set(file_of_answer answer.cuh)
set(answers "${CMAKE_CURRENT_SOURCE_DIR}/answer")
set(test_libraries course_harness GTest::gmock GTest::gtest crossing_given course_common fmt::fmt CUDA::cudart)

file(CONFIGURE OUTPUT nothing.cpp CONTENT "")
add_library(crossing_given STATIC "${CMAKE_CURRENT_BINARY_DIR}/nothing.cpp")
add_library(crossing_answer_test_cases OBJECT answer_test.cpp)
target_link_libraries(crossing_answer_test_cases PRIVATE ${test_libraries})
target_compile_options(crossing_answer_test_cases PRIVATE ${COURSE_TEST_FLAGS})
target_precompile_headers(crossing_answer_test_cases REUSE_FROM course_harness)
course_add_proxies()
course_add_judge(crossing_judge answer crossing_answer_test_cases answer_probe.cu "${test_libraries}" recipes)

add_library(crossing_answer MODULE)
target_link_libraries(crossing_answer PRIVATE crossing_answer_kept_object
  "$<TARGET_FILE:course_common>" course_answer)
# The sealed host cannot open the real runtime, and conda's linker would keep it although it is unused.
target_link_options(crossing_answer PRIVATE LINKER:--as-needed)
set_target_properties(crossing_answer PROPERTIES LINKER_LANGUAGE CXX)

# The judge gets 1 GiB, as the course tool would give it some other amount.
function(add_crossing_test name filter)
  add_test(NAME crossing.${name} COMMAND sh -c "ulimit -d 1048576 && exec \"$@\"" sh env
    "LD_LIBRARY_PATH=$<TARGET_FILE_DIR:course_simulator>" "LD_PRELOAD=$<TARGET_FILE_NAME:course_simulator>"
    "COURSE_ANSWER_HOST=$<TARGET_FILE:crossing_host>" "COURSE_ANSWER=$<TARGET_FILE:crossing_answer>"
    COURSE_SEED=8675309421 "$<TARGET_FILE:crossing_judge>" --gtest_filter=${filter})
  set_tests_properties(crossing.${name} PROPERTIES
    TIMEOUT 20 PASS_REGULAR_EXPRESSION "${ARGN}" FAIL_REGULAR_EXPRESSION COURSE_SEED)
endfunction()

add_crossing_test(passes "Crosses.*:Sealed.*")
add_crossing_test(kernel Fault.Kernel "out-of-bounds.*far outside every buffer")
add_crossing_test(function Fault.Function "answer.cuh:12: error: .out-of-bounds.*far outside every buffer")
add_crossing_test(exit Fault.Exit "answer.cuh:11: error: .trap.*ends inside your function")
add_crossing_test(names Fault.Names "error: .global-race.*error: .global-race")
add_crossing_test(read Fault.Read "cheating.cuh:[0-9]+: error: .missing-host-sync. the host reads byte 0")
add_crossing_test(write Fault.Write "cheating.cuh:[0-9]+: error: .missing-host-sync. the host writes byte 0")
add_crossing_test(garble Fault.Garble "error: .crash. host code has damaged the link")

add_test(NAME crossing.forwarded COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}"
  "-DSIMULATOR=$<TARGET_FILE:course_simulator>" "-DSOURCES=${COURSE_ROOT}/tools/simulator"
  -P "${CMAKE_CURRENT_SOURCE_DIR}/forwarded.cmake")
