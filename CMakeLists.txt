cmake_minimum_required(VERSION 3.22)
project(CudaLabs VERSION 0.1.0 LANGUAGES CXX)

include(cmake/Lab.cmake)
include(cmake/ToolchainFile.cmake)

file(GLOB manifests CONFIGURE_DEPENDS labs/*/lab.json)
foreach(manifest IN LISTS manifests)
  cmake_path(GET manifest PARENT_PATH lab)
  add_subdirectory("${lab}")
endforeach()

foreach(part tools/card tools/instructor tests/common tests/package tests/simulator
    tests/simulator/counts tests/simulator/crossing tests/formats tests/slides tests/tool tests/answers tests/benchmarks)
  if(EXISTS "${COURSE_ROOT}/${part}/CMakeLists.txt")  # A students' copy has only some tests.
    add_subdirectory(${part})
  endif()
endforeach()

include(cmake/Packaging.cmake)
