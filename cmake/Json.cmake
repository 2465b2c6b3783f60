# Converts between CMake lists and JSON arrays.

# Sets `result` to the other arguments as a JSON array of strings.
function(course_json_array result)
  set(items ${ARGN})
  list(TRANSFORM items REPLACE "[\\\\\"]" "\\\\\\0")
  list(TRANSFORM items PREPEND "\"")
  list(TRANSFORM items APPEND "\"")
  list(JOIN items ", " joined)
  set(${result} "[${joined}]" PARENT_SCOPE)
endfunction()

# Sets `result` to the indices of the array that the other arguments select in `json`.
# An array that is not there has none.
function(course_json_indices result json)
  string(JSON length ERROR_VARIABLE missing LENGTH "${json}" ${ARGN})
  set(indices "")
  if(NOT missing AND length GREATER 0)
    math(EXPR last "${length} - 1")
    foreach(index RANGE ${last})
      list(APPEND indices ${index})
    endforeach()
  endif()
  set(${result} "${indices}" PARENT_SCOPE)
endfunction()
