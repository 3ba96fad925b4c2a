#include "nn/weights.hpp"

#include <algorithm>
#include <stdexcept>

namespace factsum::nn {
namespace {

std::string describe(const std::vector<std::size_t>& shape) {
  std::string text;
  for (const auto size : shape) text += (text.empty() ? "" : ", ") + std::to_string(size);
  return "(" + text + ")";
}

}  // namespace

Matrix View::copy() const {
  Matrix matrix;
  matrix.reshape(rows, columns);
  for (std::size_t r = 0; r < rows; ++r) std::copy_n(data + r * stride, columns, matrix[r]);
  return matrix;
}

void Table::read(std::size_t row, float* to) const {
  if (bytes == nullptr) {
    std::copy_n(floats + row * columns, columns, to);
  } else {
    const std::int8_t* from = bytes + row * columns;
    std::transform(from, from + columns, to, [scale = scales[row]](float x) { return x * scale; });
  }
}

Matrix Table::copy() const {
  Matrix matrix;
  matrix.reshape(rows, columns);
  for (std::size_t r = 0; r < rows; ++r) read(r, matrix[r]);
  return matrix;
}

void Weights::add(std::string name, const float* data, std::vector<std::size_t> shape) {
  tensors_[std::move(name)] = {data, nullptr, std::move(shape)};
}

void Weights::add(std::string name, const std::int8_t* data, std::vector<std::size_t> shape) {
  tensors_[std::move(name)] = {nullptr, data, std::move(shape)};
}

const Weights::Tensor& Weights::find(const std::string& name) const {
  const auto found = tensors_.find(name);
  if (found == tensors_.end())
    throw std::invalid_argument("the weights lack tensor '" + name + "'");
  return found->second;
}

const Weights::Tensor& Weights::find(const std::string& name,
                                     const std::vector<std::size_t>& shape) const {
  const Tensor& tensor = find(name);
  if (tensor.shape != shape) {
    throw std::invalid_argument("tensor '" + name + "' has shape " + describe(tensor.shape) +
                                ", but the other tensors need " + describe(shape));
  }
  return tensor;
}

const Weights::Tensor& Weights::find_matrix(const std::string& name) const {
  const Tensor& tensor = find(name);
  const auto& shape = tensor.shape;
  if (shape.size() != 2 || shape[0] == 0 || shape[1] == 0) {
    throw std::invalid_argument("tensor '" + name + "' has shape " + describe(shape) +
                                ", but must be a matrix");
  }
  return tensor;
}

const float* Weights::checked(const std::string& name,
                              const std::vector<std::size_t>& shape) const {
  const Tensor& tensor = find(name, shape);
  if (tensor.bytes != nullptr)
    throw std::invalid_argument("tensor '" + name + "' is int8, but must hold floats");
  return tensor.data;
}

View Weights::matrix(const std::string& name) const {
  const auto& shape = find_matrix(name).shape;
  return matrix(name, shape[0], shape[1]);
}

View Weights::matrix(const std::string& name, std::size_t rows, std::size_t columns) const {
  return {checked(name, {rows, columns}), rows, columns, columns};
}

View Weights::vector(const std::string& name, std::size_t size) const {
  return {checked(name, {size}), 1, size, size};
}

Table Weights::table(const std::string& name, std::size_t rows, std::size_t columns) const {
  const Tensor& tensor = find(name, {rows, columns});
  const float* scales = tensor.bytes == nullptr ? nullptr : checked(name + ".scale", {rows});
  return {tensor.data, tensor.bytes, scales, rows, columns};
}

Table Weights::table(const std::string& name, std::size_t columns) const {
  return table(name, find_matrix(name).shape[0], columns);
}

}  // namespace factsum::nn
