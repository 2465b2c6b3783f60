# Builds the two sides that grade a task: its judge, which holds the tests, and the lab's host, which
# loads an answer. docs/internals/judge.md describes them. The variables are those of course_add_lab().

cmake_path(GET CMAKE_ADDR2LINE PARENT_PATH binutils)
string(REPLACE addr2line c++filt demangler "${CMAKE_ADDR2LINE}")
find_program(COURSE_DEMANGLER NAMES "${demangler}" c++filt HINTS "${binutils}" REQUIRED)

# Adds the lab's proxies, and its host.
function(course_add_proxies)
  set(stems "")
  foreach(task IN LISTS task_names)
    cmake_path(GET file_of_${task} STEM stem)
    list(APPEND stems ${stem})
  endforeach()
  list(TRANSFORM stems REPLACE "(.+)" "${prefix}_\\1_test_cases" OUTPUT_VARIABLE cases)
  set(support ${prefix}_given)
  if(TARGET ${prefix}_test_support)
    list(APPEND support ${prefix}_test_support)
  endif()
  set(out "${CMAKE_CURRENT_BINARY_DIR}/proxies")
  file(GLOB contracts CONFIGURE_DEPENDS *.hpp)
  list(TRANSFORM cases REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)
  list(TRANSFORM support REPLACE "(.+)" "$<TARGET_FILE:\\1>" OUTPUT_VARIABLE archives)
  list(TRANSFORM stems REPLACE "(.+)" "${out}/\\1.ld" OUTPUT_VARIABLE scripts)
  set(script "${COURSE_ROOT}/cmake/Proxies.cmake")
  add_custom_command(OUTPUT "${out}/entries.cpp" "${out}/jumps.cpp" BYPRODUCTS ${scripts}
    COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DDEMANGLE=${COURSE_DEMANGLER}" "-DOUT=${out}"
      "-DCONTRACTS=${contracts}" "-DSTEMS=${stems}" "-DCASES=${objects}" "-DLIBRARIES=${archives}"
      -P "${script}"
    DEPENDS "${script}" ${contracts} ${objects} ${cases} ${support} VERBATIM)

  # The host needs no jumps, so it takes only one member of this archive.
  add_library(${prefix}_proxies STATIC "${out}/entries.cpp" "${out}/jumps.cpp")
  target_link_libraries(${prefix}_proxies PUBLIC course_proxies ${prefix}_given)
  target_compile_options(${prefix}_proxies PRIVATE -O0)

  # A sealed host can open no library, so it starts with all that an answer may need.
  add_executable(${prefix}_host $<TARGET_OBJECTS:course_answer_main>)
  target_link_options(${prefix}_host PRIVATE LINKER:--no-as-needed)
  target_link_libraries(${prefix}_host PRIVATE "$<TARGET_FILE:${prefix}_proxies>"
    "$<TARGET_FILE:course_proxies>" "$<TARGET_FILE:course_common>" course_answer fmt::fmt
    Threads::Threads ${CMAKE_DL_LIBS})
  add_dependencies(${prefix}_host ${prefix}_proxies)
endfunction()

# Adds the judge `name` of `task`, and sets `recipes` to three fields of JSON: the judge's path, how to
# link a judge, whose first library is its cases, and how to build an answer for it.
function(course_add_judge name task cases probe test_libraries recipes)
  set(file ${file_of_${task}})
  cmake_path(GET file STEM stem)
  set(out "${CMAKE_CURRENT_BINARY_DIR}/proxies")
  set(parts ${cases})
  set(kept "")
  if(probe)
    # In place of the student's header it finds only the contract. The simulator joins its calls.
    file(GLOB contracts *.hpp)
    list(TRANSFORM contracts REPLACE "(.+)" "#include \"\\1\"\n")
    string(JOIN "" contracts ${contracts})
    foreach(any IN LISTS task_names)
      if(file_of_${any} MATCHES "\\.cuh$")
        file(CONFIGURE OUTPUT "${out}/declared/${file_of_${any}}" CONTENT "${contracts}")
      endif()
    endforeach()
    add_library(${name}_probe OBJECT ${probe})
    target_include_directories(${name}_probe PRIVATE "${out}/declared" "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(${name}_probe PRIVATE course_common)
    target_compile_options(${name}_probe PRIVATE -Xcompiler=-O0,-w -Xptxas=--compile-only -diag-suppress=821)
    list(APPEND parts ${name}_probe)
  endif()
  if(probe AND file MATCHES "\\.cuh$")
    set(headers ${file})
    foreach(need IN LISTS needs_of_${task})
      list(APPEND headers ${file_of_${need}})
    endforeach()
    list(FILTER headers INCLUDE REGEX "\\.cuh$")
    set(kept "${out}/${stem}_kept.cu")
    set(script "${COURSE_ROOT}/cmake/Proxies.cmake")
    add_custom_command(OUTPUT "${kept}"
      COMMAND "${CMAKE_COMMAND}" "-DDEMANGLE=${COURSE_DEMANGLER}" "-DOUT=${kept}" "-DHEADERS=${headers}"
        "-DPROBE=$<TARGET_OBJECTS:${name}_probe>" -P "${script}"
      DEPENDS "${script}" ${name}_probe $<TARGET_OBJECTS:${name}_probe> VERBATIM)
    add_custom_target(${name}_kept DEPENDS "${kept}")
    course_answer_objects(object "${kept}")
    add_dependencies(${object} ${name}_kept)
  endif()

  set(linked ${parts} course_judge course_harness_main ${test_libraries})
  list(FIND linked course_harness place)
  list(INSERT linked ${place} ${prefix}_given ${prefix}_proxies course_proxies)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${linked})
  target_link_options(${name} PRIVATE ${COURSE_JUDGE_LINK_OPTIONS})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  add_dependencies(${name} course_simulator ${prefix}_host)
  if(kept)
    add_dependencies(${name} ${name}_kept)
  endif()

  course_link_items(judge_items ${linked})
  course_link_items(answer_items ${prefix}_given course_common fmt::fmt course_answer)
  course_recipe(judge ${name} "" ${judge_items} ${COURSE_JUDGE_LINK_OPTIONS})
  course_recipe(answer ${name} "${kept}" "${out}/${stem}.ld" ${answer_items} -shared -Wl,--no-undefined)
  set(${recipes} "\"judge_program\": \"$<TARGET_FILE:${name}>\", \"judge\": ${judge}, \"answer\": ${answer}"
    PARENT_SCOPE)
endfunction()
