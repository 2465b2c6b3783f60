#include "intake/file_names.hpp"

#include <algorithm>
#include <regex>

namespace course::tool {

std::string plain_name(const std::string& name) {
  static const std::regex marks(
      R"(( ?\(\d{1,3}\)|[- ]\d{1,3}|( -)? copy){0,4}(\.cuh?|\.md)(-\d{1,3})?(\.txt)?$)");
  const std::string plain = std::regex_replace(lower_case(name), marks, "$3");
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

bool lies_in(const Item& item, const Strings& folders) {
  return std::any_of(item.path.begin(), item.path.end() - 1,
                     [&](const std::string& part) { return contains(folders, lower_case(part)); });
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
