// Prices call options by the formula of Black and Scholes.
#include "../inputs.hpp"

constexpr int n = 1 << 21;

struct Options {
  const float *prices, *strikes, *years;
};

template <class Real>
__device__ float call_value(Options options, int i) {
  const Real rate = 0.02, volatility = 0.3, root_half = 0.70710678118654752;
  const Real price = options.prices[i] + 5, strike = options.strikes[i] + 5,
             years = options.years[i] + 0.25f;
  const Real spread = volatility * sqrt(years);
  const Real upper = (log(price / strike) + rate * years) / spread + spread / 2,
             lower = upper - spread;
  return (price * erfc(-upper * root_half) -
          strike * exp(-rate * years) * erfc(-lower * root_half)) /
         2;
}

__global__ void in_double(Options options, float* values) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = call_value<double>(options, i);
}

__global__ void in_float(Options options, float* values) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = call_value<float>(options, i);
}

__global__ void block_per_portfolio(Options options, float* values) {
  const int size = n / gridDim.x;
  for (int i = blockIdx.x * size + threadIdx.x; i < (blockIdx.x + 1) * size; i += blockDim.x)
    values[i] = call_value<float>(options, i);
}

int main() {
  const Options options{uniform<float>(n, 30), uniform<float>(n, 30), uniform<float>(n, 5)};
  float* values = zeros<float>(n);
  in_double<<<n / 128, 128>>>(options, values);
  in_float<<<n / 128, 128>>>(options, values);
  block_per_portfolio<<<64, 128>>>(options, values);
  return finish();
}
