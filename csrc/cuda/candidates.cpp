#include "cuda/candidates.hpp"

#include "cuda/covers.hpp"
#include "cuda/kernels/candidates.hpp"
#include "cuda/memory.hpp"

namespace factsum::cuda {
namespace {

constexpr std::size_t kSlicesPerMultiprocessor = 16;
constexpr std::size_t kLongestSlice = 256;    // in rounds
constexpr std::size_t kLaunchSets = 1 << 30;  // a fraction of a second, so that Ctrl-C is seen
constexpr std::size_t kDocumentsPerGrain = 16;

struct Document {
  PackedCovers covers;
  std::size_t top = 0, width = 0;
  std::size_t slice_sets = 1, first_slice = 0;  // slices are numbered across the documents
  std::vector<Scored> best;
};

class Search {
 public:
  Search(Gpu& gpu, std::vector<Document>& documents) : gpu_(gpu), documents_(documents) {
    const Properties& properties = gpu.properties();
    const std::size_t round = Scan::round_of(properties.threads);
    double sets = 0;
    for (const Document& document : documents) sets += document.covers.sets();
    const double even = sets / (kSlicesPerMultiprocessor * properties.multiprocessors * round);
    const std::size_t long_slice = round * std::size_t(std::clamp(even, 2.0, 1.0 * kLongestSlice));
    for (Document& document : documents) {
      document.slice_sets = document.top <= round ? long_slice : 2 * round;
      document.first_slice = slices_;
      if (document.top > 0) slices_ += parts_of(document.covers.sets(), document.slice_sets);
    }
  }

  void run(Job& job) {
    in_parts(
        gpu_, job, slices_, [&](std::size_t slice) { return weight(slice); },
        [&](std::size_t first, std::size_t last) { launch(first, last); });
  }

 private:
  Document& owner(std::size_t slice) const {
    return std::ranges::upper_bound(documents_, slice, {}, &Document::first_slice)[-1];
  }

  std::size_t spilled(const Document& document) const {
    return document.width > Scan::kWidestHeld ? document.width : 0;
  }

  // Its bytes; or, if that is more, its share of the sets that one launch may score.
  std::size_t weight(std::size_t slice) const {
    const Document& document = owner(slice);
    const std::size_t sets = std::min<std::size_t>(document.slice_sets, document.covers.sets());
    const std::size_t bytes =
        sizeof(Slice) + 2 * sizeof(Scored) * std::min(sets, document.top) +
        4 * spilled(document) * gpu_.properties().threads +
        (slice == document.first_slice ? document.covers.words().size_bytes() : 0);
    return std::max(bytes, sets * gpu_.properties().launch_bytes / kLaunchSets);
  }

  void launch(std::size_t first, std::size_t last) {
    std::vector<Slice> slices;
    std::vector<Document*> present;
    std::vector<std::uint64_t> words;
    std::size_t room = 0, results = 0, widest = 0;
    std::int32_t most_siblings = 0;
    for (std::size_t at = first; at < last;) {
      Document& document = owner(at);
      const std::size_t sets = document.covers.sets(), length = document.slice_sets,
                        top = document.top;
      const std::int32_t siblings =
          std::min(last, document.first_slice + parts_of(sets, length)) - at;
      const double floor = document.best.size() == top ? document.best.back().score : -1;
      const std::size_t start = room;
      for (std::int32_t place = 0; place < siblings; ++place, ++at) {
        const std::size_t rank = (at - document.first_slice) * length,
                          end = std::min(rank + length, sets);
        slices.push_back(
            {rank, end, room, results, top, floor, std::int32_t(present.size()), place, siblings});
        room += std::min(end - rank, top);
      }
      results += std::min(room - start, top);
      widest = std::max(widest, spilled(document));
      most_siblings = std::max(most_siblings, siblings);
      present.push_back(&document);
      words.insert(words.end(), document.covers.words().begin(), document.covers.words().end());
    }

    Arrays arrays(gpu_);
    std::vector<Covers> covers;
    for (const std::uint64_t* base = arrays.upload(words); const Document* document : present) {
      covers.push_back(document->covers.at(base));
      base += document->covers.words().size();
    }
    const std::size_t blocks = slices.size();
    Scored *runs = arrays.make<Scored>(room), *merged = arrays.make<Scored>(room);
    auto *lengths = arrays.make<std::uint32_t>(blocks),
         *merged_lengths = arrays.make<std::uint32_t>(blocks);
    const Scan scan{arrays.upload(covers),
                    arrays.upload(slices),
                    arrays.make<std::int32_t>(blocks * widest * gpu_.properties().threads),
                    widest,
                    runs,
                    lengths};
    gpu_.launch(scan, blocks);
    for (std::int32_t step = 1; step == 1 || step < most_siblings; step *= 2) {
      gpu_.launch(Merge{scan.slices, step, 2 * step >= most_siblings, runs, lengths, merged,
                        merged_lengths},
                  blocks);
      std::swap(runs, merged), std::swap(lengths, merged_lengths);
    }

    const auto counts = arrays.download(lengths, blocks);
    const auto found = arrays.download(runs, results);
    for (std::size_t at = 0; at < blocks; at += slices[at].siblings) {
      auto& best = present[slices[at].document]->best;
      const auto run = found.begin() + slices[at].result;
      const auto middle = best.insert(best.end(), run, run + counts[at]);
      std::inplace_merge(best.begin(), middle, best.end());
      if (best.size() > slices[at].top) best.resize(slices[at].top);
    }
  }

  Gpu& gpu_;
  std::vector<Document>& documents_;
  std::size_t slices_ = 0;
};

Candidates unrank_best(const Document& document) {
  const std::size_t width = document.width, count = document.best.size();
  const Ranks ranks = document.covers.at(document.covers.words().data()).ranks;
  Candidates found{width, std::vector<std::int32_t>(count * width), std::vector<double>(count)};
  for (std::size_t i = 0; i < count; ++i) {
    found.scores[i] = document.best[i].score;
    ranks.unrank<0>(document.best[i].rank, width, [&](int d, std::int32_t member) {
      found.members[i * width + d] = member < ranks.sentences ? member : -1;
    });
  }
  return found;
}

}  // namespace

std::vector<Candidates> enumerate_batch(Gpu& gpu, std::span<const Enumeration> requests, Job& job) {
  std::vector<Document> documents(requests.size());
  parallel_for(job, requests.size(), kDocumentsPerGrain, [&] {
    return [&, reader = Coverage::Reader(job)](std::size_t d) mutable {
      const auto& [sentences, reference, sizes, top] = requests[d];
      Document& document = documents[d];
      document.covers = {Coverage(sentences, reference, reader), sizes};
      document.top = std::min<std::size_t>(top, document.covers.sets());
      document.width = document.covers.at(document.covers.words().data()).width;
    };
  });
  Search(gpu, documents).run(job);
  std::vector<Candidates> all(requests.size());
  parallel_for(job, requests.size(), kDocumentsPerGrain, [&] {
    return [&](std::size_t d) {
      all[d] = unrank_best(documents[d]);
      documents[d] = {};
    };
  });
  return all;
}

}  // namespace factsum::cuda
