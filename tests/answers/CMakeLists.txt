# One test for each LAB/TASK.json here. docs/instructors/autograder.md describes those files.
# A test leaves out its slow cases, unless COURSE_SLOW_CASES is set when it runs.
add_executable(check_answer check_answer.cpp)
target_include_directories(check_answer PRIVATE ..)
target_link_libraries(check_answer PRIVATE nlohmann_json::nlohmann_json fmt::fmt)
target_compile_options(check_answer PRIVATE -O0)

file(GLOB case_files CONFIGURE_DEPENDS */*.json)
foreach(cases IN LISTS case_files)
  cmake_path(GET cases STEM task)
  cmake_path(GET cases PARENT_PATH folder)
  cmake_path(GET folder FILENAME lab)
  course_add_test(NAME answers.${lab}.${task}
    COMMAND check_answer "$<TARGET_FILE:course>" "${COURSE_ROOT}" "${cases}")
endforeach()
