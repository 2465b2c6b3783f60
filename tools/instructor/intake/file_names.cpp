#include "intake/file_names.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <regex>

namespace course::tool {

std::string plain_name(const std::string& name) {
  // Canvas adds -1 to -7 to a name that it has seen before, and then a UUID.
  static const std::string count = R"(\d{1,3}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})";
  static const std::regex marks(R"((?: ?\(\d{1,3}\)|[- ](?:)" + count + R"()|(?: -)? copy){0,4})" +
                                R"((\.cuh?|\.md)(?:-(?:)" + count + R"())?(?:\.txt)?$)");
  const std::string plain = std::regex_replace(lower_case(name), marks, "$1");
  return replace_all(replace_all(plain, "-", "_"), " ", "_");
}

bool is_named(const std::string& name, const std::string& file) {
  return plain_name(name) == plain_name(file);
}

bool could_be_wanted(const Lab& lab, const std::string& name) {
  const std::string plain = plain_name(name);
  return plain.ends_with(written_answers) || std::ranges::any_of(lab.tasks, [&](const Task& task) {
           return plain.ends_with(lower_case(task.file));
         });
}

bool is_task_file(const Lab& lab, const std::string& name) {
  return std::ranges::any_of(lab.tasks,
                             [&](const Task& task) { return is_named(name, task.file); });
}

bool is_made_by_a_program(const std::string& name) {
  const fs::path file = lower_case(name);
  return contains({".png", ".jpg", ".jpeg", ".gif", ".svg",  ".npy",   ".npz",     ".nii",
                   ".mtx", ".h5",  ".net",  ".csv", ".json", ".log",   ".ncu-rep", ".nsys-rep",
                   ".o",   ".a",   ".so",   ".d",   ".ptx",  ".cubin", ".exe",     ".cmake"},
                  (file.extension() == ".gz" ? file.stem() : file).extension().string());
}

bool matches(const std::string& pattern, const Strings& path) {
  const std::string wanted = pattern.substr(0, pattern.find_last_not_of('/') + 1);
  const auto length = std::ranges::count(wanted, '/') + 1;
  for (auto first = path.begin(); path.end() - first >= length; ++first) {
    const std::string parts = join({first, first + length}, "/");
    if (parts == wanted || fnmatch(wanted.c_str(), parts.c_str(), FNM_CASEFOLD) == 0) return true;
  }
  return false;
}

std::string shown(const Item& item) { return join(item.path, "/"); }

std::string list_of(Strings names) {
  constexpr std::size_t most = 6;
  if (const std::size_t count = names.size(); count > most) {
    names.resize(most);
    names.push_back("and " + std::to_string(count - most) + " more");
  }
  return join(names, ", ");
}

}  // namespace course::tool
