add_library(sample_class STATIC sample_class.cpp)
target_include_directories(sample_class PUBLIC .)
target_link_libraries(sample_class PUBLIC course_tool)
target_compile_definitions(sample_class PUBLIC
  COURSE_TOOL="$<TARGET_FILE:course>" COURSE_ROOT="${COURSE_ROOT}")
add_dependencies(sample_class course)
