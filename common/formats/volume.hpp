/// @file
/// Reading a scan from its files. docs/students/files.md lists the formats.
#pragma once

#include <formats/volume_files.hpp>

#include <course/output_file.hpp>

#include <array>
#include <string>
#include <vector>

namespace formats {

/// A scan, or anything like one.
struct Volume {
  std::array<int, 3> sides;          ///< The voxels along x, y and z.
  std::array<float, 3> voxel_sizes;  ///< The size of one, in millimetres if the file has a unit.
  std::vector<float> values{};       ///< One for each voxel; x changes fastest.
  std::string remark{};              ///< What part of the file this is, if not the whole.
  std::string note{};  ///< A line for standard error on what was passed over, or empty.
};

/// The largest volume that a program takes.
struct VolumeLimits {
  int max_side;    ///< The most voxels along one side.
  int max_voxels;  ///< The most in all.
};

/// Reads the volume in the files of `source`.
/// @throws course::InputError, naming the cause, if they are damaged or over `limits`.
/// @throws course::MissingLibrary if they are NIfTI, and nifti_clib was not installed.
Volume read_volume(const Source& source, const VolumeLimits& limits);

/// Returns a volume with no values yet, of the `sides` and `voxel_sizes` that a header claims.
/// @throws course::InputError, starting with `where`, if they make no sense, are over `limits`, or
///   need more memory than is free.
Volume empty_volume(const std::array<double, 3>& sides, const std::array<double, 3>& voxel_sizes,
                    const VolumeLimits& limits, const std::string& where);

/// Returns how many voxels `volume` has.
inline std::size_t voxel_count(const Volume& volume) {
  return std::size_t{1} * volume.sides[0] * volume.sides[1] * volume.sides[2];
}

/// Returns whether a voxel can have `value`: any float but plus infinity. Masks use NaN and `-inf`.
bool is_voxel_value(double value);

/// Adds `text`, which is about the file `path`, to the note of `volume`.
void add_note(Volume& volume, const std::string& path, const std::string& text);

/// Writes `values` apart by spaces, each with just enough digits to give the same float again.
void write_values(course::OutputFile& file, const std::vector<float>& values);

}  // namespace formats
