/// @file
/// What a test may ask of the simulator. Look the functions up with `dlsym`: they are absent on a
/// GPU, and the same binary must run there.
#ifndef COURSE_SIMULATOR_H
#define COURSE_SIMULATOR_H

#include <stdint.h>  // NOLINT(modernize-deprecated-headers): this is a C header.

#ifdef __cplusplus
extern "C" {
#endif

/// Calls `X(name)` for every count; docs/students/simulator.md defines each.
#define COURSE_SIM_COUNTS(X)     \
  X(launches)                    \
  X(warp_instructions)           \
  X(thread_instructions)         \
  X(float_operations)            \
  X(divergent_branches)          \
  X(load_requests)               \
  X(load_sectors)                \
  X(store_requests)              \
  X(store_sectors)               \
  X(stored_bytes)                \
  X(bytes_to_device)             \
  X(bytes_to_host)               \
  X(allocations)                 \
  X(frees)                       \
  X(events_created)              \
  X(events_destroyed)            \
  X(loaded_bytes)                \
  X(wasted_sectors)              \
  X(shared_loads)                \
  X(shared_stores)               \
  X(load_bank_conflicts)         \
  X(store_bank_conflicts)        \
  X(constant_loads)              \
  X(global_atomics)              \
  X(shared_atomics)              \
  X(barriers)                    \
  X(shuffles)                    \
  X(polling_instructions)        \
  X(blocks)                      \
  X(threads)                     \
  X(cooperative_launches)        \
  X(host_waits)                  \
  X(overlapped_bytes)            \
  X(streams_created)             \
  X(streams_destroyed)           \
  X(integer_divisions)           \
  X(busiest_block_bytes)         \
  X(busiest_thread_loaded_bytes) \
  X(busiest_thread_stored_bytes) \
  X(busiest_thread_shared_reads) \
  X(tensor_operations)           \
  X(matrix_loads)                \
  X(async_copy_bytes)            \
  X(prefetched_bytes)            \
  X(local_bytes)

/// Totals since the program started.
struct CourseSimCounts {
#define COURSE_SIM_FIELD(name) uint64_t name;
  COURSE_SIM_COUNTS(COURSE_SIM_FIELD)
#undef COURSE_SIM_FIELD
};

/// Fills in `counts`.
void course_sim_counts(struct CourseSimCounts* counts);

/// Fills in `counts` for the kernels called `name`, which has no namespace or template arguments.
/// What the host does, such as a copy, belongs to no kernel.
void course_sim_kernel_counts(const char* name, struct CourseSimCounts* counts);

/// Fills in `counts` for one `line` of device code and the functions inlined there; with line 0,
/// for the whole file. `file` is the end of its path, such as "tree.cu". A line has no launches.
void course_sim_line_counts(const char* file, uint32_t line, struct CourseSimCounts* counts);

/// Returns how many faults have been reported. A failed launch or call that the program has not
/// noticed by now becomes one.
uint64_t course_sim_faults(void);

/// Says that a test has failed. Any misuse of a call since `course_sim_faults` then becomes a
/// fault, even if its error was fetched: it is the likely cause.
void course_sim_explain_failure(void);

/// Says that the value at byte `offset` of an `array` is wrong. The array has `size` bytes, and is
/// a copy of device memory. A trace then opens on the thread that wrote the value.
void course_sim_wrong_value(const void* array, uint64_t size, uint64_t offset);

/// Makes the `nth` kernel launch from now on fail with `cudaErrorLaunchOutOfResources`, so that a
/// test can see whether its caller notices; 0 is none. Returns what was left of the last request,
/// which is 0 if its call has been refused.
uint32_t course_sim_refuse_launch(uint32_t nth);

/// The same for a copy and for `cudaEventElapsedTime`, which fail with `cudaErrorUnknown`.
uint32_t course_sim_refuse_copy(uint32_t nth);
uint32_t course_sim_refuse_timing(uint32_t nth);

/// Makes the device smaller, so that a test can see whether a launch is sized for the device that
/// it finds. A limit of 0, or one above the usual, gives the usual back.
void course_sim_limit_device(uint32_t multiprocessors, uint32_t threads_per_block);

/// From now on, events and `clock64` read a count of work and not the estimated time, so that a
/// change to the model of time cannot change a mark.
void course_sim_keep_counting_clock(void);

/// Reverses the order in which blocks start and warps take turns: to descending, or from there to
/// ascending. A second call undoes the first.
void course_sim_reverse_order(void);

/// From now on, a missing fence on the reader's side of a flag is a fault and not a warning.
void course_sim_require_reader_fences(void);

/// In the next launch, the first warp that makes an ordinary store to global memory is very slow:
/// it goes on only when no other can. A wait that would give up before then is a fault.
void course_sim_delay_next_launch(void);

/// The same for the next launch whose kernel waits, and the first warp that sets a flag: with a
/// volatile or atomic store, or with an atomic whose result it does not use.
void course_sim_delay_next_signal(void);

/// The same for the first warp that reads a flag after its block has set one.
void course_sim_delay_after_signal(void);

/// Withdraws a request for a delay that no launch has used. Returns how many blocks have ended
/// during delays since the last call.
uint64_t course_sim_end_delay(void);

/// Begins a survey, which shows whether kernels can index a huge array. Returns a device pointer to
/// `size` bytes that take no memory: they read as 0, and drop what is written. Until the survey
/// ends, a launch runs only the first warp of a few blocks, with no checks and no counts.
void* course_sim_begin_survey(uint64_t size, uint64_t goal);

/// Ends the survey. Returns 1 if those warps strayed from the array, or all ended without reaching
/// byte `goal` of it. Returns 0 if one got there, or if they would take too long to tell.
uint32_t course_sim_end_survey(void);

/// From now on, launches run with no checks and no counts, on a device that holds hundreds of
/// blocks. A delay is short. A grid of at least `long_grid` blocks runs only two at each end.
void course_sim_begin_unchecked(uint64_t long_grid);

/// Ends that. Returns 1 if every launch came to its end, and 0 if one was too long or went wrong.
uint32_t course_sim_end_unchecked(void);

/// Returns why the latest launch failed, which its error code does not tell, or "" if it ran.
/// The text lasts until the next launch.
const char* course_sim_launch_problem(void);

#ifdef __cplusplus
}
#endif
#endif
