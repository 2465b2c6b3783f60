#include "site/site_map.hpp"

#include <fmt/format.h>

#include "bench/chart.hpp"
#include "labs/given_files.hpp"
#include "labs/lab.hpp"
#include "labs/starter.hpp"
#include "system/error.hpp"

namespace course::tool {
namespace {

bool is_deck(const fs::path& file) {
  return file.filename() == "deck.md" && file.parent_path().parent_path() == "slides";
}

bool is_picture(const fs::path& file) {
  return contains({".gif", ".jpeg", ".jpg", ".png", ".svg"}, lower_case(file.extension()));
}

}  // namespace

SiteMap::SiteMap(fs::path root) : root_(std::move(root)), labs_(load_labs(root_)) {
  add("README.md");
  for (const Lab& lab : labs_) add(handout_of(lab));
  for (const std::string& file : files_below(root_, "slides")) {
    if (is_deck(file)) add(file);
  }
  std::ranges::sort(decks_);
  std::ranges::sort(listings_);
}

const Lab* SiteMap::lab_of(const fs::path& file) const {
  const auto lab = std::ranges::find(labs_, file.parent_path() / "README.md", handout_of);
  return lab == labs_.end() ? nullptr : &*lab;
}

const Lab* SiteMap::lab_charted_in(const fs::path& file) const {
  const fs::path pictures = file.parent_path();
  return file == pictures.parent_path() / recorded_chart_name ? lab_of(pictures) : nullptr;
}

bool SiteMap::is_shown(const fs::path& file) const {
  return *file.begin() != "solutions" && *file.begin() != ".." && file.is_relative() &&
         !fs::is_directory(root_ / file);
}

void SiteMap::add(const fs::path& file) {
  if (!is_shown(file) || !contracts_in(file).empty()) return;
  const bool is_markdown = file.extension() == ".md";
  Strings& kind = is_deck(file)      ? decks_
                  : is_markdown      ? pages_
                  : is_picture(file) ? pictures_
                                     : listings_;
  if (contains(kind, file.string())) return;
  kind.push_back(file);
  if (!is_markdown) return;
  rewrite_links(read(file), [&](const Link& link) {
    if (!link.is_local()) return link.words;
    const fs::path target = link.file(file);
    if (lab_charted_in(target) == nullptr && !fs::exists(root_ / target)) {
      throw Error(exit_usage, fmt::format("{} links to {}, which is not there",
                                          (root_ / file).string(), link.target));
    }
    add(target);
    return link.words;
  });
}

std::string SiteMap::read(const fs::path& file) const {
  if (const Lab* lab = lab_charted_in(file)) {
    return recorded_chart(root_ / "labs" / lab->name, lab->title);
  }
  if (const Lab* lab = lab_of(file)) {
    const fs::path solution = root_ / "solutions" / lab->name / file.filename();
    if (file.extension().string().starts_with(".cu") && fs::exists(solution)) {
      return make_starter(read_file(solution), solution);
    }
  }
  return read_file(root_ / file);
}

std::string SiteMap::contracts_in(const fs::path& file) const {
  if (file.extension() != ".hpp" || lab_of(file) == nullptr) return {};
  const std::string keyword = "namespace ";
  for (const std::string& line : split_lines(read(file))) {
    if (!line.starts_with(keyword)) continue;
    return trim(line.substr(keyword.size(), line.find('{') - keyword.size()));
  }
  return {};
}

std::string SiteMap::address(const Link& link, const fs::path& page) const {
  fs::path file = link.file(page);
  if (!is_shown(file)) return {};
  if (is_picture(file)) return replace_all(file, " ", "%20");
  if (const std::string name = contracts_in(file); !name.empty()) {
    return "group__" + replace_all(name, "_", "__") + "__contracts.html";
  }
  const std::string anchor = link.anchor();
  if (is_deck(file)) {
    return file.replace_extension(".html").string() + (anchor.empty() ? "" : "#" + anchor);
  }
  const bool has_section = !anchor.empty() && file.extension() == ".md";
  return label_of(file) + ".html" + (has_section ? "#" + label_of(file, anchor) : "");
}

std::string label_of(const fs::path& file, const std::string& anchor) {
  std::string name = replace_all(replace_all(file, "/README.md", ""), ".md", "");
  // Doxygen would spell each of these differently in the page's address.
  for (const char* mark : {"/", ".", "_"}) name = replace_all(name, mark, " ");
  const std::string label = file == "README.md" ? "index" : anchor_of(trim(name));
  return anchor.empty() ? label : label + "_" + replace_all(anchor_of(anchor), "-", "_");
}

}  // namespace course::tool
