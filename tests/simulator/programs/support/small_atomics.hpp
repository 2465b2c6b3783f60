/// @file
/// Small integers for cuda::atomic_ref. CUDA 12.9 allows 1 and 2 bytes, but CUDA 12.0 does not.
#pragma once

#include <cuda_runtime_api.h>

#if CUDART_VERSION >= 12090
using AtomicByte = unsigned char;
using AtomicShort = short;
#else
using AtomicByte = unsigned;
using AtomicShort = int;
#endif
