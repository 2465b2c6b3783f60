# Runs every program that the slides cut their code from. docs/instructors/site.md describes those files.
file(GLOB sources CONFIGURE_DEPENDS "${COURSE_ROOT}/slides/*/*.cu")
foreach(source IN LISTS sources)
  cmake_path(GET source STEM stem)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME deck)
  course_arch_of(arch "${source}")
  if(EXISTS "${folder}/${stem}.fault.txt")  # Some faults show only in the rehearsal that the tool adds.
    course_add_test(NAME slides.${deck}.${stem} COMMAND "${CMAKE_COMMAND}"
      "-DTOOL=$<TARGET_FILE:course>" "-DSOURCE=${source}" -DARCH=${arch}
      "-DSHOWN=${folder}/${stem}.fault.txt" -P "${CMAKE_CURRENT_SOURCE_DIR}/fault.cmake")
    continue()
  endif()
  set(program slides_${deck}_${stem})
  add_executable(${program} "${source}")
  target_link_libraries(${program} PRIVATE course_common)
  set_target_properties(${program} PROPERTIES COURSE_ARCH ${arch})
  target_compile_options(${program} PRIVATE -Xcompiler=-O0)  # As ./course sim does, for exact lines.
  if(deck MATCHES "^0")  # An instructor's own deck may need the whole headers.
    target_compile_options(${program} PRIVATE ${COURSE_LEAN_FLAGS})
  endif()
  course_add_test(NAME slides.${deck}.${stem} COMMAND ${program} DEVICE ARCH ${arch})
endforeach()
