cmake_minimum_required(VERSION 3.22)
project(scan LANGUAGES CXX)
include(../../cmake/Lab.cmake)
course_add_lab(LEAN READS_FILES READS_PHOTOGRAPHS PROGRAM_SOURCES equalise.cpp sort.cpp steps.cpp)

# These loop over every pixel or element, so they are optimised.
set_source_files_properties(app/equalise.cpp app/sort.cpp app/steps.cpp PROPERTIES COMPILE_OPTIONS -O1)
