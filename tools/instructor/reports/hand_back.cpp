#include "reports/hand_back.hpp"

#include <algorithm>

#include "intake/archive.hpp"
#include "reports/html.hpp"
#include "reports/patterns.hpp"

namespace course::tool {
namespace {

/// Canvas shows the feedback under the name of the student's own file, so it must be of that kind.
/// These are the endings that feedback can have, the best first.
const Strings endings{"/feedback.html", ".zip", ".md", ".txt", ".cu", ".cuh"};

std::string best_name(const Strings& names) {
  for (const std::string& ending : endings) {
    for (const std::string& name : names) {
      // Canvas takes a name whose last part begins with "link" for a link, and passes over it.
      const bool is_link = name.compare(name.rfind('_') + 1, 4, "link") == 0;
      if (lower_case(name).ends_with(ending) && !is_link) return name;
    }
  }
  return "";
}

}  // namespace

HandBack make_hand_back(const ClassFacts& facts, const std::vector<Standing>& standings) {
  std::map<std::string, Students> readers_by_name;
  for (const Standing& each : standings) {
    readers_by_name[best_name(each.submission().hand_back)].push_back(&each);
  }
  HandBack hand_back;
  for (const auto& [name, readers] : readers_by_name) {
    const bool is_zip = lower_case(name).ends_with(".zip");
    const Identity& first = readers.front()->who();
    const std::string& subject = readers.size() > 1 ? first.group : first.student;
    const auto feedback_of = [&, &name = name](const Standing* each) {
      if (name.empty() || !each->is_final()) return std::string();
      return is_zip || name.ends_with(".html") ? feedback_page(facts, *each, subject)
                                               : feedback_text(facts, *each, subject);
    };
    // A group's file goes to every member, so it must hold nothing that is about only one of them.
    const std::string feedback = feedback_of(readers.front());
    const auto is_same = [&](const Standing* each) { return feedback_of(each) == feedback; };
    if (!feedback.empty() && std::all_of(readers.begin() + 1, readers.end(), is_same)) {
      hand_back.files[name] = is_zip ? zip_of({{"feedback.html", feedback}}) : feedback;
      continue;
    }
    for (const Standing* each : readers) {
      if (each->is_final()) hand_back.left_out.push_back(each->who().student);
    }
  }
  return hand_back;
}

}  // namespace course::tool
