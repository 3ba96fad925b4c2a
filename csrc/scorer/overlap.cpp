#include "scorer/overlap.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>
#include <stdexcept>

#include "rouge/subsets.hpp"

namespace factsum::scorer {
namespace {

constexpr double kMostSets = 3000;         // to enumerate
constexpr std::int32_t kMostMembers = 11;  // of a set, if there are that few sets
constexpr std::size_t kMostToSwap = 40;    // members; larger sets gain next to nothing from swaps

// A growing set of the pool's sentences and its expected score. It is a scorer for walk_subsets().
class Expectation {
 public:
  Expectation(const Forecast& forecast, const Request& request)
      : forecast_(forecast),
        request_(request),
        best_(forecast.grams.stem_count + forecast.grams.bigram_count) {
    for (const std::int32_t sentence : request.pinned) add(sentence, totals_[0]);
  }

  // Returns false if the set would not fit.
  bool extend(std::size_t depth, std::int32_t item) {
    truncate(depth);
    Totals totals = totals_.back();
    totals.words += request_.words[item];
    totals.chars += request_.chars[item];
    if (totals.words > request_.max_words || totals.chars > request_.max_chars) return false;
    add(request_.pool[item], totals);
    totals_.push_back(totals);
    return true;
  }

  void truncate(std::size_t size) {
    totals_.resize(size + 1);
    for (; undo_.size() > totals_.back().undo; undo_.pop_back())
      best_[undo_.back().gram] = undo_.back().chance;
  }

  void assign(Subset members) {
    truncate(0);
    for (std::size_t depth = 0; depth < members.size(); ++depth) extend(depth, members[depth]);
  }

  double hits() const { return totals_.back().hits; }
  double denominator() const { return totals_.back().length + request_.reference_length; }

  double score() const {
    const double salience =
        totals_.back().salience / double(totals_.size() - 1 + request_.pinned.size());
    return 2 * hits() / denominator() + request_.salience_weight * salience;
  }

 private:
  struct Totals {
    double hits = 0, salience = 0;
    std::int64_t length = 0, words = 0, chars = 0;
    std::size_t undo = 0;
  };
  struct Change {
    std::int32_t gram;
    float chance;
  };

  void add(std::int32_t sentence, Totals& totals) {
    const Grams& grams = forecast_.grams;
    const auto raise = [&](std::int32_t gram, float chance, double& hits) {
      if (chance <= best_[gram]) return;
      undo_.push_back({gram, best_[gram]});
      hits += double(chance) - best_[gram];
      best_[gram] = chance;
    };
    for (auto i = grams.offsets[sentence]; i < grams.offsets[sentence + 1]; ++i) {
      raise(grams.stems[i], forecast_.chances[2 * i], totals.hits);
      if (grams.bigrams[i] >= 0)
        raise(grams.stem_count + grams.bigrams[i], forecast_.chances[2 * i + 1], totals.hits);
    }
    totals.length += grams.length(sentence);
    totals.salience += forecast_.sentences[sentence];
    totals.undo = undo_.size();
  }

  const Forecast& forecast_;
  const Request& request_;
  std::vector<float> best_;  // the largest chance of each n-gram in the set
  std::vector<Totals> totals_{1};
  std::vector<Change> undo_;
};

// Members are positions in the pool.
struct Choice {
  std::vector<std::int32_t> members;
  double score = 0;

  // Up to the size asked for, a larger set beats a better one.
  bool loses_to(std::size_t size, double other, std::size_t fewest) const {
    const std::size_t mine = std::min(members.size(), fewest), theirs = std::min(size, fewest);
    return mine != theirs ? mine < theirs : score < other;
  }
};

class Search {
 public:
  Search(const Forecast& forecast, const Request& request, Job& job)
      : forecast_(forecast),
        request_(request),
        job_(job),
        set_(forecast, request),
        count_(request.pool.size()),
        most_(std::min(request.most, count_)),
        fewest_(std::min(request.fewest, most_)) {}

  Choice run() {
    if (fewest_ == 0) best_.score = set_.score();
    std::vector<std::int32_t> sizes(most_);
    std::iota(sizes.begin(), sizes.end(), 1);
    if (most_ <= kMostMembers && count_sets(count_, sizes) <= kMostSets) {
      walk_subsets(count_, sizes, set_, [&](Subset members) { offer(members); });
      return best_;
    }
    // A ratio is maximised by pricing each word at the ratio reached so far (Dinkelbach, 1967).
    double price = 0;
    for (int round = 0; round < 3; ++round) {
      grow([&](const Step& step) { return (step.gain - price * step.length) / step.size; });
      set_.assign(best_.members);
      price = set_.hits() / set_.denominator();
    }
    // Under a cap, long sentences can crowd out the count asked for, or better short ones.
    grow([](const Step& step) { return step.gain / step.share; });
    if (std::ssize(best_.members) < fewest_)
      grow([](const Step& step) { return -step.share / step.size; });
    if (best_.members.size() <= kMostToSwap) swap_members();
    return best_;
  }

 private:
  // What an item adds to a set, together with those that it needs and the set lacks.
  struct Step {
    double gain = 0, length = 0, share = 0, size = 0;
  };

  Subset needs(std::int32_t item) const {
    return request_.needs.empty() ? Subset() : Subset(request_.needs[item]);
  }

  bool stands_alone(Subset members) const {
    for (const auto item : members) {
      for (const auto other : needs(item))
        if (std::ranges::find(members, other) == members.end()) return false;
    }
    return true;
  }

  double length(std::int32_t item) const { return forecast_.grams.length(request_.pool[item]); }

  // How much of the tighter cap an item takes.
  double share(std::int32_t item) const {
    return std::max((request_.words[item] + 0.5) / request_.max_words,
                    (request_.chars[item] + 0.5) / request_.max_chars);
  }

  // The set must be the one that set_ holds.
  void offer(Subset members) {
    if (!best_.loses_to(members.size(), set_.score(), fewest_) || !stands_alone(members)) return;
    best_.members.assign(members.begin(), members.end());
    best_.score = set_.score();
  }

  // Adds the item of highest worth(step) again and again. Gains only fall as the set
  // grows, so an item is valued again only when it reaches the front (Minoux, 1978).
  template <class Worth>
  void grow(Worth worth) {
    std::priority_queue<std::pair<double, std::int32_t>> queue;  // items negated: earliest first
    for (std::int32_t item = 0; item < count_; ++item) queue.push({HUGE_VAL, -item});
    std::vector<std::int32_t> members, added;
    std::vector<bool> held(count_);
    std::size_t best_size = 0;
    Choice before = best_;
    while (!queue.empty() && std::ssize(members) < most_) {
      job_.checkpoint();
      const std::int32_t item = -queue.top().second;
      queue.pop();
      if (held[item]) continue;
      added.assign(1, item);
      for (const auto other : needs(item))
        if (!held[other]) added.push_back(other);
      if (std::ssize(members) + std::ssize(added) > most_) continue;
      set_.truncate(members.size());
      Step step{.gain = -set_.hits()};
      for (const auto other : added) {
        if (!set_.extend(members.size() + std::size_t(step.size), other)) break;
        step.length += length(other);
        step.share += share(other);
        ++step.size;
      }
      if (step.size < added.size()) continue;
      step.gain += set_.hits();
      const std::pair entry{worth(step), -item};
      if (!queue.empty() && entry < queue.top()) {
        queue.push(entry);
        continue;
      }
      for (const auto other : added) {
        members.push_back(other);
        held[other] = true;
      }
      if (before.loses_to(members.size(), set_.score(), fewest_)) {
        best_size = members.size();
        before.members.resize(best_size);  // only its size and score are compared
        before.score = set_.score();
      }
    }
    if (best_size > 0) best_ = {{members.begin(), members.begin() + best_size}, before.score};
  }

  void swap_members() {
    for (std::size_t turn = 0, idle = 0; idle < best_.members.size() && turn < 3 * kMostToSwap;
         ++turn) {
      job_.checkpoint();
      std::rotate(best_.members.begin(), best_.members.begin() + 1, best_.members.end());
      const std::vector<std::int32_t> current = best_.members;
      std::vector<std::int32_t> trial = current;
      set_.assign(trial);
      for (std::int32_t item = 0; item < count_; ++item) {
        if (std::ranges::find(current, item) != current.end()) continue;
        trial.back() = item;
        if (set_.extend(trial.size() - 1, item)) offer(trial);
      }
      idle = best_.members == current ? idle + 1 : 0;
    }
  }

  const Forecast& forecast_;
  const Request& request_;
  Job& job_;
  Expectation set_;
  std::int32_t count_, most_, fewest_;
  Choice best_;
};

}  // namespace

std::vector<std::int32_t> best_overlap(const Forecast& forecast, const Request& request, Job& job) {
  const auto exists = [&](std::int32_t s) {
    return s >= 0 && std::size_t(s) < forecast.sentences.size();
  };
  if (!std::ranges::all_of(request.pool, exists) || request.words.size() != request.pool.size() ||
      request.chars.size() != request.pool.size() ||
      request.fewest < (request.pinned.empty() ? 1 : 0) ||
      !std::ranges::all_of(request.pinned, exists) || request.most < 1 || request.max_words < 0 ||
      request.max_chars < 0 || !(request.reference_length > 0)) {
    throw std::invalid_argument("the request does not fit the document");
  }
  const auto in_pool = [&](std::int32_t item) {
    return item >= 0 && std::size_t(item) < request.pool.size();
  };
  if ((!request.needs.empty() && request.needs.size() != request.pool.size()) ||
      !std::ranges::all_of(request.needs,
                           [&](auto& own) { return std::ranges::all_of(own, in_pool); }))
    throw std::invalid_argument("the needs do not fit the pool");
  std::vector<std::int32_t> members = Search(forecast, request, job).run().members;
  std::ranges::sort(members);
  for (auto& member : members) member = request.pool[member];
  return members;
}

}  // namespace factsum::scorer
