#include "intake/archive.hpp"

#ifdef COURSE_HAS_ARCHIVE
#include <archive.h>
#include <archive_entry.h>
#endif

#include <array>
#include <clocale>
#include <ctime>
#include <memory>

#include "system/error.hpp"
#include "system/interrupt.hpp"
#include "system/text.hpp"

namespace course::tool {

std::string without_archive_ending(const std::string& name) {
  for (const std::string ending : {".tar.gz", ".tar.bz2", ".tar.xz", ".zip", ".tar", ".tgz", ".7z",
                                   ".rar", ".gz", ".bz2", ".xz"}) {
    if (lower_case(name).ends_with(ending)) return name.substr(0, name.size() - ending.size());
  }
  return name;
}

#ifdef COURSE_HAS_ARCHIVE

namespace {

/// libarchive gives names in the thread's locale, and in the "C" locale it gives up on most.
class Utf8Locale {
 public:
  Utf8Locale() : locale_(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), old_(uselocale(locale_)) {}
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() {
    uselocale(old_);
    if (locale_ != nullptr) freelocale(locale_);
  }

 private:
  locale_t locale_;
  locale_t old_;
};

[[noreturn]] void fail_on(archive* reader) {
  const char* const cause = archive_error_string(reader);
  throw BadArchive(cause != nullptr ? cause : "it is damaged");
}

std::string read_entry(archive* reader, std::size_t most) {
  std::string bytes;
  std::array<char, 65536> buffer;
  while (bytes.size() <= most) {
    const la_ssize_t count = archive_read_data(reader, buffer.data(), buffer.size());
    if (count < 0) fail_on(reader);
    if (count == 0) break;
    bytes.append(buffer.data(), count);
  }
  return bytes;
}

EntryKind kind_of(archive_entry* entry) {
  if (archive_entry_filetype(entry) == AE_IFDIR) return EntryKind::folder;
  const bool is_plain =
      archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr;
  return is_plain ? EntryKind::file : EntryKind::link;
}

int open_source(archive* reader, const ArchiveSource& source) {
  const auto* const bytes = std::get_if<std::string_view>(&source);
  return bytes != nullptr
             ? archive_read_open_memory(reader, bytes->data(), bytes->size())
             : archive_read_open_filename(reader, std::get<fs::path>(source).c_str(), 1 << 16);
}

}  // namespace

void visit_archive(const ArchiveSource& source, const EntryVisitor& visit) {
  const Utf8Locale locale;
  const std::unique_ptr<archive, int (*)(archive*)> owner(archive_read_new(), archive_read_free);
  archive* const reader = owner.get();
  // Not every format: some run other programs, and one reads files that the archive merely names.
  for (const auto support : {archive_read_support_format_zip, archive_read_support_format_tar,
                             archive_read_support_format_7zip, archive_read_support_format_rar,
                             archive_read_support_format_rar5, archive_read_support_filter_gzip,
                             archive_read_support_filter_bzip2, archive_read_support_filter_xz}) {
    support(reader);
  }
  if (open_source(reader, source) != ARCHIVE_OK) fail_on(reader);
  archive_entry* entry = nullptr;
  for (int status = 0; (status = archive_read_next_header(reader, &entry)) != ARCHIVE_EOF;) {
    throw_if_interrupted();
    const char* const path = status < ARCHIVE_WARN ? nullptr : archive_entry_pathname(entry);
    if (path == nullptr) fail_on(reader);
    visit({path, kind_of(entry), static_cast<std::uint64_t>(archive_entry_size(entry)),
           [&](std::size_t most) { return read_entry(reader, most); }});
  }
}

bool is_archive(const ArchiveSource& source) {
  bool has_entry = false;
  try {
    visit_archive(source, [&](const ArchiveEntry&) {
      has_entry = true;
      throw BadArchive("enough is known");
    });
  } catch (const BadArchive&) {
    return has_entry;
  }
  return false;
}

std::string zip_of(const std::map<std::string, std::string>& files) {
  const Utf8Locale locale;
  std::string bytes;
  const auto keep = [](archive*, void* text, const void* more, std::size_t size) -> la_ssize_t {
    static_cast<std::string*>(text)->append(static_cast<const char*>(more), size);
    return static_cast<la_ssize_t>(size);
  };
  const std::unique_ptr<archive, int (*)(archive*)> owner(archive_write_new(), archive_write_free);
  archive* const writer = owner.get();
  archive_write_set_format_zip(writer);
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_write_open(writer, &bytes, nullptr, keep, nullptr);
  for (const auto& [path, text] : files) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), path.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(text.size()));
    if (archive_write_header(writer, entry.get()) < ARCHIVE_WARN ||
        archive_write_data(writer, text.data(), text.size()) < 0) {
      fail_on(writer);
    }
  }
  if (archive_write_close(writer) != ARCHIVE_OK) fail_on(writer);
  return bytes;
}

#else

std::string zip_of(const std::map<std::string, std::string>& /*files*/) { return ""; }

bool is_archive(const ArchiveSource& /*source*/) { return false; }

void visit_archive(const ArchiveSource& source, const EntryVisitor& /*visit*/) {
  throw Error(exit_missing, "reading " + std::get<fs::path>(source).string() +
                                " needs libarchive. Install libarchive-dev and run ./course "
                                "doctor, or without root: COURSE_SETUP=conda ./course doctor");
}

#endif

}  // namespace course::tool
