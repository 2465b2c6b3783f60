// What a programmer does about each limit and each costly operation.

#include <fmt/format.h>

#include "profile/advice.hpp"
#include "profile/wording.hpp"

namespace course::tool {
namespace {

/// No real kernel keeps DRAM busy all of the time.
constexpr double near_the_limit = 0.7;
constexpr double enough_occupancy = 0.5;

const std::map<std::string, std::string> bound_remedies{
    {"issue",
     "The rate of issuing instructions is the limit, so only fewer instructions help. Move work "
     "out of loops, unroll short loops, and let each thread handle several elements, so that it "
     "computes its indices once."},
    {"float",
     "The float units are the limit, so only less arithmetic helps. Compute a repeated value once, "
     "and write a * b + c where you can, which is one fused multiply-add."},
    {"double",
     "Arithmetic in double is slower than in float. Use float if it is precise enough. A constant "
     "such as 0.5 is a double and makes its whole expression double, so write 0.5f."},
    {"integer",
     "The integer units are the limit, and they often compute indices. Compute an index once and "
     "add a stride to it, and use int for an index that cannot be larger than 2 billion."},
    {"special functions",
     "The few units that compute roots, reciprocals, exponentials and sines are the limit. Compute "
     "a repeated value once, and multiply by a reciprocal in place of dividing many times."},
    {"shared memory",
     "The kernel makes more accesses than shared memory can serve. Keep a value that a thread uses "
     "again in a register, for example by letting each thread compute several results."},
    {"L1",
     "The kernel makes more loads and stores than the L1 cache can serve. Keep a value that a "
     "thread uses again in a register, for example by letting each thread compute several results, "
     "and load four floats at once as a float4."},
    {"constant",
     "Constant memory serves one address at a time, so it is fast only when all threads of a warp "
     "read the same one. Put a table that threads read at different places in shared or global "
     "memory."},
    {"L2",
     "The kernel moves more data than the L2 cache can serve. If several threads of a block need "
     "the same data, load it once into shared memory (tiling). Otherwise, use smaller types."},
    {"host memory",
     "The kernel reaches into the host's memory, which is far slower than the card's own. Copy the "
     "data to memory from cudaMalloc first, above all if the kernel reads it more than once."},
    {"atomics",
     "Atomic operations on one address run one after another. Combine values first in a register, "
     "a warp or shared memory, so that each block makes one atomic operation per result. Then use "
     "fewer blocks that each do more."},
    {"memory latency",
     "Warps spend their time waiting for loads, and too few loads are on their way at once. Let "
     "each thread start several independent loads before it uses any of them, or load four floats "
     "at once as a float4."},
    {"dependent instructions",
     "Each instruction waits for the result of the one before it. Give each thread independent "
     "work, such as several partial sums or several elements."},
    {"barriers",
     "Warps spend their time at __syncthreads(), waiting for the slowest warp of their block. Do "
     "more work between barriers, use shuffles inside a warp, or use smaller blocks so that others "
     "can run while one waits."},
    {"too few blocks",
     "Many multiprocessors have no block to run for much of the time. Divide the work among more "
     "blocks."},
    {"block starts",
     "Each block does so little that the card cannot start blocks fast enough. Launch fewer "
     "blocks: give each 256 threads or more, and give each thread several elements."},
    {"uneven blocks",
     "A few blocks run much longer than the rest, and the card waits for them. Give the blocks "
     "equal amounts of work, or divide the long pieces among several blocks."},
    {"launch",
     "The kernel does so little that the fixed cost of a launch is most of its time. Give each "
     "launch more work, or join several small kernels into one."}};

/// The first whose key is a part of the operation's name applies.
const std::vector<std::pair<std::string, std::string>> operation_remedies{
    {"pow",
     "Write a small whole power as a product: dx * dx in place of pow(dx, 2), which computes in "
     "double even when dx is a float. For other powers of a float, use powf."},
    {"integer",
     "A GPU has no instruction for / or % on integers. Make the divisor a constant that the "
     "compiler knows, or use a two-dimensional launch so that no index needs dividing."},
    {"division in double",
     "Use float if it is precise enough, with constants such as 3.0f. If the divisor repeats, "
     "compute its reciprocal once and multiply by that."},
    {"division", "If the divisor repeats, compute its reciprocal once and multiply by that."},
    {"square root",
     "To compare distances, compare their squares. For a float use sqrtf, or rsqrtf if you divide "
     "by the root."},
    {"register spill",
     "The thread needs more registers than it may have, so some values live in local memory, which "
     "is as slow as global memory. Keep fewer values at a time, or relax __launch_bounds__."},
    {"local array",
     "An array stays in registers only if the compiler knows every index. Otherwise it lives in "
     "local memory, which is as slow as global memory. Unroll the loops over it with #pragma "
     "unroll, or move it to shared memory."},
    {"conversion",
     "Keep a computation in one type. A constant such as 0.5 is a double, and so turns a float "
     "into a double and back: write 0.5f."},
    {"double",
     "Use the float version of the function, such as sinf or expf, if it is precise enough."}};

std::string remedy_for_dram(const KernelEstimate& estimate) {
  if (estimate.share < near_the_limit) {
    return "DRAM is the busiest unit, but it is not full. Keep more bytes on their way: let each "
           "thread load several elements, or four floats at once as a float4. Moving fewer bytes "
           "helps too.";
  }
  return "The kernel is near the limit of DRAM bandwidth, so only moving fewer bytes helps. Use "
         "smaller types, or join kernels so that a result is used before it is written to global "
         "memory.";
}

std::string remedy_for_occupancy_limit(const LaunchShape& shape) {
  if (shape.occupancy_limit == "registers") {
    return fmt::format(
        "Each thread has {} registers. Keep fewer values at a time, or ask the compiler for fewer "
        "registers with __launch_bounds__.",
        shape.registers);
  }
  if (shape.occupancy_limit == "shared memory") {
    return fmt::format(
        "Each block has {} bytes of shared memory. Use less, or give the block more threads.",
        with_commas(shape.shared_bytes));
  }
  return fmt::format("Only {} of {} fit on a multiprocessor. Try 256 threads per block.",
                     number_of(shape.blocks_per_multiprocessor, "block"),
                     number_of(shape.threads_per_block, "thread"));
}

}  // namespace

std::string remedy_for_bound(const KernelEstimate& estimate) {
  if (estimate.bound == "DRAM") return remedy_for_dram(estimate);
  const auto found = bound_remedies.find(estimate.bound);
  return found == bound_remedies.end() ? "Make the costliest lines do less." : found->second;
}

std::string remedy_for_operation(const std::string& operation) {
  for (const auto& [key, remedy] : operation_remedies) {
    if (operation.find(key) != std::string::npos) return remedy;
  }
  return "It takes many instructions, so compute it once where its value repeats.";
}

std::string remedy_for_idle_card(const LaunchShape& shape, const ModelledCard& card) {
  if (2 * shape.multiprocessors_used > card.multiprocessors) return "";
  return fmt::format(
      "The launch has {}, so it uses only {} of the card's {} multiprocessors. If there is enough "
      "work, divide it among more blocks: the card can run {} such blocks at once.",
      number_of(shape.blocks, "block"), shape.multiprocessors_used, card.multiprocessors,
      with_commas(shape.blocks_per_multiprocessor * card.multiprocessors));
}

std::string remedy_for_occupancy(const LaunchShape& shape, const ModelledCard& card) {
  if (shape.achieved_occupancy > enough_occupancy) return "";
  const std::string finding = fmt::format(
      "The occupancy is only {}, so a multiprocessor has few other warps to run while one waits. ",
      as_percentage(shape.achieved_occupancy));
  if (const auto room = shape.blocks_per_multiprocessor * card.multiprocessors;
      2 * shape.blocks <= room) {
    return finding + fmt::format("Launch more threads: the card has room for {} blocks, not {}.",
                                 with_commas(room), with_commas(shape.blocks));
  }
  if (shape.occupancy <= enough_occupancy) return finding + remedy_for_occupancy_limit(shape);
  if (3 * shape.achieved_occupancy > shape.occupancy) return "";
  return finding +
         "A block keeps its place until its last warp ends, so give its warps equal amounts of "
         "work, or use smaller blocks.";
}

}  // namespace course::tool
