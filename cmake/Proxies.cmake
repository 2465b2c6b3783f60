# Writes what joins a lab's tests to an answer in another process; see docs/internals/judge.md.
# The tests' object files say which of the contract's functions they call.
#
#   cmake -DNM=... -DDEMANGLE=... -DCONTRACTS=headers -DOUT=folder
#         -DSTEMS=tasks -DCASES=their_objects -DLIBRARIES=archives -P Proxies.cmake
#   cmake -DDEMANGLE=... -DPROBE=object -DHEADERS=tasks.cuh -DOUT=file -P Proxies.cmake
cmake_minimum_required(VERSION 3.22)

function(lines_of result)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE "\\[abi:[^]]*\\]" "" text "${text}")
  string(REGEX MATCHALL "[^\n]+" text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# Sets `name`, `parameters` and `is_const` to the parts of a mangled function.
macro(take_apart symbol)
  lines_of(name "${DEMANGLE}" --no-params ${symbol})
  lines_of(whole "${DEMANGLE}" ${symbol})
  string(FIND "${whole}" "${name}(" start)
  string(LENGTH "${name}(" length)
  math(EXPR start "${start} + ${length}")
  string(SUBSTRING "${whole}" ${start} -1 parameters)
  string(REGEX MATCH " const$" is_const "${parameters}")
  string(REGEX REPLACE "\\)( const)?$" "" parameters "${parameters}")
endmacro()

# Taking a device function's address keeps it in the PTX, where the probe's kernel can call it.
if(PROBE)
  file(STRINGS "${PROBE}" declarations REGEX "^\\.extern \\.func .*_Z")
  list(TRANSFORM declarations REPLACE ".* (_Z[A-Za-z0-9_]+).*" "\\1")
  list(REMOVE_DUPLICATES declarations)
  list(TRANSFORM HEADERS REPLACE "(.+)" "#include \"\\1\"\n")
  string(JOIN "" text ${HEADERS})
  string(APPEND text "
template <typename... Parameters>\nstruct CourseTaking {
  template <typename Result>
  static auto of(Result (*function)(Parameters...)) -> decltype(function);\n};\n\n")
  foreach(symbol IN LISTS declarations)
    take_apart(${symbol})
    # nvcc 12.0 garbles a decltype in the declaration of a __device__ variable.
    string(APPEND text "using Kept${symbol} = decltype(CourseTaking<${parameters}>::of(${name}));\n"
      "__device__ Kept${symbol} kept${symbol} = ${name};\n")
  endforeach()
  file(WRITE "${OUT}" "${text}")
  return()
endif()

set(contract "")
set(includes "")
foreach(header IN LISTS CONTRACTS)
  file(READ "${header}" text)
  string(REGEX REPLACE "//[^\n]*" "" text "${text}")
  string(APPEND contract "${text}")
  string(APPEND includes "#include \"${header}\"\n")
endforeach()

# Sets `result` to the symbols that `files` need, and that the contract declares.
function(needed_by result)
  lines_of(needed "${NM}" --undefined-only --format=posix ${ARGN})
  list(FILTER needed INCLUDE REGEX "^_Z")
  list(TRANSFORM needed REPLACE " .*" "")
  list(REMOVE_DUPLICATES needed)
  list(FILTER needed EXCLUDE REGEX "^_Z(N?K?S|T|[nd][wal])")  # The standard's, and tables.
  set(found "")
  if(needed)
    lines_of(names "${DEMANGLE}" --no-params ${needed})
  endif()
  foreach(symbol name IN ZIP_LISTS needed names)
    string(REGEX REPLACE "<.*>" "" name "${name}")
    string(REPLACE "::" ";" scopes "${name}")
    list(POP_BACK scopes function)
    set(is_declared FALSE)
    if(function MATCHES "^[A-Za-z0-9_]+$" AND contract MATCHES "[^A-Za-z0-9_]${function} *\\(")
      set(is_declared TRUE)
    endif()
    foreach(scope IN LISTS scopes)
      if(is_declared AND NOT contract MATCHES "(namespace|class|struct) ([A-Za-z0-9_]+::)*${scope}[^A-Za-z0-9_]")
        set(is_declared FALSE)
      endif()
    endforeach()
    if(is_declared AND NOT given MATCHES "(^|;)${symbol} ")
      list(APPEND found ${symbol})
    endif()
  endforeach()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

lines_of(given "${NM}" --defined-only --extern-only --format=posix ${LIBRARIES})
list(FILTER given INCLUDE REGEX " T ")

# A linker script for each task, so that a function which is missing does not link.
foreach(stem object IN ZIP_LISTS STEMS CASES)
  needed_by(symbols "${object}")
  set(text "")
  foreach(symbol IN LISTS symbols)
    take_apart(${symbol})
    string(APPEND text "ASSERT(DEFINED(${symbol}), \"undefined reference to ${name}(${parameters})\");\n")
  endforeach()
  file(WRITE "${OUT}/${stem}.ld" "${text}")
endforeach()

set(number 0)
set(entries "")
set(jumps "")
set(staying "")
macro(add_entry entry)
  string(APPEND entries "      ${entry},\n")
  math(EXPR number "${number} + 1")
endmacro()

needed_by(symbols ${CASES} ${LIBRARIES})
foreach(symbol IN LISTS symbols)
  take_apart(${symbol})
  string(APPEND jumps ".globl ${symbol}; ${symbol}: jmp *course_proxies+8*${number}(%rip)\n")
  if(symbol MATCHES "^_ZN(.*)C1E" AND name MATCHES "^(.*)::[^:]+$")
    set(owner "${CMAKE_MATCH_1}")
    string(REGEX REPLACE "^_ZN(.*)C1E.*" "\\1" mangled "${symbol}")
    string(JOIN ", " types "${owner}" ${parameters})
    add_entry("constructor_entry<${number}, ${types}>(\"${symbol}\")")
    if(NOT staying MATCHES "<${owner}>")
      string(APPEND staying "template <>\nconstexpr bool stays<${owner}> = true;\n")
      foreach(destructor _ZN${mangled}D1Ev _ZN${mangled}D2Ev)
        string(APPEND jumps ".globl ${destructor}; ${destructor}: jmp course_destroy_stand_in\n")
      endforeach()
      string(APPEND jumps ".weak _ZTVN${mangled}E; _ZTVN${mangled}E:\n")  # Nothing uses it now.
    endif()
  else()
    string(REPLACE " " "_" suffix "${is_const}")
    add_entry("function_entry<${number}>(\"${symbol}\", decltype(Taking<${parameters}>::of${suffix}(&${name}))())")
  endif()
endforeach()

# The virtual functions of each class, with those of its base. A class ends at the first `};`.
string(REGEX MATCHALL "namespace [A-Za-z0-9_:]+" scopes "${contract}")
list(TRANSFORM scopes REPLACE "(.+)" "using \\1@")
list(JOIN scopes "\n" scopes)
string(REPLACE ";" "@" contract "${contract}")
string(REPLACE "\n}@" ";" pieces "${contract}")
foreach(piece IN LISTS pieces)
  if(NOT piece MATCHES "\n(class|struct) ([A-Za-z0-9_]+)( final)?( : public ([A-Za-z0-9_]+))? {(.*)$")
    continue()
  endif()
  set(owner ${CMAKE_MATCH_2})
  set(methods ${methods_of_${CMAKE_MATCH_5}})
  string(REGEX MATCHALL "virtual [^~(]*\\(" own "${CMAKE_MATCH_6}")
  list(TRANSFORM own REPLACE ".*[^A-Za-z0-9_]([A-Za-z0-9_]+) *\\($" "\\1")
  list(APPEND methods ${own})
  set(methods_of_${owner} ${methods})
  foreach(method IN LISTS methods)
    add_entry("virtual_entry<${number}, ${owner}, &${owner}::${method}>(&${owner}::${method})")
  endforeach()
endforeach()
string(REPLACE "@" ";" scopes "${scopes}")

file(WRITE "${OUT}/entries.cpp" "#include \"proxies/contract.hpp\"\n${includes}
${scopes}
void* course_proxies[${number} + 1];

namespace course::proxy {
${staying}
std::span<const Entry> contract_entries() {
  static const auto& entries = *new std::vector<Entry>{\n${entries}  };
  for (std::size_t i = 0; i < entries.size(); ++i) course_proxies[i] = entries[i].proxy;
  return entries;
}
}
")
file(WRITE "${OUT}/jumps.cpp" "asm(R\"(.text\n${jumps})\");\n")
