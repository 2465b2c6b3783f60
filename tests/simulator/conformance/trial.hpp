/// @file
/// One form as a kernel, in which each thread runs it on one case.
#pragma once

#include "forms.hpp"
#include "operands.hpp"

namespace conformance {

/// A whole PTX module, whose kernel `test` takes the buffer of operands.
std::string module_for(const Form& form);

/// Each case's result, from a buffer that the kernel has run on.
Words results_in(const Words& buffer);

/// @throws std::runtime_error if the simulator reports a fault.
Words simulated_results(const Form& form);

}  // namespace conformance
