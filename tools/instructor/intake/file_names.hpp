/// @file
/// Recognises the files of a submission by their names, and names them in messages.
#pragma once

#include "intake/listing.hpp"

namespace course::tool {

/// Undoes what browsers, file managers, editors and Canvas do to a name: "Render-Fast (1).CU.txt"
/// is render_fast.cu.
std::string plain_name(const std::string& name);

bool is_named(const std::string& name, const std::string& file);

/// Whether a file of this name, with any prefix, could be a task's file or the written answers.
bool could_be_wanted(const Lab& lab, const std::string& name);

/// Whether it is a task's file, whatever its letter case and the marks of a copy, such as " (1)".
bool is_task_file(const Lab& lab, const std::string& name);

/// Whether its ending is that of a picture, of a lab's data or of what a compiler writes.
bool is_made_by_a_program(const std::string& name);

/// Whether a shell's `pattern`, such as "late/*", matches some of the parts of `path` in a row.
bool matches(const std::string& pattern, const Strings& path);

std::string shown(const Item& item);

/// The first few, and how many more there are.
std::string list_of(Strings names);

}  // namespace course::tool
