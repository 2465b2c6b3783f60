/// @file
/// The files of a scan and of its result. docs/students/files.md lists the formats.
#pragma once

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

/// Where a volume comes from.
struct Source {
  std::string name;                ///< Its path, with no extension.
  std::vector<std::string> files;  ///< A NIfTI file, or .info and the values; none if made up.
};

/// The largest volume that a program takes.
struct VolumeLimits {
  int max_side;    ///< The most voxels along one side.
  int max_voxels;  ///< The most in all.
};

/// Returns what `argument` stands for. That is NAME, or any one of its files, with the extension in
/// any letter case.
/// @throws course::InputError if there is nothing of that name, or its format is not read.
Source find_source(const std::string& argument);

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

/// Returns the file for the result: `wanted`, or if that is empty NAME.net, which goes into the
/// current folder if NAME's is read-only.
/// @throws course::InputError if it or its picture cannot be written, or is one of the inputs.
std::string choose_output(const Source& source, const std::string& wanted);

/// Returns the file for the picture that goes with `output`.
std::string picture_of(const std::string& output);

/// Writes `values` apart by spaces, each with just enough digits to give the same float again.
void write_values(course::OutputFile& file, const std::vector<float>& values);

}  // namespace formats
