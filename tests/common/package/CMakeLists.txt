# A project of somebody else's, which knows the course only through its installed package.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES CXX)
find_package(CudaLabs 0.1 REQUIRED)
add_executable(user user.cpp)
target_link_libraries(user PRIVATE course::common)
