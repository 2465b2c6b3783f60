cmake_minimum_required(VERSION 3.22)
project(determinant LANGUAGES CXX)
include(../../cmake/Lab.cmake)
course_add_lab(BENCH_LIBRARIES CUDA::cusolver)
