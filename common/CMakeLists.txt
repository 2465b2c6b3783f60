# The toolbox that every lab shares. It also configures alone, and installs as a CMake package:
#   find_package(CudaLabs REQUIRED)
#   target_link_libraries(yours PRIVATE course::common)
cmake_minimum_required(VERSION 3.22)
project(CudaLabsCommon VERSION 0.1.0 LANGUAGES CXX)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

find_package(CUDAToolkit 12 REQUIRED)
find_path(COURSE_STB_INCLUDE_DIR stb_image_write.h
  PATHS ${COURSE_DEPENDENCIES} "${CMAKE_CURRENT_SOURCE_DIR}/../.deps" PATH_SUFFIXES include include/stb stb)
if(NOT COURSE_STB_INCLUDE_DIR)
  message(FATAL_ERROR "stb_image_write.h was not found. Install it (libstb-dev on Debian and "
    "Ubuntu), or run ./course doctor, which gets everything; see docs/students/setup.md.")
endif()

# No unity build: the simulator takes a program that links the event timer for one that times itself.
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(course_common STATIC ${sources})
add_library(course::common ALIAS course_common)
set_target_properties(course_common PROPERTIES EXPORT_NAME common POSITION_INDEPENDENT_CODE ON)
target_compile_features(course_common PUBLIC cxx_std_17)
target_include_directories(course_common PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_include_directories(course_common SYSTEM PRIVATE "${COURSE_STB_INCLUDE_DIR}")
target_link_libraries(course_common PUBLIC CUDA::cudart)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/CudaLabs")
write_basic_package_version_file(CudaLabsConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS course_common EXPORT CudaLabsTargets)
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT CudaLabsTargets NAMESPACE course:: DESTINATION "${package_folder}")
install(FILES CudaLabsConfig.cmake "${CMAKE_CURRENT_BINARY_DIR}/CudaLabsConfigVersion.cmake"
  DESTINATION "${package_folder}")
