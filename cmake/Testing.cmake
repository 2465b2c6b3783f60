# Registers tests with CTest.

enable_testing()

# course_add_test(NAME name COMMAND target args... [DEVICE])
# A DEVICE test runs on the simulator and, as name.gpu, on the GPU if there is one.
function(course_add_test)
  cmake_parse_arguments(PARSE_ARGV 0 test DEVICE NAME COMMAND)
  add_test(NAME ${test_NAME} COMMAND ${test_COMMAND})
  set_tests_properties(${test_NAME} PROPERTIES TIMEOUT 900)
  if(NOT test_DEVICE)
    return()
  endif()
  # LD_PRELOAD splits a path at spaces, so it gets the bare name and the folder goes elsewhere.
  set_tests_properties(${test_NAME} PROPERTIES
    ENVIRONMENT "LD_PRELOAD=$<TARGET_FILE_NAME:course_simulator>"
    ENVIRONMENT_MODIFICATION
      "LD_LIBRARY_PATH=path_list_prepend:$<TARGET_FILE_DIR:course_simulator>")
  if(COURSE_GPU_ARCHITECTURE)
    add_test(NAME ${test_NAME}.gpu COMMAND ${test_COMMAND})
    # An endless kernel must be stopped by the simulator before it can reach the card.
    set_property(TEST ${test_NAME} APPEND PROPERTY FIXTURES_SETUP ${test_NAME})
    set_tests_properties(${test_NAME}.gpu PROPERTIES
      FIXTURES_REQUIRED ${test_NAME} RESOURCE_LOCK gpu LABELS gpu TIMEOUT 900)
  endif()
endfunction()
