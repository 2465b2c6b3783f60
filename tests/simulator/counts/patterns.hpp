/// @file
/// Small kernels whose accesses are known, for comparing the simulator with Nsight Compute.
#pragma once

/// Launches each kernel of patterns.cu once, and waits. Throws if a CUDA call fails.
void launch_patterns();
