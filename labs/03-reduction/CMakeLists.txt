cmake_minimum_required(VERSION 3.22)
project(reduction LANGUAGES CXX)
include(../../cmake/Lab.cmake)
course_add_lab(LEAN READS_FILES WRITES pictures BENCH_LIBRARIES CUDA::cufft)
