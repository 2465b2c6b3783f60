# The counts of code from nvcc, against Nsight Compute's.
course_add_test_program(simulator_counts_test SOURCES *.cu *.cpp LIBRARIES course_harness_main
  DEFINITIONS FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
course_add_test(NAME simulator.counts COMMAND simulator_counts_test DEVICE)
