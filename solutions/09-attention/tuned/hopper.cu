// Attention in half precision, tuned for Hopper. This is not a task: read it after tensor_cores.cu
// and lab 07's hopper.cu.
//
// The plan: the limit is the rate of the tensor cores, but the exponentials take half as long as
// the products do. So the softmax must run while the tensor cores are busy with something else.
//
// - A block's job is a tile of 128 queries. It goes through the keys 128 at a time.
// - Three threads, the producers, tell TMA to copy the tiles of Q, K and V into shared memory.
// - Two warpgroups, the consumers, have 64 queries each. They take turns to start their products,
//   so that one calculates its softmax while the tensor cores work for the other.
// - A consumer also weighs the scores of one step while V is multiplied for the step before.
// - The keys are taken from last to first, because then only the first step needs a mask.

#include "hopper.hpp"

#include "hopper_products.cuh"

#include <course/cuda_check.hpp>
#include <hopper/instructions.cuh>
#include <hopper/tensor_map.cuh>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace attention {
namespace {

using namespace hopper;

constexpr int tile_side = 128;   // The queries of a job, and the keys of a step.
constexpr int box_columns = 64;  // TMA's swizzle allows a box to be 128 bytes wide.
constexpr int product_depth = 16;

constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;
constexpr int warpgroup_size = 4 * warp_size;
constexpr int consumer_count = 2;
constexpr int consumer_threads = consumer_count * warpgroup_size;
constexpr int block_size = consumer_threads + warpgroup_size;

template <int head_size>
struct alignas(1024) Tile {  // The swizzle repeats every 1024 bytes.
  __half boxes[head_size / box_columns][tile_side][box_columns];

  /// Describes the part that begins at `row` and `column` to wgmma, which counts in 16 bytes.
  __device__ std::uint64_t part(int row, int column) const {
    const int elements =
        (column / box_columns * tile_side + row) * box_columns + column % box_columns;
    return describe(boxes, sizeof boxes[0]) + elements / 8;
  }
};

/// Carries tiles from one producer to the consumers. `index` counts all the tiles that it carries.
template <int head_size, int stage_count>
class Ring {
 public:
  __device__ void initialise() {
    for (Barrier& barrier : filled_) barrier.initialise(1);
    for (Barrier& barrier : emptied_) barrier.initialise(consumer_threads / warp_size);
  }

  /// Starts to load a tile, as soon as its stage is free.
  __device__ void fill(unsigned index, const CUtensorMap& map, int head, int row) {
    const unsigned stage = index % stage_count;
    emptied_[stage].wait(index / stage_count - 1);
    filled_[stage].arrive_and_expect(sizeof stages_[stage]);
    for (int box = 0; box < head_size / box_columns; ++box) {
      load_box(stages_[stage].boxes[box], map, head, row, box * box_columns, filled_[stage]);
    }
  }

  __device__ const Tile<head_size>& wait_for(unsigned index) {
    filled_[index % stage_count].wait(index / stage_count);
    return stages_[index % stage_count];
  }

  /// Tells the producer that this warp has finished with a tile.
  __device__ void release(unsigned index) {
    if (threadIdx.x % warp_size == 0) emptied_[index % stage_count].arrive();
  }

 private:
  Tile<head_size> stages_[stage_count];
  Barrier filled_[stage_count], emptied_[stage_count];
};

template <int head_size>
struct Shared {
  Ring<head_size, 1> q;
  Ring<head_size, 2> k, v;
};

struct Maps {
  CUtensorMap q, k, v;
};

struct Job {
  int head;
  int top;       // The first query.
  int last_key;  // Where the last tile of keys begins that the queries can see.
};

__host__ __device__ int tiles_for(int count) { return (count + tile_side - 1) / tile_side; }
__host__ __device__ int job_count(Shape shape) { return shape.heads * tiles_for(shape.queries); }

/// The jobs of a head are neighbours, so they share K and V in the L2 cache. Its last queries come
/// first, because the causal mask leaves them the most work.
__device__ Job find_job(int number, Shape shape) {
  const int per_head = tiles_for(shape.queries);
  const int top = (per_head - 1 - number % per_head) * tile_side;
  const int last_key = (tiles_for(shape.keys) - 1) * tile_side;
  return {number / per_head, top, shape.is_causal ? min(top, last_key) : last_key};
}

/// All the work of producer 0, 1 or 2. Each has one ring, so a full ring holds up no other.
template <int head_size>
__device__ void produce(int producer, const Maps& maps, Shape shape, Shared<head_size>& shared) {
  unsigned index = 0;
  for (int number = blockIdx.x; number < job_count(shape); number += gridDim.x) {
    const Job job = find_job(number, shape);
    if (producer == 0) shared.q.fill(index++, maps.q, job.head, job.top);
    for (int first = job.last_key; first >= 0; first -= tile_side) {
      if (producer == 1) shared.k.fill(index++, maps.k, job.head, first);
      if (producer == 2) shared.v.fill(index++, maps.v, job.head, first);
    }
  }
}

// A consumer's thread has parts of two rows. Element i of its scores or outputs lies in its row
// row_of(i), which is 0 or 1, and in the tile's column own_column(i).
using Scores = float[tile_side / 2];
using Weights = unsigned[tile_side / product_depth][4];  // Pairs of halves.

__device__ int row_of(int i) { return i / 2 % 2; }
__device__ int own_column(int i) { return i / 4 * 8 + threadIdx.x % 4 * 2 + i % 2; }
__device__ int own_query(int row, Job job) {
  return job.top + threadIdx.x / warp_size * 16 + row * 8 + threadIdx.x % warp_size / 4;
}

// These two functions combine the values of the four lanes that share a row.
__device__ float row_maximum(float value) {
  value = fmaxf(value, __shfl_xor_sync(all_lanes, value, 1));
  return fmaxf(value, __shfl_xor_sync(all_lanes, value, 2));
}
__device__ float row_sum(float value) {
  value += __shfl_xor_sync(all_lanes, value, 1);
  return value + __shfl_xor_sync(all_lanes, value, 2);
}

__device__ float fast_exp2(float x) {
  asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

/// Rounds two floats to halves. One that is too large becomes the largest half, and not infinity.
__device__ unsigned pack(float left, float right) {
  unsigned pair;
#if CUDART_VERSION >= 12010
  asm("cvt.rn.satfinite.f16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(right), "f"(left));
#else  // CUDA 12.0 has no .satfinite for halves.
  const auto limit = [](float x) { return fabsf(x) > 65504 ? copysignf(65504, x) : x; };
  asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(limit(right)), "f"(limit(left)));
#endif
  return pair;
}

/// The online softmax of a thread's two rows.
template <int head_size>
class Softmax {
 public:
  using Outputs = float[head_size / 2];

  /// Turns the scores into weights. The outputs so far then need rescale().
  __device__ void weigh(Scores& scores) {
    float largest[2] = {-FLT_MAX, -FLT_MAX};
#pragma unroll
    for (int i = 0; i < tile_side / 2; ++i)
      largest[row_of(i)] = fmaxf(largest[row_of(i)], scores[i]);
    move_base(0, row_maximum(largest[0]));
    move_base(1, row_maximum(largest[1]));

    // One multiply-add scales a score and subtracts the scaled base. But the rounding of that base
    // would spoil the weights if it were huge, so then the subtraction comes first.
    float shifts[2] = {-bases_[0] * scale, -bases_[1] * scale};
    if (__any_sync(all_lanes, fmaxf(fabsf(shifts[0]), fabsf(shifts[1])) > 512)) {
#pragma unroll
      for (int i = 0; i < tile_side / 2; ++i) scores[i] -= bases_[row_of(i)];
      shifts[0] = shifts[1] = 0;
    }
#pragma unroll
    for (int i = 0; i < tile_side / 2; ++i) {
      scores[i] = fast_exp2(fmaf(scores[i], scale, shifts[row_of(i)]));
      sums_[row_of(i)] += scores[i];
    }
  }

  __device__ void rescale(Outputs& outputs) const {
    if (__all_sync(all_lanes, corrections_[0] == 1 && corrections_[1] == 1)) return;
#pragma unroll
    for (int i = 0; i < head_size / 2; ++i) outputs[i] *= corrections_[row_of(i)];
  }

  __device__ float sum(int row) const { return row_sum(sums_[row]); }

 private:
  // This is log2(e) / sqrt(head_size), because the hardware calculates powers of 2.
  static constexpr float scale = 1.44269504F / (head_size == 64 ? 8 : 11.3137085F);

  /// The base is what is subtracted from the scores. It need not be their maximum, as long as the
  /// weights fit in halves. So it moves only if one would pass 2^8, and rescale() is rarely needed.
  __device__ void move_base(int row, float largest) {
    const float base = (largest - bases_[row]) * scale > 8 ? largest : bases_[row];
    corrections_[row] = fast_exp2((bases_[row] - base) * scale);
    sums_[row] *= corrections_[row];
    bases_[row] = base;
  }

  float bases_[2] = {-FLT_MAX, -FLT_MAX};
  float sums_[2] = {};  // Of this thread's keys only.
  float corrections_[2];
};

__device__ void mask(Scores& scores, Job job, Shape shape) {
#pragma unroll
  for (int i = 0; i < tile_side / 2; ++i) {
    const int end = shape.is_causal ? min(shape.keys, own_query(row_of(i), job) + 1) : shape.keys;
    if (own_column(i) >= end - job.last_key) scores[i] = -INFINITY;
  }
}

__device__ void round_to_halves(const Scores& scores, Weights& weights) {
#pragma unroll
  for (int i = 0; i < tile_side / 2; i += 2) {
    weights[i / 8][i / 2 % 4] = pack(scores[i], scores[i + 1]);
  }
}

template <int head_size>
__device__ void start_scores(int consumer, const Tile<head_size>& q, const Tile<head_size>& k,
                             Scores& scores) {
  const int top = consumer * (tile_side / consumer_count);
  begin_products();
#pragma unroll
  for (int p = 0; p < head_size; p += product_depth) {
    start_product_with_transpose(scores, q.part(top, p), k.part(0, p), p > 0);
  }
  commit_products();
}

template <int head_size>
__device__ void start_values(const Weights& weights, const Tile<head_size>& v,
                             float (&outputs)[head_size / 2]) {
  begin_products();
#pragma unroll
  for (int p = 0; p < tile_side; p += product_depth) {
    start_product(outputs, weights[p / product_depth], v.part(p, 0));
  }
  commit_products();
}

// A consumer waits for its turn at its own barrier, where the other one arrives without waiting.
// Barrier 0 belongs to __syncthreads().
__device__ void wait_for_turn(int consumer) {
  asm volatile("bar.sync %0, %1;" ::"r"(1 + consumer), "n"(consumer_threads) : "memory");
}
__device__ void end_turn(int consumer) {
  asm volatile("bar.arrive %0, %1;" ::"r"(2 - consumer), "n"(consumer_threads) : "memory");
}

template <int head_size>
__device__ void store_outputs(const float (&outputs)[head_size / 2],
                              const Softmax<head_size>& softmax, Job job, __half* o, Shape shape) {
#pragma unroll
  for (int row = 0; row < 2; ++row) {
    const float scale = __fdividef(1, softmax.sum(row));
    const int query = own_query(row, job);
    if (query >= shape.queries) continue;
    __half* first = o + (static_cast<std::size_t>(job.head) * shape.queries + query) * head_size;
#pragma unroll
    for (int i = 2 * row; i < head_size / 2; i += 4) {
      *reinterpret_cast<unsigned*>(first + own_column(i)) =
          pack(outputs[i] * scale, outputs[i + 1] * scale);
    }
  }
}

/// All the work of consumer 0 or 1.
template <int head_size>
__device__ void consume(int consumer, __half* o, Shape shape, Shared<head_size>& shared) {
  if (consumer == 1) end_turn(consumer);  // Consumer 0 has the first turn.
  unsigned jobs_done = 0;
  unsigned step = 0;  // Counted through all the jobs.
  for (int number = blockIdx.x; number < job_count(shape); number += gridDim.x) {
    const Job job = find_job(number, shape);
    const Tile<head_size>& q = shared.q.wait_for(jobs_done);
    Softmax<head_size> softmax;
    Scores scores;
    Weights weights;
    float outputs[head_size / 2] = {};

    start_scores(consumer, q, shared.k.wait_for(step), scores);
    finish_products(scores);
    shared.k.release(step);
    if (shape.is_causal || shape.keys % tile_side != 0) mask(scores, job, shape);
    softmax.weigh(scores);
    round_to_halves(scores, weights);

    for (int keys_left = job.last_key; keys_left > 0; keys_left -= tile_side, ++step) {
      const Tile<head_size>& next_k = shared.k.wait_for(step + 1);
      wait_for_turn(consumer);
      start_scores(consumer, q, next_k, scores);
      start_values(weights, shared.v.wait_for(step), outputs);
      end_turn(consumer);

      finish_products<1>(scores);
      shared.k.release(step + 1);
      softmax.weigh(scores);
      // This wait could come later. Here, its loop keeps the compiler from moving the exponentials
      // behind the wait for the outputs.
      if (keys_left > tile_side) shared.k.wait_for(step + 2);

      finish_products(outputs);
      shared.v.release(step);
      softmax.rescale(outputs);
      round_to_halves(scores, weights);
    }

    shared.q.release(jobs_done++);
    start_values(weights, shared.v.wait_for(step), outputs);
    finish_products(outputs);
    shared.v.release(step++);
    store_outputs(outputs, softmax, job, o, shape);
  }
}

template <int head_size>
__global__ void __launch_bounds__(block_size, 1)
    hopper_kernel(const __grid_constant__ Maps maps, __half* o, Shape shape) {
  extern __shared__ __align__(1024) std::byte memory[];
  auto& shared = *reinterpret_cast<Shared<head_size>*>(memory);
  if (threadIdx.x == 0) {
    shared.q.initialise();
    shared.k.initialise();
    shared.v.initialise();
  }
  __syncthreads();  // No thread may use a barrier before it is initialised.

  // The shuffle shows the compiler that all lanes agree, so it keeps one copy for the whole warp.
  const int warpgroup = __shfl_sync(all_lanes, threadIdx.x / warpgroup_size, 0);
  if (warpgroup == consumer_count) {
    shrink_registers_to<24>();
    const int producer = threadIdx.x % warpgroup_size / warp_size;
    if (producer < 3 && threadIdx.x % warp_size == 0) produce(producer, maps, shape, shared);
  } else {
    grow_registers_to<240>();
    consume(warpgroup, o, shape, shared);
  }
}

/// Each head is a matrix of its own in the map, so TMA fills in zeros after its last row.
CUtensorMap map_heads(const __half* elements, cuuint64_t rows, Shape shape) {
  const cuuint64_t heads = shape.heads;
  const cuuint64_t columns = shape.head_size;
  const cuuint64_t row_bytes = columns * sizeof(__half);
  return make_map(elements, {columns, rows, heads}, {row_bytes, rows * row_bytes},
                  {box_columns, tile_side, 1});
}

/// If all jobs are equally long, one block per SM does many of them, and loads its next tiles while
/// it finishes a job. Otherwise each job has a block, and the GPU gives it to the first free SM.
int block_count(Shape shape) {
  if (shape.is_causal) return job_count(shape);
  int device = 0;
  int sm_count = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&sm_count, cudaDevAttrMultiProcessorCount, device));
  return std::min(sm_count, job_count(shape));
}

}  // namespace

void attend_on_hopper(const __half* q, const __half* k, const __half* v, __half* o, Shape shape) {
  const auto kernel = shape.head_size == 64 ? hopper_kernel<64> : hopper_kernel<128>;
  const int bytes = shape.head_size == 64 ? sizeof(Shared<64>) : sizeof(Shared<128>);
  CUDA_CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
  const Maps maps = {map_heads(q, shape.queries, shape), map_heads(k, shape.keys, shape),
                     map_heads(v, shape.keys, shape)};
  kernel<<<block_count(shape), block_size, bytes>>>(maps, o, shape);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace attention
