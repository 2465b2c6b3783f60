// Adds up the embeddings of each sentence's tokens.
#include "../inputs.hpp"

constexpr int vocabulary = 50000, features = 128, sentences = 4096, length = 20;

__global__ void sentence_per_thread(const float* table, const int* tokens, float* sums) {
  const int sentence = blockIdx.x * blockDim.x + threadIdx.x;
  for (int feature = 0; feature < features; ++feature) {
    float sum = 0;
    for (int i = 0; i < length; ++i)
      sum += table[tokens[sentence * length + i] * features + feature];
    sums[sentence * features + feature] = sum;
  }
}

__global__ void token_per_block(const float* table, const int* tokens, float* sums) {
  atomicAdd(&sums[blockIdx.x / length * features + threadIdx.x],
            table[tokens[blockIdx.x] * features + threadIdx.x]);
}

__global__ void sentence_per_block(const float* table, const int* tokens, float* sums, int count) {
  float sum = 0;
  for (int i = 0; i < count; ++i)
    sum += table[tokens[blockIdx.x * count + i] * features + threadIdx.x];
  sums[blockIdx.x * features + threadIdx.x] = sum;
}

__global__ void sentence_per_warp(const float4* table, const int* tokens, float4* sums) {
  const int sentence = blockIdx.x * blockDim.y + threadIdx.y, lane = threadIdx.x;
  const int token = lane < length ? tokens[sentence * length + lane] : 0;
  float4 sum = {};
  for (int i = 0; i < length; ++i) {
    const float4 part = table[__shfl_sync(~0u, token, i) * (features / 4) + lane];
    sum = {sum.x + part.x, sum.y + part.y, sum.z + part.z, sum.w + part.w};
  }
  sums[sentence * (features / 4) + lane] = sum;
}

int main() {
  float *table = uniform<float>(vocabulary * features), *sums = zeros<float>(sentences * features);
  int* tokens = uniform<int>(sentences * length, vocabulary);
  sentence_per_thread<<<sentences / 64, 64>>>(table, tokens, sums);
  token_per_block<<<sentences * length, features>>>(table, tokens,
                                                    zeros<float>(sentences * features));
  sentence_per_block<<<sentences, features>>>(table, tokens, sums, length);
  sentence_per_warp<<<sentences / 4, dim3(32, 4)>>>(reinterpret_cast<float4*>(table), tokens,
                                                    reinterpret_cast<float4*>(sums));
  return finish();
}
