// A model's tensors, by their PyTorch names. Every shape is checked as it is read.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "nn/buffer.hpp"

namespace factsum::nn {

// A view of a matrix, or of some of its columns. A vector is one row.
struct View {
  const float* data = nullptr;
  std::size_t rows = 0, columns = 0, stride = 0;

  View slice(std::size_t first, std::size_t count) const {
    return {data + first, rows, count, stride};
  }
  Matrix copy() const;
};

// A view of a matrix that is stored either as floats, or as int8 with a scale for each row.
struct Table {
  const float* floats = nullptr;
  const std::int8_t* bytes = nullptr;
  const float* scales = nullptr;
  std::size_t rows = 0, columns = 0;

  void read(std::size_t row, float* to) const;
  Matrix copy() const;
};

class Weights {
 public:
  // The data is borrowed, and must outlive this object.
  void add(std::string name, const float* data, std::vector<std::size_t> shape);
  void add(std::string name, const std::int8_t* data, std::vector<std::size_t> shape);

  bool has(const std::string& name) const { return tensors_.contains(name); }

  // A matrix of any shape, for learning the model's sizes.
  View matrix(const std::string& name) const;
  View matrix(const std::string& name, std::size_t rows, std::size_t columns) const;
  View vector(const std::string& name, std::size_t size) const;

  // A matrix that may be int8, with its scales in the tensor `name`.scale.
  Table table(const std::string& name, std::size_t rows, std::size_t columns) const;
  Table table(const std::string& name, std::size_t columns) const;  // of any number of rows

 private:
  struct Tensor {
    const float* data;
    const std::int8_t* bytes;  // in place of `data`
    std::vector<std::size_t> shape;
  };

  const Tensor& find(const std::string& name) const;
  const Tensor& find_matrix(const std::string& name) const;
  const Tensor& find(const std::string& name, const std::vector<std::size_t>& shape) const;
  const float* checked(const std::string& name, const std::vector<std::size_t>& shape) const;

  std::map<std::string, Tensor> tensors_;
};

}  // namespace factsum::nn
