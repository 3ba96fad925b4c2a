#include "rouge/oracle.hpp"

namespace factsum {
namespace {

// With h hits of all three kinds and w words in candidate and reference together,
// R <= 2h / 3(w - 2). So a set can reach the best score only if its margin,
// h - 1.5 best (w - 2), is not negative. Hits are submodular and words add up, so no extension of a
// set gains more margin than the sum of what its new members would each gain alone.
class Search {
 public:
  Search(const Coverage& coverage, Oracle start, std::size_t most, std::int64_t budget, Job& job)
      : coverage_(coverage),
        job_(job),
        most_(most),
        budget_(budget),
        best_(std::move(start)),
        bounds_(coverage, most),
        exact_(coverage, most),
        options_(most),
        bridges_(coverage.size()) {}

  Oracle run() {
    std::vector<Option> all;
    for (std::int32_t s = 0; s < coverage_.size(); ++s) {
      if (coverage_.length(s) == 0) continue;
      all.push_back({s, 0});
      job_.checkpoint();
      for (std::int32_t next = s + 1; next < coverage_.size() && !bridges_[s]; ++next) {
        bridges_[s] = coverage_.bridges(s, next);
      }
    }
    exact_.score(best_.members);
    bound_ = exact_.fit_bound(best_.members.size());
    best_.optimal = branch(all, 0);
    return best_;
  }

 private:
  struct Option {
    std::int32_t sentence;
    double gain;
  };

  static constexpr double kSlack = 1e-7;  // keeps ties, and rounding, on the safe side

  // Searches the sets that add members of `rest` to the path. False if the budget ran out.
  bool branch(std::span<const Option> rest, std::int64_t bridges) {
    if ((budget_ -= rest.size()) < 0) return false;
    if (++branches_ % 256 == 0) job_.checkpoint();
    const std::size_t depth = path_.size(), room = most_ - depth;
    const double price = 1.5 * best_.score;
    const std::int64_t hits = bounds_.hits(bound_, depth);
    const double margin =
        hits + bridges - price * (bounds_.length(depth) + coverage_.reference_length() - 2);

    std::vector<Option>& options = options_[depth];
    options.clear();
    for (const auto& [sentence, _] : rest) {
      bounds_.merge(depth, sentence);
      const std::int64_t gained = bounds_.hits(bound_, depth + 1) - hits + bridges_[sentence];
      const double gain = gained - price * coverage_.length(sentence);
      if (room > 1 || margin + gain >= -kSlack) options.push_back({sentence, gain});
    }
    std::sort(options.begin(), options.end(), [](const Option& a, const Option& b) {
      return a.gain != b.gain ? a.gain > b.gain : a.sentence < b.sentence;
    });

    // The most that `count` options from `first` on can add.
    const auto best_gains = [&](std::size_t first, std::size_t count) {
      double sum = 0;
      for (std::size_t i = first; i < std::min(first + count, options.size()); ++i) {
        sum += std::max(options[i].gain, 0.0);
      }
      return sum;
    };
    for (std::size_t i = 0; i < options.size(); ++i) {
      const auto [sentence, gain] = options[i];
      if (margin + gain + best_gains(i + 1, room - 1) < -kSlack) break;
      path_.push_back(sentence);
      if (margin + gain >= -kSlack) consider_path();
      if (room > 1) {
        const double lacking = -kSlack - margin - gain - best_gains(i + 1, room - 2);
        const auto first = options.begin() + i + 1;
        const auto last = std::partition_point(
            first, options.end(), [&](const Option& option) { return option.gain >= lacking; });
        bounds_.merge(depth, sentence);
        if (first != last && !branch({first, last}, bridges + bridges_[sentence])) return false;
      }
      path_.pop_back();
    }
    return true;
  }

  void consider_path() {
    sorted_ = path_;
    std::sort(sorted_.begin(), sorted_.end());
    const double score = exact_.score(sorted_);
    if (score > best_.score || (score == best_.score && sorted_ < best_.members)) {
      best_.members = sorted_;
      best_.score = score;
    }
  }

  const Coverage& coverage_;
  Job& job_;
  std::size_t most_, branches_ = 0;
  std::int64_t budget_;
  Oracle best_;
  CoverStack bounds_, exact_;
  CoverStack::Bound bound_;
  std::vector<std::vector<Option>> options_;  // by depth
  std::vector<std::uint8_t> bridges_;         // whether a sentence's end can start a border bigram
  std::vector<std::int32_t> path_, sorted_;
};

}  // namespace

Oracle greedy_oracle(const Coverage& coverage, std::size_t most, Job& job) {
  most = std::min<std::size_t>(most, coverage.size());
  CoverStack covers(coverage, most);
  Oracle best;
  std::vector<std::int32_t> chosen, trial;
  while (chosen.size() < most) {
    for (std::int32_t sentence = 0; sentence < coverage.size(); ++sentence) {
      if (sentence % 256 == 0) job.checkpoint();
      const auto place = std::ranges::lower_bound(chosen, sentence);
      if (place != chosen.end() && *place == sentence) continue;
      trial = chosen;
      trial.insert(trial.begin() + (place - chosen.begin()), sentence);
      if (const double score = covers.score(trial); score > best.score) best = {trial, score};
    }
    if (best.members.size() == chosen.size()) break;
    chosen = best.members;
  }
  return best;
}

Oracle exact_oracle(const Coverage& coverage, std::size_t most, std::int64_t budget, Job& job) {
  Oracle start = greedy_oracle(coverage, most, job);
  if (start.members.empty()) return {{}, 0, true};
  most = std::min<std::size_t>(most, coverage.size());
  return Search(coverage, std::move(start), most, budget, job).run();
}

}  // namespace factsum
