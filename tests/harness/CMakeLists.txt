# What every task's test links: the helpers included as "harness/NAME.hpp", and main().
# They are part of a student's first wait, so they are not optimised.
set(CMAKE_CXX_STANDARD 20)
add_compile_options(-O0 -g1)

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

# What carries calls between a judge and an answer's process. Both of them link it.
file(GLOB sources CONFIGURE_DEPENDS proxies/*.cpp)
list(FILTER sources EXCLUDE REGEX "/answer_main\\.cpp$")
add_library(course_proxies STATIC ${sources})
target_include_directories(course_proxies
  PUBLIC "${COURSE_ROOT}/tests" "${COURSE_ROOT}/tools/simulator/include")
target_link_libraries(course_proxies PUBLIC course_common fmt::fmt ${CMAKE_DL_LIBS})

add_library(course_answer_main OBJECT proxies/answer_main.cpp)
target_link_libraries(course_answer_main PRIVATE course_proxies)

# What only a judge links.
file(GLOB sources CONFIGURE_DEPENDS judge/*.cpp)
add_library(course_judge OBJECT ${sources})
target_link_libraries(course_judge PRIVATE course_harness)
target_compile_definitions(course_judge PRIVATE COURSE_READELF="${CMAKE_READELF}")
target_precompile_headers(course_judge REUSE_FROM course_harness)
set_target_properties(course_proxies course_judge PROPERTIES UNITY_BUILD ON)
set(wrapped malloc free _Znwm _Znam _ZdlPv _ZdaPv _ZdlPvm _ZdaPvm)  # For judge/blocks.cpp.
list(TRANSFORM wrapped PREPEND -Wl,--wrap=)
set(COURSE_JUDGE_LINK_OPTIONS ${wrapped} PARENT_SCOPE)
