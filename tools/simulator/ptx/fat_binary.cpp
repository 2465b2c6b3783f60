#include "ptx/fat_binary.hpp"

#include <cstdint>
#include <cstring>

#include "report/unsupported.hpp"

// NVIDIA does not document this layout. It is what CUDA 12 and 13 write, so every field is checked.
namespace sim::ptx {
namespace {

struct Wrapper {
  std::uint32_t magic;
  std::uint32_t version;
  const std::byte* container;
};

struct ContainerHeader {
  std::uint32_t magic;
  std::uint16_t version;
  std::uint16_t header_size;
  std::uint64_t size;
};

struct EntryHeader {
  std::uint16_t kind;
  std::uint16_t version;
  std::uint32_t header_size;
  std::uint64_t payload_size;
  std::uint32_t compressed_size;
  std::uint32_t unknown;
  std::uint32_t code_version;
  std::uint32_t architecture;
};

constexpr std::uint32_t wrapper_magic = 0x466243b1;
constexpr std::uint32_t container_magic = 0xba55ed50;
constexpr std::uint16_t ptx_kind = 1;
constexpr std::uint32_t simulated_architecture = 75;

void expect_layout(bool holds) {
  if (!holds) throw Unsupported("the program's fat binary is damaged, or from an unknown toolkit");
}

template <typename Header>
Header read_header(std::span<const std::byte> bytes) {
  expect_layout(bytes.size() >= sizeof(Header));
  Header header{};
  std::memcpy(&header, bytes.data(), sizeof header);
  return header;
}

ContainerHeader read_container_header(std::span<const std::byte> bytes) {
  const auto header = read_header<ContainerHeader>(bytes);
  expect_layout(header.magic == container_magic && header.header_size == sizeof header);
  return header;
}

}  // namespace

std::span<const std::byte> unwrap_fat_binary(const void* wrapper) {
  const auto& [magic, version, container] = *static_cast<const Wrapper*>(wrapper);
  expect_layout(magic == wrapper_magic);
  if (version != 1) throw Unsupported("relocatable device code; compile without -rdc");
  const ContainerHeader header = read_container_header({container, sizeof(ContainerHeader)});
  return {container, header.header_size + header.size};
}

std::string_view find_ptx(std::span<const std::byte> container) {
  const ContainerHeader header = read_container_header(container);
  expect_layout(header.size <= container.size() - sizeof header);
  for (auto rest = container.subspan(sizeof header, header.size); !rest.empty();) {
    const auto entry = read_header<EntryHeader>(rest);
    expect_layout(entry.header_size >= sizeof entry && entry.header_size <= rest.size() &&
                  entry.payload_size <= rest.size() - entry.header_size);
    if (entry.kind == ptx_kind && entry.architecture == simulated_architecture) {
      if (entry.compressed_size != 0) {
        throw Unsupported("compressed PTX; compile with -Xfatbin -compress=false");
      }
      const std::string_view text(reinterpret_cast<const char*>(rest.data()) + entry.header_size,
                                  entry.payload_size);
      return text.substr(0, text.find('\0'));
    }
    rest = rest.subspan(entry.header_size + entry.payload_size);
  }
  throw Unsupported(
      "a program with no compute_75 PTX; compile with -gencode arch=compute_75,code=compute_75");
}

}  // namespace sim::ptx
