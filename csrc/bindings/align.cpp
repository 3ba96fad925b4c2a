// Reading Python's strings is most of the work, so each thread reads its own pairs, and aligns
// them while they are in its cache. The caller holds the GIL meanwhile, which keeps them still.
#include "lcs/align.hpp"

#include "bindings/align.hpp"
#include "text/bytes.hpp"

namespace factsum::bindings {
namespace {

constexpr std::chrono::milliseconds kRound{20};  // then other threads and Ctrl-C get a turn
constexpr std::size_t kLongestPair = 8192;       // tokens; a longer one is aligned without the GIL
constexpr std::size_t kTokensPerGrain = 16384, kMostPerGrain = 128, kGrainsPerRound = 4096;
constexpr std::size_t kGrainsPerThread = 4;  // fewer do not repay starting it

// Converted before they are aligned: few enough that their ids stay in the cache.
constexpr std::size_t kTokensPerThread = 1 << 15;

std::size_t tokens_in(PyObject* draft, PyObject* revision) {
  return is_plain(draft) && is_plain(revision) ? Py_SIZE(draft) + Py_SIZE(revision) : SIZE_MAX;
}

class StringAligner {
 public:
  StringAligner(std::span<PyObject*> drafts, std::span<PyObject*> revisions, Job& job)
      : drafts_(drafts), revisions_(revisions), align_(job) {}

  // The actions of those pairs; or no row at all, if one is long or has other tokens.
  Ragged<std::uint8_t> operator()(std::size_t first, std::size_t last) {
    Ragged<std::uint8_t> actions;
    std::size_t room = 0;
    for (std::size_t i = first; i < last; ++i) {
      const std::size_t tokens = tokens_in(drafts_[i], revisions_[i]);
      if (tokens > kLongestPair) return {};
      room += tokens;
    }
    actions.values.resize(room, kKeep);
    actions.offsets.reserve(last - first + 1);
    std::uint8_t* out = actions.values.data();
    for (std::size_t i = first; i < last; ++i) {
      if (i + 2 < last) fetch(drafts_[i + 2]), fetch(revisions_[i + 2]);
      const auto outcome = interner_.number_strings(Interner::pair_of(drafts_[i], revisions_[i]));
      if (outcome == Interner::kRefused) return {};
      const auto draft = interner_.draft(), revision = interner_.revision();
      if (outcome == Interner::kSkips) {
        const bool drops = draft.size() >= revision.size();
        const std::uint8_t action = drops ? kDrop : kGen;
        for (const std::int32_t skipped : drops ? draft : revision) *out++ = -skipped & action;
      } else {
        out = align_(draft, revision, out);
      }
      actions.offsets.push_back(out - actions.values.data());
    }
    actions.values.resize(actions.offsets.back());
    return actions;
  }

 private:
  static void fetch(PyObject* tokens) {
    const std::size_t size = Py_SIZE(tokens);
    PyObject** const items = PySequence_Fast_ITEMS(tokens);
    size < 40 ? prefetch_start(items, 192) : prefetch_start(items, size * sizeof *items);
  }

  std::span<PyObject*> drafts_, revisions_;
  Interner interner_;
  Aligner align_;
};

// Aligns grains of pairs from the start, until the round is over. See StringAligner for each.
std::vector<Ragged<std::uint8_t>> run_round(std::span<PyObject*> drafts,
                                            std::span<PyObject*> revisions, std::size_t grain,
                                            int threads) {
  std::vector<Ragged<std::uint8_t>> parts(
      std::min((drafts.size() - 1) / grain + 1, kGrainsPerRound));
  const auto end = std::chrono::steady_clock::now() + kRound;
  std::atomic<std::size_t> next = 0;
  Job job(threads);
  job.run(1 + parts.size() / kGrainsPerThread, [&] {
    StringAligner align(drafts, revisions, job);
    for (std::size_t part; (part = next++) < parts.size();) {
      parts[part] = align(part * grain, std::min((part + 1) * grain, drafts.size()));
      if (std::chrono::steady_clock::now() > end) break;
    }
  });
  parts.resize(std::min<std::size_t>(next, parts.size()));
  return parts;
}

py::tuple align(const py::list& drafts, const py::list& revisions, int threads) {
  const std::size_t count = count_pairs(drafts, revisions);
  Ragged<std::uint8_t> actions;
  actions.offsets.reserve(count + 1);
  const auto catch_up = [&](std::size_t last) {
    if (actions.size() == last) return;
    align_range(drafts, revisions, actions.size(), last, threads, kTokensPerThread * threads,
                align_batch, actions);
  };
  for (std::size_t first = 0; first < count;) {
    if (count_pairs(drafts, revisions) != count)
      throw std::invalid_argument("the lists of drafts and revisions changed meanwhile");
    const auto old_lists = items_of(drafts).subspan(first),
               new_lists = items_of(revisions).subspan(first);
    const std::size_t typical = std::max<std::size_t>(tokens_in(old_lists[0], new_lists[0]), 1);
    const std::size_t grain = std::clamp<std::size_t>(kTokensPerGrain / typical, 1, kMostPerGrain);
    const auto parts = run_round(old_lists, new_lists, grain, threads);
    if (first == 0) {
      std::size_t total = 0;
      for (const auto& part : parts) total += part.values.size();
      actions.values.reserve(total);
    }
    for (const auto& part : parts) {
      if (part.size() > 0) {
        catch_up(first);
        const std::int64_t start = actions.values.size();
        actions.values.insert(actions.values.end(), part.values.begin(), part.values.end());
        for (std::size_t i = 1; i <= part.size(); ++i)
          actions.offsets.push_back(start + part.offsets[i]);
      }
      first = std::min(first + grain, count);
    }
    catch_up(first);
    if (first < count) py::gil_scoped_release turn;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  }
  return to_arrays(std::move(actions));
}

}  // namespace

void bind_align(py::module_& module) { module.def("align", &align); }

}  // namespace factsum::bindings
