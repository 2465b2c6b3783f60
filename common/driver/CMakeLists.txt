# What the labs' programs and benchmarks share. Unlike common, it uses CLI11 and fmt, and is not
# installed. The tasks' tests do not link it, so a student's first check does not wait for it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(course_support STATIC ${sources})
target_include_directories(course_support PUBLIC ..)
target_link_libraries(course_support PUBLIC course_common fmt::fmt PRIVATE CLI11::CLI11)
# This halves CLI11's time to compile.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS "-O0;-g1")

add_library(course_device_limits STATIC EXCLUDE_FROM_ALL device_limits.cu)
target_include_directories(course_device_limits PUBLIC ..)
target_link_libraries(course_device_limits PUBLIC course_common)
