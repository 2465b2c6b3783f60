#include "intake/listing.hpp"

#include <unistd.h>

#include <algorithm>

#include "intake/archive.hpp"
#include "intake/encoding.hpp"
#include "intake/file_names.hpp"
#include "system/error.hpp"

namespace course::tool {
namespace {

constexpr std::size_t largest_wanted_file = 1 << 20;
constexpr std::size_t largest_inner_archive = 256 << 20;
constexpr std::size_t longest_path = 2048;
constexpr int deepest_archive = 4;
const char* const link_problem = "is a link or a device, and those are not followed";
const char* const size_problem = "is over the limit of 1 MiB";

/// What is left for one archive of a student's, with the archives in it.
struct Allowance {
  std::int64_t entries = 100'000;
  std::int64_t unpacked_bytes = std::int64_t{4} << 30;
  std::int64_t kept_bytes = 32 << 20;

  void spend(std::int64_t& part, std::uint64_t amount) {
    part -= static_cast<std::int64_t>(std::min<std::uint64_t>(amount, INT64_MAX / 2));
    if (part < 0) throw BadArchive("it unpacks to more than the limit");
  }
};

/// `name` lies in the folder `path`. The course keeps old copies of the task files in build/course.
bool is_clutter(const std::string& name, const Strings& path) {
  // People with one name have "." for the other.
  const bool is_moodles =
      name.find("_assignsubmission_") != std::string::npos && !name.starts_with("._");
  const bool is_built =
      !path.empty() && path.back() == "build" && name.find('.') == std::string::npos;
  return (name.starts_with('.') && !is_moodles) || is_built ||
         contains({"__MACOSX", "Thumbs.db", "desktop.ini"}, name);
}

Strings with(Strings path, const std::string& name) {
  path.push_back(name);
  return path;
}

class Lister {
 public:
  Lister(const Lab& lab, const fs::path& left_out) : lab_(lab), left_out_(left_out) {}

  void add_folder(const fs::path& folder, const Strings& path) {
    std::error_code failure;
    std::vector<fs::directory_entry> entries(fs::directory_iterator(folder, failure), {});
    if (failure) throw BadArchive(failure.message());
    std::sort(entries.begin(), entries.end());
    for (const fs::directory_entry& entry : entries) {
      const std::string name = decode_name(entry.path().filename());
      if (is_clutter(name, path) || fs::equivalent(entry, left_out_, failure)) continue;
      const auto status = path.empty() ? entry.status(failure) : entry.symlink_status(failure);
      add_from_disk(entry, status.type(), with(path, name));
    }
  }

  /// `allowance` is null for the whole class's archive, which the instructor vouches for.
  void add_entry(const ArchiveEntry& entry, Strings path, Allowance* allowance, int depth) {
    if (allowance != nullptr) {
      allowance->spend(allowance->entries, 1);
      allowance->spend(allowance->unpacked_bytes, entry.size);
    }
    if (entry.path.size() > longest_path) return;
    const std::size_t outer_parts = path.size();
    for (const fs::path& part : fs::path(replace_all(decode_name(entry.path), "\\", "/"))) {
      if (part.empty() || part == "." || part == "/") continue;
      if (is_clutter(part, path)) return;  // So is "..".
      path.push_back(part);
    }
    if (path.size() == outer_parts) return;

    if (entry.kind == EntryKind::link) {
      items.push_back({.path = path, .problem = link_problem});
    } else if (entry.kind == EntryKind::file && archive_ending(path.back()) > 0) {
      add_inner_archive(entry, path, allowance, depth + 1);
    } else if (entry.kind == EntryKind::file && could_be_wanted(lab_, path.back())) {
      add_wanted(path, entry.read(largest_wanted_file));
      if (allowance != nullptr) allowance->spend(allowance->kept_bytes, items.back().bytes.size());
    } else {
      items.push_back({path, entry.kind == EntryKind::folder});
    }
  }

  std::vector<Item> items;

 private:
  /// A container that fails half way leaves nothing but its problem.
  template <typename Fill>
  void add_container(const Strings& path, Fill fill) {
    const std::size_t start = items.size();
    items.push_back({path, true});
    try {
      fill();
    } catch (const BadArchive& failure) {
      items.resize(start + 1);
      items.back().problem = "cannot be opened (" + decode_name(failure.what()) + ")";
    }
  }

  void add_from_disk(const fs::path& file, fs::file_type type, const Strings& path) {
    if (type == fs::file_type::directory) {
      add_container(path, [&] { add_folder(file, path); });
    } else if (type != fs::file_type::regular) {
      items.push_back({.path = path, .problem = link_problem});
    } else if (archive_ending(path.back()) > 0) {
      Allowance allowance;
      add_container(path, [&] {
        visit_archive(file, [&](const auto& each) { add_entry(each, path, &allowance, 1); });
      });
    } else if (!could_be_wanted(lab_, path.back())) {
      items.push_back({path});
    } else if (access(file.c_str(), R_OK) != 0) {
      items.push_back({.path = path, .problem = "may not be read"});
    } else if (fs::file_size(file) > largest_wanted_file) {
      items.push_back({.path = path, .problem = size_problem});
    } else {
      add_wanted(path, read_file(file));
    }
  }

  void add_inner_archive(const ArchiveEntry& entry, const Strings& path, Allowance* outer,
                         int depth) {
    Allowance own;
    Allowance* const allowance = outer != nullptr ? outer : &own;
    const std::string bytes = depth > deepest_archive ? "" : entry.read(largest_inner_archive);
    allowance->spend(allowance->unpacked_bytes, bytes.size());
    add_container(path, [&] {
      if (depth > deepest_archive) throw BadArchive("it lies inside too many archives");
      if (bytes.size() > largest_inner_archive) throw BadArchive("it is over 256 MiB");
      visit_archive(std::string_view(bytes),
                    [&](const auto& each) { add_entry(each, path, allowance, depth); });
    });
  }

  void add_wanted(const Strings& path, const std::string& bytes) {
    const bool fits = bytes.size() <= largest_wanted_file;
    items.push_back({path, false, fits ? bytes : "", fits ? "" : size_problem});
  }

  const Lab& lab_;
  const fs::path& left_out_;
};

}  // namespace

std::vector<Item> list_items(const Lab& lab, const fs::path& root, const fs::path& left_out) {
  std::error_code unknown;
  if (!fs::exists(root, unknown)) {
    throw Error(exit_usage, root.string() + ": no such file or folder");
  }
  Lister lister(lab, left_out);
  try {
    if (fs::is_directory(root)) {
      lister.add_folder(root, {});
    } else {
      visit_archive(root, [&](const auto& each) { lister.add_entry(each, {}, nullptr, 0); });
    }
  } catch (const BadArchive& failure) {
    throw Error(exit_usage,
                "cannot read " + root.string() + " as a folder or an archive: " + failure.what());
  }
  return std::move(lister.items);
}

}  // namespace course::tool
