cmake_minimum_required(VERSION 3.22)
project(julia LANGUAGES CXX)
include(../../cmake/Lab.cmake)
course_add_lab(LEAN)
