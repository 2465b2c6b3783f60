# One test for each LAB/NAME.json here. docs/instructors/autograder.md describes those files.
add_executable(check_answer check_answer.cpp)
target_include_directories(check_answer PRIVATE ..)
target_link_libraries(check_answer PRIVATE nlohmann_json::nlohmann_json fmt::fmt)
target_compile_options(check_answer PRIVATE -O0)

file(GLOB cases CONFIGURE_DEPENDS */*.json)
foreach(case IN LISTS cases)
  cmake_path(GET case STEM name)
  cmake_path(GET case PARENT_PATH folder)
  cmake_path(GET folder FILENAME lab)
  course_add_test(NAME answers.${lab}.${name}
    COMMAND check_answer "$<TARGET_FILE:course>" "${COURSE_ROOT}/solutions/${lab}" "${case}")
endforeach()
