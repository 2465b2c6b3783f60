cmake_minimum_required(VERSION 3.22)
project(determinant LANGUAGES CXX)
include(../../cmake/Lab.cmake)
course_add_lab(LEAN READS_FILES BENCH_LIBRARIES CUDA::cusolver)
