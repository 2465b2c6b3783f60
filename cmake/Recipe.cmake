# An executable that contains a student's code is described once and built in two ways: by CMake
# from one fixed folder of answers, and by the course tool, from a recipe, out of any folder.

# Sets `result` to object libraries of the files named, so that each is compiled once however many
# executables hold it, the tool's included. It uses the variables of course_add_lab().
function(course_answer_objects result)
  set(objects "")
  foreach(source IN LISTS ARGN)
    cmake_path(GET source STEM stem)
    set(object ${prefix}_${stem}_object)
    if(NOT TARGET ${object})
      add_library(${object} OBJECT EXCLUDE_FROM_ALL "${source}")
      # The answers come first: the lab's folder holds files of the same names.
      target_include_directories(${object} PRIVATE "${answers}" "${CMAKE_CURRENT_SOURCE_DIR}")
      target_link_libraries(${object} PRIVATE course_common)
      target_compile_options(${object} PRIVATE -Xcompiler=-O0,-fPIC ${COURSE_LANGUAGE_FLAGS}
        $<$<NOT:$<BOOL:${COURSE_SOLUTION}>>:--extended-lambda>)  # As the tool does.
      if(lab_LEAN AND COURSE_SOLUTION)
        target_compile_options(${object} PRIVATE ${COURSE_LEAN_FLAGS})
      endif()
      cmake_path(GET source FILENAME file)
      if(arch_of_${file})
        set_target_properties(${object} PROPERTIES COURSE_ARCH ${arch_of_${file}})
      endif()
      set_property(DIRECTORY APPEND PROPERTY answer_objects
        "{\"source\": \"${file}\", \"target\": \"${object}\", \"object\": \"$<TARGET_OBJECTS:${object}>\"}")
    endif()
    list(APPEND objects ${object})
  endforeach()
  set(${result} ${objects} PARENT_SCOPE)
endfunction()

# Sets `result` to what the linker is given for the libraries named.
function(course_link_items result)
  set(items "")
  foreach(library IN LISTS ARGN)
    get_target_property(type ${library} TYPE)
    if(type STREQUAL "OBJECT_LIBRARY")
      list(APPEND items "$<JOIN:$<TARGET_OBJECTS:${library}>,@next@>")
      continue()
    endif()
    list(APPEND items "$<TARGET_LINKER_FILE:${library}>")
    if(NOT type STREQUAL "STATIC_LIBRARY")
      list(APPEND items "-Wl,-rpath,$<TARGET_LINKER_FILE_DIR:${library}>")
    endif()
  endforeach()
  set(${result} "${items}" PARENT_SCOPE)
endfunction()

# Sets `result` to a recipe in JSON. The other arguments are for the linker.
function(course_recipe result target sources)
  course_json_array(libraries ${ARGN} -l${CMAKE_DL_LIBS})
  string(REPLACE "@next@" "\"$<COMMA> \"" libraries "${libraries}")
  course_json_array(sources ${sources})
  set(${result} "{\"target\": \"${target}\", \"sources\": ${sources}, \"libraries\": ${libraries}}"
    PARENT_SCOPE)
endfunction()

# course_add_answer_executable(name RECIPE variable ANSWERS files... SOURCES files...
#                              LIBRARIES targets... [EXCLUDE_FROM_ALL])
# SOURCES are given files that include an answer. LIBRARIES is the whole link line in order, since
# the recipe does not follow their dependencies.
function(course_add_answer_executable name)
  cmake_parse_arguments(PARSE_ARGV 1 arg EXCLUDE_FROM_ALL RECIPE "ANSWERS;SOURCES;LIBRARIES")
  course_answer_objects(objects ${arg_ANSWERS} ${arg_SOURCES})
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${objects} ${arg_LIBRARIES})
  set_target_properties(${name} PROPERTIES
    LINKER_LANGUAGE CXX EXCLUDE_FROM_ALL ${arg_EXCLUDE_FROM_ALL})

  add_custom_target(${name}_libraries)
  add_dependencies(${name}_libraries course_simulator ${arg_LIBRARIES})

  course_link_items(items ${arg_LIBRARIES})
  course_recipe(recipe ${name}_libraries "${arg_SOURCES}" ${items})
  set(${arg_RECIPE} "${recipe}" PARENT_SCOPE)
endfunction()
