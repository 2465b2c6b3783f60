# The tool spends its time waiting for compilers, and every student waits for it to compile once.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-O0>)

file(GLOB sources CONFIGURE_DEPENDS
  bench/*.cpp building/*.cpp commands/*.cpp grading/*.cpp labs/*.cpp profile/*.cpp
  system/*.cpp)
add_library(course_tool STATIC ${sources})
target_compile_features(course_tool PUBLIC cxx_std_20)
target_include_directories(course_tool PUBLIC .)
target_link_libraries(course_tool PUBLIC
  fmt::fmt nlohmann_json::nlohmann_json Threads::Threads ${CMAKE_DL_LIBS})

# Compiled as one file, the library takes a quarter of the time.
set_target_properties(course_tool PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_executable(course command_line.cpp main.cpp)
target_link_libraries(course PRIVATE course_tool CLI11::CLI11)

add_executable(doctor_probe doctor_probe.cu)

# The tool finds the build folder, and the probe, from its own place.
set_target_properties(course doctor_probe PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")
