// A model's tensors, by their PyTorch names. Every shape is checked as it is read.
#pragma once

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

class Weights {
 public:
  // The data is borrowed, and must outlive this object.
  void add(std::string name, const float* data, std::vector<std::size_t> shape);

  bool has(const std::string& name) const { return tensors_.contains(name); }

  // A matrix of any shape, for learning the model's sizes.
  View matrix(const std::string& name) const;
  View matrix(const std::string& name, std::size_t rows, std::size_t columns) const;
  View vector(const std::string& name, std::size_t size) const;

 private:
  struct Tensor {
    const float* data;
    std::vector<std::size_t> shape;
  };

  const Tensor& find(const std::string& name) const;
  const float* checked(const std::string& name, const std::vector<std::size_t>& shape) const;

  std::map<std::string, Tensor> tensors_;
};

}  // namespace factsum::nn
