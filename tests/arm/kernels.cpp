// The int8 product and attention against plain references, on each instruction set that the
// processor has. It needs no Python, so .ci/try-arm can run it under an emulator.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>

#include "nn/linear.hpp"
#include "runtime/isa.hpp"

namespace {

using namespace factsum::nn;
using std::size_t;
using Floats = std::vector<float>;

std::minstd_rand chance;

Floats noise(size_t n) {
  Floats values(n);
  for (float& value : values) value = chance() % 2001 / 1000.f - 1;
  return values;
}

void require(const char* what, double found, double expected, double within) {
  if (std::fabs(found - expected) <= within) return;
  std::printf("%s: %.9g, but expected %.9g to within %g\n", what, found, expected, within);
  std::exit(1);
}

void check_product(const Kernels& kernels, size_t rows, size_t inputs, size_t outputs) {
  std::vector<std::int8_t> weights(outputs * inputs);
  for (size_t i = 0; i < weights.size(); ++i)  // the first two rows would saturate 16 bits
    weights[i] = i < inputs ? 127 : i < 2 * inputs ? -128 : int(chance() % 256) - 128;
  const Floats bias = noise(outputs), scales(outputs, 0.002f);
  const Table table{nullptr, weights.data(), scales.data(), outputs, inputs};
  Arena arena;
  const Linear layer(kernels, std::span(&table, 1), bias.data(), Outliers::kExact, arena);

  // Rounding does not change a row of zeros and one other value, even with outliers.
  Floats x = noise(rows * inputs);
  const auto exact = [](size_t r) { return r % 4 != 3; };
  for (size_t r = 0; r < rows; ++r) {
    float* row = &x[r * inputs];
    for (size_t k = 0; k < inputs && exact(r); ++k) row[k] = row[k] < -0.5f ? 0 : r % 2 ? -1 : 1;
    if (r % 4 == 2 && inputs > 60) row[r % inputs] = 40.3f, row[inputs - 1] = -77.7f;
  }

  Floats y(rows * outputs), gelu(y.size()), alone(outputs);
  layer(x.data(), inputs, rows, y.data(), outputs);
  layer(x.data(), inputs, rows, gelu.data(), outputs, Activation::kGelu);
  for (size_t r = 0; r < rows; ++r) {
    layer(&x[r * inputs], inputs, 1, alone.data(), outputs);
    for (size_t out = 0; out < outputs; ++out) {
      double sum = bias[out];
      for (size_t k = 0; k < inputs; ++k)
        sum += double(x[r * inputs + k]) * weights[out * inputs + k] * scales[out];
      const double found = y[r * outputs + out];
      require("product", found, sum, exact(r) ? 5e-4 : 0.004 * std::sqrt(inputs));
      require("row alone", alone[out], found, 0);
      require("GELU", gelu[r * outputs + out], found * std::erfc(-found / std::sqrt(2)) / 2, 7e-4);
    }
  }
}

void check_attention(const Kernels& kernels, size_t tokens, size_t size) {
  const size_t stride = 3 * size;
  Floats x = noise(tokens * stride + Head::kOverread), y(tokens * size);
  for (float& value : x) value *= 3;
  Floats scratch(Head::scratch(tokens, size));
  const Head head{&x[0], &x[size], &x[2 * size], stride, tokens, size};
  kernels.attend(head, scratch.data(), y.data(), size);
  for (size_t q = 0; q < tokens; ++q) {
    std::vector<double> mixed(size);
    double total = 0;
    for (size_t j = 0; j < tokens; ++j) {
      double score = 0;
      for (size_t d = 0; d < size; ++d)
        score += head.queries[q * stride + d] * head.keys[j * stride + d];
      const double power = std::exp(score / std::sqrt(size));
      total += power;
      for (size_t d = 0; d < size; ++d) mixed[d] += power * head.values[j * stride + d];
    }
    for (size_t d = 0; d < size; ++d) require("attention", y[q * size + d], mixed[d] / total, 2e-5);
  }
}

}  // namespace

int main() {
  for (const std::string& isa : factsum::available_isas()) {
    setenv("FACTSUM_ISA", isa.c_str(), 1);
    const Kernels& kernels = select_kernels();
    require("has int8 products", kernels.int8 != nullptr, isa != "baseline", 0);
    for (size_t rows = 1; rows <= 13; ++rows) check_product(kernels, rows, 69, 75);
    check_product(kernels, 8, 384, 64);
    check_product(kernels, 200, 3, 2);
    for (const size_t tokens : {1, 4, 9, 17, 33}) {
      for (const size_t size : {1, 23, 32}) check_attention(kernels, tokens, size);
    }
    std::printf("%s\n", isa.c_str());
  }
}
