#include "intake/labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

namespace course::tool {
namespace {

/// NAME_PARTICIPANT_assignsubmission_file, where a group has its own number, or none.
std::vector<Label> moodle_labels(const std::string& name) {
  static const std::regex form(R"(((.*?)(?:_(\d+))?)_assignsubmission_[a-z]+(?:_(.*))?)");
  std::smatch parts;
  if (!std::regex_match(name, parts, form)) return {};
  const std::string hand_back = parts.str(1) + "_assignsubmission_file_/feedback.html";
  return {{Service::moodle, parts[2], parts[3], parts[4], {}, parts[3].matched ? hand_back : ""}};
}

/// TITLE_USER_attempt_TIME_FILE. The title and the user name may both hold underscores, so the
/// title ends at any that all the names share.
std::vector<Label> blackboard_labels(const std::string& name, const Strings& others) {
  static const std::regex form(
      R"((.+?)_attempt_(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)(?:_(.+)|\.txt))");
  std::smatch parts;
  if (!std::regex_match(name, parts, form)) return {};
  const auto moment = parse_moment(
      fmt::format("{} {}:{}:{}", parts.str(2), parts.str(3), parts.str(4), parts.str(5)));
  const std::string front = parts[1];
  std::size_t shared = front.size();
  for (const std::string& other : others) {
    if (other.find("_attempt_") == std::string::npos) continue;
    shared = std::min<std::size_t>(shared, std::ranges::mismatch(front, other).in1 - front.begin());
  }
  std::vector<Label> labels;
  for (std::size_t cut = 0; moment && cut < shared; ++cut) {
    if (front[cut] != '_') continue;
    labels.push_back({Service::blackboard,
                      front.substr(cut + 1),
                      "",
                      parts[6].matched ? parts.str(6) : blackboard_receipt,
                      {.at = moment->first}});
  }
  return labels;
}

/// USER-ASSIGNMENT - NAME - Sep 20, 2027 1035 PM, as a folder or with " - FILE".
std::vector<Label> brightspace_labels(const std::string& name) {
  static const std::regex form(
      R"((\d+)-\d+ - (.+?) ?- ([^-]*\d{4},?) (\d\d?):?(\d\d)( ?[AaPp][Mm])?(?: - (.+))?)");
  std::smatch parts;
  if (!std::regex_match(name, parts, form)) return {};
  const auto moment = parse_moment(
      fmt::format("{} {}:{}{}", parts.str(3), parts.str(4), parts.str(5), parts.str(6)));
  Label label{Service::brightspace, parts[2], parts[1], parts[7]};
  if (moment) label.arrival.at = moment->first;
  return {label};
}

/// NAME[_LATE]_USER_ATTACHMENT_FILE. A group's name may end in a number, and a file's may begin
/// with one, so there can be several readings.
std::vector<Label> canvas_labels(const std::string& name) {
  static const std::regex anonymous(R"((LATE_)?(anon_[[:alnum:]]+)_\d+_(.+))");
  static const std::regex rest(
      R"((_LATE|_late)?_([1-9]\d*)_(?:[1-9]\d*_(.+)|((?:text|link)\.html)))");
  std::smatch parts;
  if (std::regex_match(name, parts, anonymous)) {
    return {{Service::canvas, parts[2], "", parts[3], {.is_late = parts[1].matched}, name}};
  }
  std::vector<Label> labels;
  for (auto at = name.begin(); at != name.end(); ++at) {
    if (*at != '_' || !std::regex_match(at, name.end(), parts, rest)) continue;
    labels.push_back({Service::canvas,
                      {name.begin(), at},
                      parts[2],
                      parts[3].matched ? parts[3] : parts[4],
                      {.is_late = parts[1].matched},
                      parts[3].matched ? name : ""});
    at += parts.length(1);
  }
  return labels;
}

}  // namespace

const char* name_of(Service service) {
  constexpr const char* names[] = {"", "Canvas", "Moodle", "Blackboard", "Brightspace"};
  return names[static_cast<int>(service)];
}

std::vector<Label> service_labels(const std::string& name, const Strings& others) {
  std::vector<Label> labels = moodle_labels(name);
  if (labels.empty()) labels = blackboard_labels(name, others);
  if (labels.empty()) labels = brightspace_labels(name);
  return labels.empty() ? canvas_labels(name) : labels;
}

}  // namespace course::tool
