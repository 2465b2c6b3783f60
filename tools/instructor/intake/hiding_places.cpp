#include <algorithm>

#include "intake/submission.hpp"
#include "labs/starter.hpp"

namespace course::tool {
namespace {

const Task* task_suggested_by(const Lab& lab, const std::string& plain) {
  const Task* best = nullptr;
  for (const Task& task : lab.tasks) {
    const bool has_stem = plain.find(fs::path(task.file).stem()) != std::string::npos;
    if (has_stem && (best == nullptr || task.file.size() > best->file.size())) best = &task;
  }
  return best;
}

}  // namespace

std::vector<HidingPlace> hiding_places(const Lab& lab, const std::vector<Item>& items) {
  std::vector<HidingPlace> places;
  for (const Item& item : items) {
    if (lies_in(item, {"app", "example", "tests", "tools", "common", "support", "docs"})) continue;
    if (item.is_folder) {
      if (!item.problem.empty()) {
        places.push_back({shown(item) + ", which " + item.problem, nullptr, true});
      }
      continue;
    }
    const std::string name = plain_name(item.path.back());
    const std::string ending = fs::path(name).extension();
    const Task* const task = task_suggested_by(lab, name);
    const bool may_be_code = contains({".cu", ".cuh", ".cpp", ".c", ".ipynb"}, ending) ||
                             contains({"text.html", "link.html", "onlinetext.html"}, name) ||
                             (task != nullptr && !contains({".svg", ".png", ".hpp", ".o"}, ending));
    if (may_be_code && !is_task_file(lab, name)) places.push_back({shown(item), task, false});
  }
  return places;
}

std::string doubt_about(const Task& task, const Files& found,
                        const std::vector<HidingPlace>& places) {
  const auto is_started = [](const auto& file) { return not_started_line(file.second) == 0; };
  const auto own = found.find(task.file);
  const bool is_missing = own == found.end();
  if (!is_missing && is_started(*own)) return "";
  const bool may_be_anywhere = is_missing || std::ranges::none_of(found, is_started);
  Strings candidates;
  for (const HidingPlace& place : places) {
    if (place.task == &task || place.is_sealed || (place.task == nullptr && may_be_anywhere)) {
      candidates.push_back(place.description);
    }
  }
  if (candidates.empty()) return "";
  return task.file + (is_missing ? " is missing" : " is not started") +
         ", but its answer may be in " + list_of(candidates) + ".";
}

}  // namespace course::tool
