#include "lcs/union.hpp"

namespace factsum {
namespace {

Bits reversed(Bits bits) {
  bits = __builtin_bswap64(bits);
  bits = (bits >> 4 & 0x0f0f0f0f0f0f0f0f) | (bits & 0x0f0f0f0f0f0f0f0f) << 4;
  bits = (bits >> 2 & 0x3333333333333333) | (bits & 0x3333333333333333) << 2;
  return (bits >> 1 & 0x5555555555555555) | (bits & 0x5555555555555555) << 1;
}

}  // namespace

std::size_t LcsUnion::pack(const Lines& patterns, std::size_t line, std::size_t alphabet) {
  if (matches_.size() < alphabet) matches_.resize(2 * alphabet);
  Both* const matches = matches_.data();
  for (const auto symbol : packed_) matches[symbol] = {};
  const auto set = [](Both& both, std::size_t at) {
    both.forward |= Bits{1} << at, both.backward |= Bits{1} << (63 - at);
  };
  const auto& offsets = patterns.offsets;
  const std::int64_t start = offsets[line];
  firsts_ = lasts_ = {};
  for (; line < patterns.size() && offsets[line + 1] - start <= 64; ++line)
    set(firsts_, offsets[line] - start), set(lasts_, offsets[line + 1] - 1 - start);
  packed_.assign(patterns.values.begin() + start, patterns.values.begin() + offsets[line]);
  for (std::size_t at = 0; const auto symbol : packed_) set(matches[symbol], at++);
  return line;
}

Bits LcsUnion::trace(Lcs::Symbols text) {
  if (steps_.size() <= text.size()) steps_.resize(2 * text.size() + 1);
  const Both* const matches = matches_.data();
  Both *const first = steps_.data(), *step = first;

  // advance(), with no carry out of a line's last bit. A second column in a row that has no match
  // changes nothing on the way back, and is not kept.
  const Bits inner = ~lasts_.forward;
  Bits column = ~Bits{0}, before = 0;
  for (const auto symbol : text) {
    const auto [match, backward] = matches[symbol];
    const Bits open = column & inner;
    column = (open + (open & match)) | (column & ~match);
    *step = {column, backward};
    step += (match | before) != 0;
    before = match;
  }

  // walk_back(), reversed so that a subtraction finds each line's next stop. A line's first token
  // is always a stop, which keeps the borrow within the line.
  const Bits firsts = firsts_.backward, lasts = lasts_.backward;
  Bits open = ~Bits{0}, aligned = 0;
  while (step != first) {
    --step;
    const Bits match = step->backward, stops = ((match | ~reversed(step->forward)) & open) | firsts;
    const Bits borrowed = stops - lasts, hit = stops & ~borrowed & match & open;
    aligned |= hit;
    open &= ~((borrowed & ~stops) | hit);
  }
  return reversed(aligned);
}

}  // namespace factsum
