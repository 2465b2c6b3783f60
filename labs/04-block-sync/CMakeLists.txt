cmake_minimum_required(VERSION 3.22)
project(block_sync LANGUAGES CXX)
include(../../cmake/Lab.cmake)
course_add_lab(LEAN PROGRAM_SOURCES unsynchronised.cu WRITES pictures)
