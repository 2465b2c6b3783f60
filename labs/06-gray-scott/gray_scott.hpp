/// @file
/// Lab 06, Gray-Scott: the model, how a field is stored, and the contract of every task.
#pragma once

#include <course/device_buffer.hpp>
#include <course/not_started.hpp>

#include <cstddef>

/// Lab 06: two chemicals that react and spread, and how to get their pictures off the device.
///
/// Every function throws course::CudaError if a launch or a copy fails, passes on what the objects
/// that it calls throw, and frees all that it allocated, even then.
namespace gray_scott {

/// The constants of the equations. With `L(a)` the sum of `weight * (neighbour - centre)` over the
/// 3 by 3 cells around a cell, one step makes
///
///     u' = u + dt * (diffusion_u * L(u) - u*v*v + feed * (1 - u))
///     v' = v + dt * (diffusion_v * L(v) + u*v*v - (feed + kill) * v)
struct Model {
  /// `weights[0][0]` is for the neighbour above and to the left, and `[0][2]` above and to the
  /// right.
  float weights[3][3] = {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}};
  float diffusion_u = 0.1f;   ///< How fast u spreads.
  float diffusion_v = 0.05f;  ///< How fast v spreads.
  float feed = 0.014f;        ///< How fast u is topped up, and v washed out.
  float kill = 0.054f;        ///< How fast v decays besides.
  float dt = 1;               ///< The length of a step.
};

/// The most rows, and the most columns.
inline constexpr int max_side = 65535;

/// The size of a field, and where its cells lie in its array.
///
/// Around the cells is a *border*, one cell wide, which keeps the values that it was given. It is
/// rows -1 and `rows`, and columns -1 and `columns`. To its left and right is *padding*, so that
/// column 0 of every row starts at a multiple of 128 bytes. Padding may hold anything, NaN
/// included, and may be read and overwritten.
struct Grid {
  int rows;     ///< From 1 to #max_side.
  int columns;  ///< From 1 to #max_side.

  /// The floats before column 0 in a stored row. The last of them is the border.
  static constexpr int margin = 32;

  /// Returns the floats from one row to the next.
  __host__ __device__ int pitch() const { return margin + (columns / margin + 1) * margin; }

  /// Returns the place of a cell, or of the border or padding, in a field's array.
  __host__ __device__ std::size_t index(int row, int column) const {
    return std::size_t(row + 1) * pitch() + (margin + column);
  }

  /// Returns the floats in a field's array.
  std::size_t field_size() const { return std::size_t(rows + 2) * pitch(); }

  /// Returns the floats in a *frame*: the cells of v, row by row, with no border and no padding.
  std::size_t frame_size() const { return std::size_t(rows) * columns; }
};

/// Both fields: two arrays of Grid::field_size() floats.
struct Fields {
  float* u;  ///< The food.
  float* v;  ///< What feeds on it, and what the frames show.
};

/// Task 1, in step.cu: queues one step in `stream`, and does not wait for it.
///
/// @param model The constants.
/// @param grid The size.
/// @param from The fields now, on the device. They are not changed.
/// @param to Other fields on the device, whose cells get the result. Their border is the same as
///   that of `from`, and must stay so.
/// @param stream Where the work goes.
void step(const Model& model, const Grid& grid, Fields from, Fields to, cudaStream_t stream);

/// Something that does up to `max_steps` steps in one call: task 1, the challenge, or a test's own.
struct Stepper {
  /// As step_many(), for `steps` from 1 to `max_steps`.
  void (*advance)(const Model& model, const Grid& grid, Fields from, Fields to, int steps,
                  cudaStream_t stream);
  int max_steps;  ///< 1 or more.
};

/// Makes frames, one after another. The program uses your TimeLoop, and the tests their own.
class Simulation {
 public:
  virtual ~Simulation() = default;

  /// Queues the steps up to the next frame in `stream`, and does not wait. Use one stream for all
  /// calls.
  ///
  /// @return The device array of the field v that will then hold the frame. The work of the next
  ///   call may overwrite it.
  virtual const float* advance(cudaStream_t stream) = 0;
};

/// Takes frames on the host, to save them or to check them.
class FrameSink {
 public:
  virtual ~FrameSink() = default;

  /// Takes the next frame: Grid::frame_size() floats in *host* memory, which have arrived there.
  /// They are not used after the call. It may be slow, and it may throw, as on a full disk.
  virtual void take(const float* frame) = 0;
};

/// Task 2, in time_loop.cu, first half: the loop over time, between two pairs of fields.
class TimeLoop : public Simulation {
 public:
  /// Allocates both pairs, and puts the start on the device.
  ///
  /// @param model The constants.
  /// @param grid The size.
  /// @param host_start The fields with their border, in *host* memory, which are not used later.
  /// @param stepper What does the steps. Give it as many in a call as it can take.
  /// @param steps_a_frame 1 or more.
  TimeLoop(const Model& model, const Grid& grid, Fields host_start, Stepper stepper,
           int steps_a_frame);

  const float* advance(cudaStream_t stream) override;

 private:
  Model model_;
  Grid grid_;
  Stepper stepper_;
  int steps_a_frame_;
  course::DeviceBuffer<float> u_, v_, spare_u_, spare_v_;
};

/// What to get off the device.
struct Film {
  Grid grid;           ///< The simulation's.
  int frames;          ///< How many times to advance it, and so how many frames; 1 or more.
  std::size_t budget;  ///< The most *bytes* of device memory to allocate; at least one frame's.
};

/// Task 2, second half: hands each frame of `film` to `sink`, in order, and then returns.
///
/// Each frame goes straight from the field to the host, in one `cudaMemcpy2D` that leaves the
/// border and the padding behind. Host memory does not grow with the number of frames.
void move_directly(Simulation& simulation, const Film& film, FrameSink& sink);

/// Task 3, in batches.cu: does what move_directly() does, with fewer and larger copies to the host.
///
/// It gathers as many frames on the device as the budget holds, and then copies them together. The
/// budget may be far more than the film needs, or than the device has.
void move_in_batches(Simulation& simulation, const Film& film, FrameSink& sink);

/// Task 4, in overlap.cu: does what move_directly() does, while the device goes on computing.
///
/// A frame travels to pinned memory, where the sink gets it, beside the steps of a later frame.
/// Whenever the sink works, the next frame's steps are already queued. It keeps to the budget too.
void move_overlapped(Simulation& simulation, const Film& film, FrameSink& sink);

/// Any function with the contract of move_directly().
using Mover = void (*)(Simulation& simulation, const Film& film, FrameSink& sink);

/// Task 5, the challenge, in fused.cu: returns the most steps that step_many() takes, from 3 to 32.
int max_fused_steps();

/// The challenge: does what `steps` calls of step() would, in one launch and one trip through
/// memory. `steps` is from 1 to max_fused_steps(). The handout gives the budget.
void step_many(const Model& model, const Grid& grid, Fields from, Fields to, int steps,
               cudaStream_t stream);

}  // namespace gray_scott
