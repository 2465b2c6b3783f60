/// @file
/// Which files a name on the command line stands for.
#pragma once

#include <string>
#include <vector>

namespace formats {

/// Where a volume comes from.
struct Source {
  std::string name;                ///< Its path, with no extension.
  std::vector<std::string> files;  ///< A NIfTI file, or .info and the values; none if made up.
};

/// Returns what `argument` stands for. That is NAME, or any one of its files, with the extension in
/// any letter case.
/// @throws course::InputError if there is nothing of that name, or its format is not read.
Source find_source(const std::string& argument);

/// Returns the file for the result: `wanted`, or if that is empty NAME.net, which goes into the
/// current folder if NAME's is read-only.
/// @throws course::InputError if it or its picture cannot be written, or is one of the inputs.
std::string choose_output(const Source& source, const std::string& wanted);

/// Returns the file for the picture that goes with `output`.
std::string picture_of(const std::string& output);

}  // namespace formats
