/// @file
/// When two results of a form count as the same, and what is kept of a GPU's.
#pragma once

#include "forms.hpp"
#include "operands.hpp"

namespace conformance {

/// `results` with what PTX leaves open for the form made the same for every device.
Words without_open_parts(Words results, const Form& form);

/// True if they have the same bits or, for an approximate form, are finite and near each other.
bool agree(std::uint64_t simulated, std::uint64_t real, const Form& form);

/// What is recorded: a digest of all results or, where they are approximate, a sample of them that
/// takes in every edge value of every source.
Words summary(const Words& results, const Form& form);

}  // namespace conformance
