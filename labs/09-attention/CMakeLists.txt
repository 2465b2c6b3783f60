cmake_minimum_required(VERSION 3.22)
project(attention LANGUAGES CXX)
include(../../cmake/Lab.cmake)
course_add_lab(LEAN READS_FILES PROGRAM_SOURCES problem.cpp picture.cpp)
