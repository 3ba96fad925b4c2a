#include "rouge/short_covers.hpp"

namespace factsum {

ShortCovers::ShortCovers(const Coverage& coverage, std::size_t deepest)
    : of_(coverage), stack_(coverage.size()), covers_(stack_ + deepest + 1) {
  const std::size_t words = of_.words_, repeats = of_.limits_.size(),
                    unigrams = of_.repeated_unigrams_;
  const auto split = [&](const std::int32_t* counts, Bytes* out) {
    std::copy(counts, counts + unigrams, reinterpret_cast<std::uint8_t*>(out));
    std::copy(counts + unigrams, counts + repeats, reinterpret_cast<std::uint8_t*>(out + 1));
  };
  split(of_.limits_.data(), limits_);

  std::uint8_t bit_of[128];  // of `marks`, for each place of a repeated unigram
  for (std::size_t r = 0; r < unigrams; ++r) {
    for (std::size_t w = 0, bit = 8 * r; w < words; ++w) {
      for (Bits places = of_.repeat_tokens_[r * words + w]; places != 0; places &= places - 1)
        bit_of[64 * w + std::countr_zero(places)] = bit++;
    }
  }
  for (std::size_t s = 0; s < stack_; ++s) {
    Cover& cover = covers_[s];
    const Bits* bits = of_.sentences_.bits.data() + 3 * s * words;
    Bits marks[2] = {};
    for (std::size_t w = 0; w < words; ++w) {
      const Bits aligned = bits[2 * words + w], single = of_.single_tokens_[w];
      cover.singles[0][w] = bits[w], cover.singles[1][w] = bits[words + w];
      cover.singles[2][w] = aligned & single;
      for (Bits places = aligned & ~single; places != 0; places &= places - 1)
        set_bit(marks, bit_of[64 * w + std::countr_zero(places)]);
    }
    cover.marks = load_bytes(marks);
    split(of_.sentences_.counts.data() + s * repeats, cover.counts);
    cover.length = of_.length(s), cover.first = of_.first_[s], cover.last = of_.sentences_.last[s];
  }
}

}  // namespace factsum
