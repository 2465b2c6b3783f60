#include "profile/profile.hpp"

#include <algorithm>

#include "building/workspace.hpp"
#include "system/json.hpp"

namespace course::tool {
namespace {

void add_counts(Counts& sum, const Counts& more) {
  for (const auto& [name, count] : more) sum[name] += count;
}

KernelProfile& profile_called(const std::string& name, std::vector<KernelProfile>& profiles) {
  for (KernelProfile& profile : profiles) {
    if (profile.name == name) return profile;
  }
  return profiles.emplace_back(KernelProfile{name});
}

/// The innermost line of `chain` that the reader wrote, if there is one.
std::vector<SourceLine> readers_line(const std::vector<SourceLine>& chain,
                                     const FileFilter& is_readers) {
  for (const SourceLine& where : chain) {
    if (is_readers(where.file)) return {where};
  }
  return {};
}

std::optional<KernelEstimate> estimate_called(const std::string& name,
                                              const std::vector<KernelCounts>& kernels) {
  std::vector<KernelEstimate> parts;
  for (const KernelCounts& kernel : kernels) {
    if (kernel.name == name && kernel.estimate) parts.push_back(*kernel.estimate);
  }
  if (parts.empty()) return std::nullopt;
  const auto longest = std::ranges::max_element(parts, {}, &KernelEstimate::microseconds);
  KernelEstimate sum = *longest;
  parts.erase(longest);
  for (const KernelEstimate& part : parts) {
    sum.microseconds += part.microseconds;
    sum.dram_bytes += part.dram_bytes;
    sum.costs.insert(sum.costs.end(), part.costs.begin(), part.costs.end());
  }
  return sum;
}

}  // namespace

std::vector<KernelProfile> make_profiles(const std::vector<KernelCounts>& kernels,
                                         const FileFilter& is_readers) {
  std::vector<KernelProfile> profiles;
  for (const KernelCounts& kernel : kernels) {
    KernelProfile& profile = profile_called(kernel.name, profiles);
    profile.launches += kernel.launches;
    for (const auto& [chain, counts] : kernel.lines) {
      const std::vector<SourceLine> own = readers_line(chain, is_readers);
      add_counts(own.empty() ? profile.elsewhere : profile.lines[own.front()], counts);
      add_counts(profile.total, counts);
    }
  }
  for (KernelProfile& profile : profiles) {
    profile.estimate = estimate_called(profile.name, kernels);
    if (!profile.estimate) continue;
    for (LineCost& cost : profile.estimate->costs)
      cost.chain = readers_line(cost.chain, is_readers);
  }
  return profiles;
}

std::vector<KernelProfile> profile_answers(const Workspace& workspace,
                                           const std::vector<KernelCounts>& kernels) {
  std::vector<KernelProfile> profiles = make_profiles(kernels, [&](const std::string& file) {
    return std::ranges::any_of(workspace.lab().tasks,
                               [&](const Task& task) { return workspace.file(task).path == file; });
  });
  std::erase_if(profiles, [](const KernelProfile& kernel) { return kernel.lines.empty(); });
  return profiles;
}

std::uint64_t count_in(const Counts& counts, const std::string& name) {
  const auto found = counts.find(name);
  return found == counts.end() ? 0 : found->second;
}

std::string profile_json(const std::vector<KernelProfile>& kernels, const ModelledCard& card) {
  Json entries = Json::array();
  for (const KernelProfile& kernel : kernels) {
    if (!kernel.estimate) continue;
    entries.push_back({{"name", kernel.name},
                       {"launches", kernel.launches},
                       {"estimated_us", kernel.estimate->microseconds},
                       {"bound", kernel.estimate->bound}});
  }
  return json_text({{"format", 1}, {"card", card.name}, {"kernels", entries}});
}

}  // namespace course::tool
