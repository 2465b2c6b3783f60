# What carries calls between a task's tests and an answer in another process; see docs/internals/judge.md.
# It is part of a student's first wait, so it is not optimised.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_UNITY_BUILD ON)
add_compile_options(-O0 -g1)

# Both sides link this.
file(GLOB sources CONFIGURE_DEPENDS link/*.cpp)
add_library(course_proxies STATIC ${sources})
target_include_directories(course_proxies PUBLIC include "${COURSE_ROOT}/tools/simulator/include")
target_link_libraries(course_proxies PUBLIC course_common fmt::fmt ${CMAKE_DL_LIBS})

add_library(course_answer_main OBJECT host/main.cpp)
target_link_libraries(course_answer_main PRIVATE course_proxies)

file(GLOB sources CONFIGURE_DEPENDS judge/*.cpp)
add_library(course_judge OBJECT ${sources})
target_include_directories(course_judge PRIVATE .)
target_link_libraries(course_judge PRIVATE course_harness course_proxies)
target_precompile_headers(course_judge REUSE_FROM course_harness)
set(wrapped malloc free _Znwm _Znam _ZdlPv _ZdaPv _ZdlPvm _ZdaPvm)  # For judge/blocks.cpp.
list(TRANSFORM wrapped PREPEND -Wl,--wrap=)
set(COURSE_JUDGE_LINK_OPTIONS ${wrapped} PARENT_SCOPE)
