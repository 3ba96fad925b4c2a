#include <numeric>

#include "cuda/editor.hpp"

namespace factsum::cuda {
namespace {

using editor::Step;

// Some drafts of a batch, as the kernels read them.
struct Packed {
  Packed(const editor::Batch& batch, std::span<const std::size_t> chosen, std::size_t vocabulary) {
    std::vector<std::int32_t> latest(vocabulary, -1);  // the last row that has each object
    for (const std::size_t d : chosen) {
      const std::int32_t first = objects.size(), count = batch.memories[d + 1] - batch.memories[d];
      drafts.push_back(
          {std::int32_t(words.size()), std::int32_t(batch.drafts[d].size()), first, count});
      words.insert(words.end(), batch.drafts[d].begin(), batch.drafts[d].end());
      const std::int64_t* ends = &batch.rows.offsets[batch.memories[d]];
      const std::int64_t shift = row_ids.size() - ends[0];
      row_ids.insert(row_ids.end(), &batch.rows.values[ends[0]],
                     batch.rows.values.data() + ends[count]);
      for (std::int32_t j = 0; j < count; ++j) {
        row_offsets.push_back(ends[j + 1] + shift);
        const std::int32_t word = batch.rows.values[ends[j + 1] - 1];
        const bool chained = latest[word] > first;
        if (chained) objects[latest[word]].next = j;
        objects.push_back({j == 0 || chained ? -1 : word, 0});
        latest[word] = first + j;
      }
    }
  }

  std::vector<Draft> drafts;
  std::vector<std::int32_t> words, row_ids, row_offsets{0};
  std::vector<Object> objects;
};

// The launches that encode and decode one part.
class Launches {
 public:
  Launches(const EditorModel& model, const Packed& packed)
      : m_(model),
        gpu_(model.gpu),
        arrays_(gpu_),
        packed_(packed),
        count_(packed.drafts.size()),
        // Full tiles read the fewest weights, but a small batch is sooner done when spread out.
        tile_(std::min<std::size_t>(kTile, parts_of(count_, gpu_.properties().multiprocessors))),
        drafts_(arrays_.upload(packed.drafts)) {}

  std::pair<std::vector<Extent>, std::vector<Step>> decode(std::size_t max_run) {
    const std::size_t words = packed_.words.size(), rows = packed_.objects.size();
    Decode kernel{};
    kernel.net = m_.net;
    kernel.drafts = drafts_, kernel.count = count_, kernel.tile = tile_, kernel.max_run = max_run;
    kernel.buffer = read_words();
    kernel.from_buffer = project(m_.from_buffer, kernel.buffer, words, false);
    kernel.memory = read_rows();
    kernel.keys = project(m_.keys, kernel.memory, rows, false);
    float* means = arrays_.make<float>(count_ * m_.start.inputs);
    gpu_.launch(
        Means{drafts_, kernel.buffer, kernel.memory, m_.net.buffer_size, m_.net.memory_size, means},
        count_);
    kernel.start = project(m_.start, {means, m_.start.inputs}, count_, true);

    const std::size_t resident = Decode::kResident * gpu_.properties().multiprocessors;
    const std::size_t blocks = std::min(resident, parts_of(count_, tile_));
    kernel.objects = arrays_.upload(packed_.objects);
    kernel.row_weights = arrays_.make<float>(rows);
    kernel.scratch = arrays_.make<float>(blocks * kernel.scratch_floats());
    kernel.logs = arrays_.make<Step>(words * (max_run + 1));
    kernel.counters = arrays_.upload(std::vector<std::uint32_t>(2));
    kernel.steps = arrays_.make<Step>(words * (max_run + 1));
    kernel.extents = arrays_.make<Extent>(count_);
    gpu_.launch(kernel, blocks);

    auto extents = arrays_.download(kernel.extents, count_);
    std::size_t total = 0;
    for (const Extent& extent : extents) total += extent.count;
    return {std::move(extents), arrays_.download(kernel.steps, total)};
  }

 private:
  Rows project(const Layer& layer, Rows x, std::size_t rows, bool squashed) {
    float* y = arrays_.make<float>(rows * layer.outputs);
    gpu_.launch(Project{layer, x, nullptr, rows, squashed, y}, parts_of(rows, kTile));
    return {y, layer.outputs};
  }

  Rows read_words() {
    const std::size_t words = packed_.words.size(), size = m_.net.buffer_size;
    float *inputs = arrays_.make<float>(words * 4 * size), *y = arrays_.make<float>(words * size);
    float *gates = arrays_.make<float>(count_ * 4 * size),
          *cells = arrays_.make<float>(count_ * size);
    const std::int32_t* ids = arrays_.upload(packed_.words);
    Rows x = m_.embedding;
    for (const auto& [input, recurrent] : m_.buffer) {
      gpu_.launch(Project{input, x, ids, words, false, inputs}, parts_of(words, kTile));
      gpu_.launch(Recur{{recurrent[0], recurrent[1]},
                        drafts_,
                        count_,
                        int(tile_),
                        {inputs, input.outputs},
                        gates,
                        cells,
                        y},
                  2 * parts_of(count_, tile_));
      x = {y, int(size)}, ids = nullptr;
    }
    return x;
  }

  Rows read_rows() {
    const std::size_t rows = packed_.objects.size();
    const EmbedRows kernel{m_.embedding, arrays_.upload(packed_.row_ids),
                           arrays_.upload(packed_.row_offsets), rows,
                           arrays_.make<float>(rows * m_.memory.inputs)};
    gpu_.launch(kernel, parts_of(rows * m_.embedding.stride, gpu_.properties().threads));
    return project(m_.memory, {kernel.y, m_.memory.inputs}, rows, true);
  }

  const EditorModel& m_;
  Gpu& gpu_;
  Arrays arrays_;
  const Packed& packed_;
  std::size_t count_, tile_;
  const Draft* drafts_;
};

}  // namespace

Ragged<Step> decode(const EditorModel& m, const editor::Batch& batch, std::size_t max_run,
                    Job& job) {
  batch.validate(m.vocabulary);
  const std::size_t count = batch.drafts.size();
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t d) { return batch.drafts[d].size(); });
  // The kernels count in 32 bits. Parts of several drafts are too small in bytes to reach that.
  if (count > 0 && (max_run + 1.0) * batch.drafts[order[0]].size() > INT32_MAX)
    throw std::length_error("a draft is too long for the GPU; split it into paragraphs");

  const std::size_t per_word =
      4 * (1 + 5 * m.net.buffer_size + m.from_buffer.outputs) + 2 * sizeof(Step) * (max_run + 1);
  const std::size_t per_row = 4 * (8 + m.memory.inputs + m.memory.outputs + m.keys.outputs);
  const std::size_t per_draft = 4 * (6 + 5 * m.net.buffer_size + m.start.inputs + m.start.outputs);
  const auto bytes = [&](std::size_t at) {
    const std::size_t d = order[at], rows = batch.memories[d + 1] - batch.memories[d];
    return per_draft + per_word * batch.drafts[d].size() + per_row * rows;
  };

  std::vector<std::vector<Step>> parts;
  std::vector<std::span<const Step>> found(count);
  in_parts(m.gpu, job, count, bytes, [&](std::size_t first, std::size_t last) {
    const Packed packed(batch, std::span(order).subspan(first, last - first), m.vocabulary);
    auto [extents, steps] = Launches(m, packed).decode(max_run);
    const Step* kept = parts.emplace_back(std::move(steps)).data();
    for (std::size_t i = 0; i < extents.size(); ++i)
      found[order[first + i]] = {kept + extents[i].first, extents[i].count};
  });
  Ragged<Step> all;
  std::size_t total = 0;
  for (const auto& part : parts) total += part.size();
  all.values.reserve(total);
  for (const auto steps : found) all.push_row(steps);
  return all;
}

}  // namespace factsum::cuda
