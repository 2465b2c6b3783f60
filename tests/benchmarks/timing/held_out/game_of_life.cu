// Advances Conway's Game of Life on a board whose edges wrap around.
#include "../inputs.hpp"

using Cell = unsigned char;
constexpr int side = 2048, tile = 32, words_per_row = side / 4;

__device__ bool lives(int alive, int total) { return total == 3 || (alive && total == 4); }

__global__ void integer_cells(const int* board, int* next, int size) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int total = 0;
  for (int row = y - 1; row <= y + 1; ++row)
    for (int column = x - 1; column <= x + 1; ++column)
      total += board[(row + size) % size * size + (column + size) % size];
  next[y * size + x] = lives(board[y * size + x], total);
}

__global__ void byte_cells(const Cell* board, Cell* next) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int total = 0;
  for (int row = -1; row <= 1; ++row)
    for (int column = -1; column <= 1; ++column)
      total += board[((y + row) & (side - 1)) * side + ((x + column) & (side - 1))];
  next[y * side + x] = lives(board[y * side + x], total);
}

__global__ void shared_cells(const Cell* board, Cell* next) {
  __shared__ Cell staged[tile + 2][tile + 2];
  const int left = blockIdx.x * tile, top = blockIdx.y * tile;
  for (int y = threadIdx.y; y < tile + 2; y += tile)
    for (int x = threadIdx.x; x < tile + 2; x += tile)
      staged[y][x] = board[((top + y - 1) & (side - 1)) * side + ((left + x - 1) & (side - 1))];
  __syncthreads();  // Other threads loaded this cell's neighbours.
  int total = 0;
  for (int i = 0; i < 9; ++i) total += staged[threadIdx.y + i / 3][threadIdx.x + i % 3];
  next[(top + threadIdx.y) * side + left + threadIdx.x] =
      lives(staged[threadIdx.y + 1][threadIdx.x + 1], total);
}

__global__ void four_cells_per_word(const unsigned* board, unsigned* next) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
  unsigned totals = 0;
  for (int step = -1; step <= 1; ++step) {
    const unsigned* row = board + ((y + step) & (side - 1)) * words_per_row;
    const unsigned left = row[(x - 1) & (words_per_row - 1)],
                   right = row[(x + 1) & (words_per_row - 1)];
    totals += row[x] + (row[x] << 8 | left >> 24) + (row[x] >> 8 | right << 24);
  }
  const unsigned cells = board[y * words_per_row + x];
  const unsigned differences = ((totals - cells) | cells) ^ 0x03030303;  // Zero where a cell lives.
  next[y * words_per_row + x] = ~(differences + 0x0f0f0f0f) >> 4 & 0x01010101;
}

int main() {
  int* integers = uniform<int>(side * side, 1.5);
  Cell *board = uniform<Cell>(side * side, 1.5), *next = zeros<Cell>(side * side);
  integer_cells<<<dim3(side / 16, side / 16), dim3(16, 16)>>>(integers, zeros<int>(side * side),
                                                              side);
  byte_cells<<<dim3(side / 64, side / 4), dim3(64, 4)>>>(board, next);
  shared_cells<<<dim3(side / tile, side / tile), dim3(tile, tile)>>>(board, next);
  unsigned* boards[] = {reinterpret_cast<unsigned*>(board), reinterpret_cast<unsigned*>(next)};
  for (int step = 0; step < 4; ++step)
    four_cells_per_word<<<dim3(words_per_row / 128, side), 128>>>(boards[step % 2],
                                                                  boards[1 - step % 2]);
  return finish();
}
