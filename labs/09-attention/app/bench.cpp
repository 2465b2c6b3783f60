// The benchmark behind `./course bench attention`: softmax beside a copy of the same bytes, and
// then attention in float and in half.

#include "app/comparison.hpp"
#include "app/versions.hpp"

#include <driver/benchmark.hpp>

#include <fmt/format.h>

namespace attention {
namespace {

using driver::Purpose, driver::Role;

void require_no(const std::string& mistake) {
  if (!mistake.empty()) throw driver::Wrong("is wrong: " + mistake);
}

struct Matrix {
  int rows, columns;

  std::size_t elements() const { return std::size_t(rows) * columns; }
  std::size_t bytes() const { return elements() * sizeof(float); }
};

/// The softmax of random logits. Its rate counts one read and one write of each element.
struct Normalising : driver::Job<Matrix, Softmax> {
  Normalising(Matrix matrix, Purpose why)
      : Job(matrix, why, {2 * matrix.bytes(), 2 * matrix.bytes()}) {
    if (why == Purpose::estimate) return;  // An estimate does not depend on the values.
    random = normal_values<float>(matrix.elements(), 1);
    logits.copy_from(random.data());
  }

  double work(Role /*role*/) const override { return 2e-9 * size.bytes(); }
  void launch() override { version(logits.data(), size.rows, size.columns, weights.data()); }

  void check() override {
    CUDA_CHECK(cudaMemset(weights.data(), 0xff, weights.bytes()));
    launch();
    require_no(mistake_in_softmax(random, size.columns, course::to_host(weights)));
  }

  double copy_ms() {
    return course::median_ms([&] {
      CUDA_CHECK(
          cudaMemcpyAsync(weights.data(), logits.data(), size.bytes(), cudaMemcpyDeviceToDevice));
    });
  }

  std::vector<float> random;
  course::DeviceBuffer<float> logits{size.elements()}, weights{size.elements()};
};

/// The attention of random inputs. A GPU multiplies zeros faster, because they take less power.
template <typename Input>
struct Attending : driver::Job<Shape, Attend<Input>> {
  static constexpr bool is_float = std::is_same_v<Input, float>;  // Then unfused needs the scores.

  Attending(Shape shape, Purpose why)
      : Attending::Job(shape, why,
                       {3 * bytes_of<Input>(shape),
                        bytes_of<Input>(shape) + is_float * score_count(shape) * sizeof(float)}),
        arrays{shape, is_float} {
    if (why != Purpose::estimate) random = random_inputs<Input>(shape);
    if (why == Purpose::measure) look_up = look_up_inputs<Input>(shape);
  }

  double work(Role /*role*/) const override { return 1e-12 * operation_count(this->size); }
  void launch() override { this->version(arrays); }

  /// With the mask, some blocks take much longer than others. The blocks in half are so long that
  /// the simulator would sample too few of them.
  bool can_run() const override {
    return this->purpose != Purpose::estimate || !this->size.is_causal || is_float;
  }

  void check() override {
    // A sample of a large output could miss one wrong tile, so first check all of a simple one.
    if (this->purpose == Purpose::measure) require_no(mistake_in_look_up(look_up, o_of(look_up)));
    require_no(compare_with_reference(random, o_of(random)).mistake);
  }

  std::vector<float> o_of(const Inputs<Input>& inputs) {
    arrays.load(inputs);
    launch();
    return converted<float>(course::to_host(arrays.o));
  }

  DeviceArrays<Input> arrays;
  Inputs<Input> random{}, look_up{};
};

/// Returns a table for `heads` heads of `head_size` with `tokens` tokens, plain and causal.
template <typename Input>
auto table_of(const char* type, int heads, int tokens, int head_size) {
  driver::Table<Attending<Input>> table;
  table.name_of = [type](Shape shape) {
    return fmt::format("{}x{}x{} {}{}", shape.heads, shape.queries, shape.head_size, type,
                       shape.is_causal ? " causal" : "");
  };
  for (const bool is_causal : {false, true}) {
    table.sizes.push_back({heads, tokens, tokens, head_size, is_causal});
  }
  table.counted_size = {1, 128, 128, 64, false};
  table.unit = "TFLOP/s";
  return table;
}

}  // namespace
}  // namespace attention

driver::Benchmark driver::benchmark() {
  using namespace attention;
  Table<Normalising> rows;
  rows.name_of = [](Matrix matrix) { return fmt::format("{}x{}", matrix.rows, matrix.columns); };
  rows.sizes = {{65536, 1024}, {16384, 4096}, {4096, 16384}};
  rows.counted_size = {64, 1024};
  rows.unit = "GB/s";
  rows.rows = {{"softmax", Role::version, softmax},
               {"online", Role::version, online_softmax},
               {"tuned softmax", Role::example, softmax_tuned},
               {"copy", &Normalising::copy_ms}};

  auto floats = table_of<float>("float", 16, 4096, 64);
  floats.rows = {{"unfused", Role::version, call_unfused, {9, 1}},
                 {"fused", Role::version, call_fused<attend_fused>, {9, 1}}};

  auto halves = table_of<__half>("half", 64, 8192, 128);
  halves.rows = {{"tensor-cores", Role::version, call_fused<attend_on_tensor_cores>},
                 {"hopper", Role::example, hopper}};
  halves.rows[0].unmet_need = lack_of_sm_80("tensor-cores");
  halves.rows[1].unmet_need = lack_of_hopper();
  return {"attention", {rows, floats, halves}};
}
