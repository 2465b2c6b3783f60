// Arithmetic on floats and doubles. An approximate instruction gets the correctly rounded result,
// which is within the error that PTX allows it.
#include "isa/lanewise.hpp"

namespace sim::isa {
namespace {

/// Vector code serves the usual case, which is rounding to nearest and no other modifier.
template <typename Lambda>
bool arithmetic(Decoder& decoder, Lambda operation) {
  return decoder.take_float_modifiers() ? scalar(decoder, operation)
                                        : vectorised(decoder, operation);
}

template <typename Lambda>
bool counted(Decoder& decoder, Lambda operation) {
  decoder.out.is_float_arithmetic = true;
  return arithmetic(decoder, operation);
}

template <typename Lambda>
bool math_function(Decoder& decoder, Lambda operation) {
  decoder.take_one_of({"approx", "full"});
  decoder.take_float_modifiers();
  return scalar(decoder, operation);
}

/// A number wins over NaN, and -0 is less than +0.
template <typename T>
T smaller(T a, T b) {
  return std::isnan(a) || b < a || (b == a && std::signbit(b)) ? b : a;
}

template <typename T>
bool decode_test(Decoder& d) {
  switch (d.require_one_of({"finite", "infinite", "number", "notanumber", "normal", "subnormal"})) {
    case 0: return scalar(d, [](T a) { return std::isfinite(a); });
    case 1: return scalar(d, [](T a) { return std::isinf(a); });
    case 2: return scalar(d, [](T a) { return !std::isnan(a); });
    case 3: return scalar(d, [](T a) { return std::isnan(a); });
    case 4: return scalar(d, [](T a) { return std::isnormal(a) || a == 0; });
    default: return scalar(d, [](T a) { return std::fpclassify(a) == FP_SUBNORMAL; });
  }
}

template <typename T>
bool decode_typed(Decoder& d) {
  if (d.is("add")) return counted(d, [](T a, T b) { return a + b; });
  if (d.is("sub")) return counted(d, [](T a, T b) { return a - b; });
  if (d.is("mul")) return counted(d, [](T a, T b) { return a * b; });
  if (d.is("fma") || d.is("mad"))
    return counted(d, [](T a, T b, T c) { return std::fma(a, b, c); });
  if (d.is("neg")) return arithmetic(d, [](T a) { return -a; });
  if (d.is("abs")) return arithmetic(d, [](T a) { return std::abs(a); });
  if (d.is("div")) {
    d.take_one_of({"approx", "full"});
    return arithmetic(d, [](T a, T b) { return a / b; });
  }
  if (d.is("min")) return math_function(d, [](T a, T b) { return smaller(a, b); });
  if (d.is("max")) return math_function(d, [](T a, T b) { return -smaller(-a, -b); });
  if (d.is("copysign")) return math_function(d, [](T sign, T b) { return std::copysign(b, sign); });
  if (d.is("rcp")) return math_function(d, [](T a) { return 1 / a; });
  if (d.is("sqrt")) return math_function(d, [](T a) { return std::sqrt(a); });
  if (d.is("rsqrt"))
    return math_function(d, [](T a) { return static_cast<T>(1 / std::sqrt(double{a})); });
  if (d.is("sin")) return math_function(d, [](T a) { return std::sin(a); });
  if (d.is("cos")) return math_function(d, [](T a) { return std::cos(a); });
  if (d.is("tanh")) return math_function(d, [](T a) { return std::tanh(a); });
  if (d.is("ex2")) return math_function(d, [](T a) { return std::exp2(a); });
  if (d.is("lg2")) return math_function(d, [](T a) { return std::log2(a); });
  return d.is("testp") && decode_test<T>(d);
}

}  // namespace

bool decode_float(Decoder& decoder) {
  return with_float(decoder.type(), [&]<typename T>(T) { return decode_typed<T>(decoder); });
}

}  // namespace sim::isa
