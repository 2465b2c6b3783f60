# What find_package(CudaLabs) reads. It defines the target course::common.
include(CMakeFindDependencyMacro)
find_dependency(CUDAToolkit 12)
include("${CMAKE_CURRENT_LIST_DIR}/CudaLabsTargets.cmake")
