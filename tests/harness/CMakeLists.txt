# What every task's test links: the helpers included as "harness/NAME.hpp", and main().
# They are part of a student's first wait, so they are not optimised.
set(CMAKE_CXX_STANDARD 20)
add_compile_options(${COURSE_TEST_FLAGS} -g1)  # A precompiled header passes its flags on to its users.

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(course_harness STATIC ${sources})
set_target_properties(course_harness PROPERTIES UNITY_BUILD ON)
target_include_directories(course_harness
  PUBLIC "${COURSE_ROOT}/tests" "${COURSE_ROOT}/tools/simulator/include")
target_link_libraries(course_harness PUBLIC course_common GTest::gtest fmt::fmt ${CMAKE_DL_LIBS})
# Reading it is most of the time of compiling a test, so most tests share it.
target_precompile_headers(course_harness PRIVATE test.hpp)

add_library(course_harness_main STATIC main.cpp)
target_link_libraries(course_harness_main PUBLIC course_harness)
target_precompile_headers(course_harness_main REUSE_FROM course_harness)
