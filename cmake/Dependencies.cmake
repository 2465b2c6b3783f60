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
