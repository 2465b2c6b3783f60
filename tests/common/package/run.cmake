# Installs common/ by itself, then builds and runs a separate project against that installation.

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${SCRATCH}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(build source folder)
  run("${CMAKE_COMMAND}" -S "${source}" -B ${folder} -G "${GENERATOR}"
    "-DCMAKE_MAKE_PROGRAM=${BUILD_TOOL}" "-DCMAKE_CXX_COMPILER=${COMPILER}"
    "-DCUDAToolkit_ROOT=${TOOLKIT}" ${ARGN})
  run("${CMAKE_COMMAND}" --build ${folder} --parallel 2)
endfunction()

file(REMOVE_RECURSE "${SCRATCH}")
file(MAKE_DIRECTORY "${SCRATCH}")
build("${COMMON}" common "-DCOURSE_STB_INCLUDE_DIR=${STB}")
run("${CMAKE_COMMAND}" --install common --prefix "${SCRATCH}/prefix")
file(REMOVE_RECURSE "${SCRATCH}/common")  # The installation must not lean on its build.

build("${CMAKE_CURRENT_LIST_DIR}" user "-DCMAKE_PREFIX_PATH=${SCRATCH}/prefix")
run("${SCRATCH}/user/user")
file(READ "${SCRATCH}/dot.png" signature LIMIT 4 HEX)
if(NOT signature STREQUAL "89504e47")
  message(FATAL_ERROR "The installed library did not write a PNG.")
endif()
