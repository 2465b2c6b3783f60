cmake_minimum_required(VERSION 3.22)
project(device_variables LANGUAGES CXX)
include(../../cmake/Lab.cmake)
course_add_lab(LEAN PROGRAM_SOURCES branching.cu)
