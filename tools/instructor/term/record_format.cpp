// The record's entries as JSON, and as they are recovered from a folder that has no record.

#include <algorithm>

#include "labs/given_files.hpp"
#include "term/record.hpp"

namespace course::tool {
namespace {

template <typename Value>
Json stored_or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

template <typename Value>
std::optional<Value> restored_or_none(const Json& value) {
  return value.is_null() ? std::nullopt : std::optional(value.get<Value>());
}

Json stored_work(const Submission& work, const Store& store) {
  const Arrival& arrival = work.arrival;
  return {{"name", work.who.name},
          {"group", work.who.group},
          {"section", work.who.section},
          {"own_keys", work.who.own_keys},
          {"listing", work.who.listing},
          {"is_stray", work.who.is_stray},
          {"files", store.add(work.tasks)},
          {"parcels", work.parcels},
          {"sources", work.sources},
          {"written", work.written},
          {"doubts", work.doubts},
          {"leads", work.leads},
          {"unused", work.unused},
          {"papers", work.papers},
          {"notes", work.notes},
          {"holds", work.holds},
          {"is_late", stored_or_null(arrival.is_late)},
          {"late_by", stored_or_null(arrival.late_by)},
          {"at", stored_or_null(arrival.at)},
          {"due", stored_or_null(arrival.due)},
          {"hand_back", work.hand_back},
          {"sender", work.sender},
          {"is_missing", work.is_missing}};
}

Submission restored_work(const std::string& student, const Json& object, const Store& store) {
  const auto time = [&](const char* name) { return restored_or_none<Seconds>(object.at(name)); };
  return {.who = {.student = student,
                  .name = object.at("name"),
                  .group = object.at("group"),
                  .section = object.at("section"),
                  .own_keys = object.at("own_keys"),
                  .listing = object.at("listing"),
                  .is_stray = object.at("is_stray")},
          .tasks = store.files(object.at("files")),
          .parcels = object.at("parcels"),
          .sources = object.at("sources"),
          .written = object.at("written"),
          .doubts = object.at("doubts"),
          .leads = object.at("leads"),
          .unused = object.at("unused"),
          .papers = object.at("papers"),
          .notes = object.at("notes"),
          .holds = object.at("holds"),
          .arrival = {restored_or_none<bool>(object.at("is_late")), time("late_by"), time("at"),
                      time("due")},
          .hand_back = object.at("hand_back"),
          .sender = object.at("sender"),
          .is_missing = object.at("is_missing")};
}

/// The files in results/, by student.
std::map<std::string, std::pair<std::string, Json>> results_in(const fs::path& out) {
  std::map<std::string, std::pair<std::string, Json>> results;
  for (const std::string& file : files_below(out, "results")) {
    const Json result = Json::parse(read_file(out / file), nullptr, false);
    if (result.contains("student")) results[result["student"]] = {file, result};
  }
  return results;
}

}  // namespace

Json stored_entry(const Record::Entry& entry, const Store& store) {
  Json object{{"student", entry.student},
              {"judged", entry.judged},
              {"names", entry.names},
              {"uploads", entry.uploads},
              {"sender", entry.sender}};
  if (entry.work) object["work"] = stored_work(*entry.work, store);
  if (entry.mark) object.update({{"mark", entry.mark->text}, {"causes", entry.mark->causes}});
  return object;
}

Record::Entry restored_entry(const Json& object, const Store& store) {
  Record::Entry entry{.student = object.at("student"),
                      .judged = object.at("judged"),
                      .names = object.at("names"),
                      .uploads = object.at("uploads"),
                      .sender = object.at("sender")};
  if (object.contains("work")) entry.work = restored_work(entry.student, object["work"], store);
  if (object.contains("mark")) entry.mark = {object["mark"], object.at("causes")};
  return entry;
}

std::vector<Record::Entry> entries_from_results(const fs::path& out, Strings& outputs) {
  std::vector<Record::Entry> entries;
  for (const auto& [student, found] : results_in(out)) {
    const auto& [file, result] = found;
    append(outputs, {file, "feedback/" + fs::path(file).stem().string() + ".html"});
    const double total = std::min(result.value("score", 0.0) + result.value("extra_credit", 0.0),
                                  result.value("max_score", 0.0));
    const std::string status = result.value("status", "");
    Record::Entry& entry = entries.emplace_back(student);
    entry.mark = {status == "needs-review" ? status : format_points(total)};
    for (const Json& task : result.at("labs").at(0).at("tasks")) {
      entry.old_statuses[task.at("name")] = task.at("status");
    }
  }
  return entries;
}

bool was_graded_on(const Record::Entry& entry, const Files& files, const Store& store) {
  const std::optional<ClassPlan> plan = entry.old_statuses.empty() ? std::nullopt : store.plan();
  if (!plan) return false;
  const fs::path file = store.verdict_file(plan->fingerprint, store.key_for(files));
  const Json verdict = Json::parse(read_file_or_nothing(file), nullptr, false);
  return std::ranges::all_of(entry.old_statuses, [&](const auto& task) {
    const auto& [name, status] = task;
    if (!verdict.contains(name)) return false;
    // A task whose file was in doubt has the verdict of one with no file.
    const std::string stored = verdict[name].value("status", "");
    return stored == status || (status == "needs-review" && stored != "passed");
  });
}

}  // namespace course::tool
