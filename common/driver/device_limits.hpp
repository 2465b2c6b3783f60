/// @file
/// What the card can do at best, measured, for a benchmark's limit rows.
#pragma once

namespace support {

/// Returns how many fused multiply-adds on floats the card does in a millisecond.
double multiply_adds_a_millisecond();

/// Returns how many bytes a large copy within the card moves in a millisecond. Each byte counts
/// twice: once read and once written.
double bytes_a_millisecond();

}  // namespace support
