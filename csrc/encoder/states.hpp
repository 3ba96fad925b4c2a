// The encoder's forward pass, over sequences that lie end to end with no padding.
#pragma once

#include "encoder/model.hpp"
#include "runtime/job.hpp"
#include "runtime/ragged.hpp"

namespace factsum::encoder {

struct Batch {
  Ragged<std::int32_t> ids, types;
};

// The last hidden states, a row for each token of the batch. A sequence's rows are the same to the
// bit whatever its batch mates and the number of threads.
nn::Matrix states(const Model& model, const Batch& batch, Job& job);

}  // namespace factsum::encoder
