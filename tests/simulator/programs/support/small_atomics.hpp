/// @file
/// The smallest integers for which this toolkit has a cuda::atomic_ref.
#pragma once

#include <cuda_runtime_api.h>

#if CUDART_VERSION >= 12090
using AtomicByte = unsigned char;
using AtomicShort = short;
#else
using AtomicByte = unsigned;
using AtomicShort = int;
#endif
