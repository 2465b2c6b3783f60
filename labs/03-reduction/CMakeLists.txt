cmake_minimum_required(VERSION 3.22)
project(reduction LANGUAGES CXX)
include(../../cmake/Lab.cmake)
course_add_lab(PROGRAM_LIBRARIES nifti::nifti2 nifti::znz ZLIB::ZLIB BENCH_LIBRARIES CUDA::cufft)
