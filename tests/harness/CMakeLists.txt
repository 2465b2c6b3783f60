# What every task's test links: main(), and the helpers included as "harness/NAME.hpp".
# It is part of a student's first wait, so it is not optimised, and is compiled in two pieces.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(course_harness STATIC ${sources})
set_target_properties(course_harness PROPERTIES CXX_STANDARD 20 UNITY_BUILD ON)
# A test that has a main() of its own can still link the helpers.
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(course_harness PRIVATE -O0 -g1)
target_include_directories(course_harness
  PUBLIC "${COURSE_ROOT}/tests" "${COURSE_ROOT}/tools/simulator/include")
target_link_libraries(course_harness PUBLIC course_common GTest::gtest fmt::fmt ${CMAKE_DL_LIBS})

# Reading it is most of the time of compiling a test, so the labs' tests share it.
target_precompile_headers(course_harness PRIVATE test.hpp)
