#include "bench/stored_estimates.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "system/digest.hpp"
#include "system/json.hpp"

namespace course::tool {
namespace {

/// A point on a curve may share its name and size with a row that is timed in another way.
std::string stored_name_of(const EstimatedRow& row) {
  return row.recorded().name + (row.recorded().is_point() ? ", on its curve at " : " at ") +
         row.size;
}

/// A damaged file counts as none, since a benchmark can make it again.
nlohmann::json stored_cards(const fs::path& file) {
  // Unlike Json, this kind is safe to read at any depth.
  auto document = nlohmann::json::parse(read_file_or_nothing(file), nullptr, false);
  const bool is_whole =
      document.is_object() && document["format"] == 1 && document["cards"].is_object();
  return is_whole ? std::move(document["cards"]) : nlohmann::json::object();
}

}  // namespace

StoredEstimates::StoredEstimates(fs::path file, const fs::path& card)
    : file_(std::move(file)), card_(card.stem()), digest_(digest_of(read_file(card))) {
  const nlohmann::json cards = stored_cards(file_);
  try {
    if (cards.at(card_).at("digest") == digest_) cards.at(card_).at("ms").get_to(times_);
  } catch (const nlohmann::json::exception&) {
    times_.clear();
  }
  std::erase_if(times_, [](const auto& entry) { return entry.second <= 0; });
}

double StoredEstimates::milliseconds_of(const EstimatedRow& row) const {
  const auto found = times_.find(stored_name_of(row));
  return found == times_.end() ? 0 : found->second;
}

const EstimatedRow* StoredEstimates::first_out_of_date(
    const std::vector<EstimatedRow>& rows) const {
  constexpr double tolerance = 0.1;  // Another version of nvcc makes slightly different code.
  const auto found = std::ranges::find_if(rows, [&](const EstimatedRow& row) {
    return std::abs(milliseconds_of(row) - row.milliseconds) > tolerance * row.milliseconds;
  });
  return found == rows.end() ? nullptr : &*found;
}

void StoredEstimates::replace(const std::vector<EstimatedRow>& rows) {
  times_.clear();
  for (const EstimatedRow& row : rows) {
    if (row.milliseconds > 0) times_[stored_name_of(row)] = row.milliseconds;
  }
  save();
}

void StoredEstimates::keep_best(const std::vector<EstimatedRow>& rows) {
  for (const EstimatedRow& row : rows) {
    if (row.recorded().role != "version" || row.milliseconds == 0) continue;
    double& best = times_.try_emplace(stored_name_of(row), row.milliseconds).first->second;
    best = std::min(best, row.milliseconds);
  }
  save();
}

void StoredEstimates::save() const {
  nlohmann::json cards = stored_cards(file_);
  cards[card_] = {{"digest", digest_}, {"ms", times_}};
  write_with_folders(file_, json_by_rows({{"format", 1}, {"cards", cards}}, "ms"));
}

fs::path solution_estimates_file(const fs::path& folder) {
  return folder / "app" / "estimated.json";
}

}  // namespace course::tool
