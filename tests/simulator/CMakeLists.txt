set(CMAKE_CXX_STANDARD 20)

# The core, on PTX written for the test.
add_executable(simulator_core_test ptx_machine.cpp
  address_test.cpp counts_test.cpp instruction_test.cpp reading_test.cpp scheduling_test.cpp)
target_link_libraries(simulator_core_test PRIVATE
  course_simulator_core GTest::gmock GTest::gtest_main)
set_target_properties(simulator_core_test PROPERTIES UNITY_BUILD ON)
course_add_test(NAME simulator.core COMMAND simulator_core_test)

# Each instruction, against a GPU's answers.
add_executable(simulator_conformance_test ptx_machine.cpp conformance/conformance_test.cpp
  conformance/forms.cpp conformance/gpu.cpp conformance/trial.cpp)
target_link_libraries(simulator_conformance_test PRIVATE
  course_simulator_core nlohmann_json::nlohmann_json GTest::gtest_main)
target_compile_definitions(simulator_conformance_test PRIVATE
  RECORDED_ANSWERS="${CMAKE_CURRENT_SOURCE_DIR}/conformance/recorded.json")
set_target_properties(simulator_conformance_test PROPERTIES UNITY_BUILD ON)
course_add_test(NAME simulator.conformance COMMAND simulator_conformance_test)

# Code from nvcc. A GPU runs these too, which shows that the tests expect the right things.
add_executable(simulator_cuda_test kernels.cu kernels_test.cpp runtime_test.cpp)
target_link_libraries(simulator_cuda_test PRIVATE course_common GTest::gmock GTest::gtest_main)
course_add_test(NAME simulator.cuda COMMAND simulator_cuda_test DEVICE)

foreach(test core conformance cuda)
  target_compile_options(simulator_${test}_test PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
endforeach()

add_subdirectory(programs)
