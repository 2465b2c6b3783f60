# The counts of code from nvcc, against Nsight Compute's.
add_executable(simulator_counts_test patterns.cu patterns_test.cpp)
set_target_properties(simulator_counts_test PROPERTIES CXX_STANDARD 20)
target_link_libraries(simulator_counts_test PRIVATE course_harness)
target_compile_options(simulator_counts_test PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
target_compile_definitions(simulator_counts_test PRIVATE FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
course_add_test(NAME simulator.counts COMMAND simulator_counts_test DEVICE)
