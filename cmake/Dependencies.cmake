# Finds the libraries. Configuring installs nothing; ./course does that.

find_package(CUDAToolkit REQUIRED)
find_package(Threads REQUIRED)

function(course_require_found found name debian_package)
  if(NOT ${found})
    message(FATAL_ERROR "${name} was not found. Install it (${debian_package} on Debian and "
      "Ubuntu), or run ./course doctor, which gets everything; see docs/setup.md.")
  endif()
endfunction()

find_package(CLI11 CONFIG QUIET)
course_require_found(CLI11_FOUND CLI11 libcli11-dev)
find_package(nlohmann_json CONFIG QUIET)
course_require_found(nlohmann_json_FOUND nlohmann_json nlohmann-json3-dev)
find_package(fmt CONFIG QUIET)
course_require_found(fmt_FOUND fmt libfmt-dev)
find_package(GTest CONFIG QUIET)
course_require_found(GTest_FOUND GoogleTest "libgtest-dev and libgmock-dev")
find_package(PNG QUIET)
course_require_found(PNG_FOUND libpng libpng-dev)

# nifti_clib is optional. Debian's CMake package for it names files that are not there, so it is
# found by hand. It is tried too, since conda's compilers may be unable to link a distribution's build.
find_path(COURSE_NIFTI_INCLUDE_DIR nifti2_io.h HINTS "${COURSE_ROOT}/.deps/include" PATH_SUFFIXES nifti)
find_library(COURSE_nifti2_LIBRARY nifti2 HINTS "${COURSE_ROOT}/.deps/lib")
find_library(COURSE_znz_LIBRARY znz HINTS "${COURSE_ROOT}/.deps/lib")
if(COURSE_NIFTI_INCLUDE_DIR AND COURSE_nifti2_LIBRARY AND COURSE_znz_LIBRARY)
  include(CheckCXXSourceCompiles)
  include(CMakePushCheckState)
  cmake_push_check_state(RESET)
  set(CMAKE_REQUIRED_INCLUDES "${COURSE_NIFTI_INCLUDE_DIR}")
  set(CMAKE_REQUIRED_LIBRARIES "${COURSE_nifti2_LIBRARY}" "${COURSE_znz_LIBRARY}" ZLIB::ZLIB)
  check_cxx_source_compiles("#include <nifti2_io.h>
    int main() { return nifti_header_version(0, znzread(0, 0, 0, 0)); }" COURSE_NIFTI_LINKS)
  cmake_pop_check_state()
  if(COURSE_NIFTI_LINKS)
    foreach(part nifti2 znz)
      add_library(nifti::${part} UNKNOWN IMPORTED)
      set_target_properties(nifti::${part} PROPERTIES IMPORTED_LOCATION "${COURSE_${part}_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${COURSE_NIFTI_INCLUDE_DIR}")
    endforeach()
  endif()
endif()
