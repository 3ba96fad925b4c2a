#include "linking/tokens.hpp"

namespace factsum::linking {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kLongestMailbox = 64;

bool is_upper(char c) { return 'A' <= c && c <= 'Z'; }
bool is_lower(char c) { return 'a' <= c && c <= 'z'; }
bool is_ascii_letter(char c) { return is_upper(c) || is_lower(c); }
bool is_letter(char c) { return is_ascii_letter(c) || c == kLetter || c == kAccent; }
bool is_digit(char c) { return ('0' <= c && c <= '9') || c == kDigit; }
bool is_word(char c) { return is_ascii_letter(c) || c == kLetter || is_digit(c) || c == '_'; }
bool is_space(char c) {
  return ('\t' <= c && c <= '\r') || ('\x1c' <= c && c <= ' ') || c == kSpace;
}
bool is_apostrophe(char c) { return c == '\'' || c == kApostrophe; }
bool among(char c, std::string_view set) { return set.find(c) != set.npos; }

// Each rule returns the end of what it matches at `from`, or 0.
class Rules {
 public:
  explicit Rules(std::string_view text) : text_(text) {}

  std::size_t markup(std::size_t from) const {
    if (has(from, "](")) {
      std::size_t end = run(from + 2, [](char c) { return c != ')' && c != ']' && !is_space(c); });
      if (is_space(at(end)) && at(end + 1) == '"') {
        end = run(end + 2, [](char c) { return c != '"' && c != ']'; });
        if (at(end++) != '"') return 0;
      }
      return at(end) == ')' ? end + 1 : 0;
    }
    if (at(from) != '<' || !is_lower(at(from + 1 + (at(from + 1) == '/')))) return 0;
    const std::size_t end = run(from + 1, [](char c) { return !among(c, "<>\n"); });
    return at(end) == '>' ? end + 1 : 0;
  }

  std::size_t token(std::size_t from) const {
    for (const auto rule : {&Rules::url, &Rules::email, &Rules::code, &Rules::initials,
                            &Rules::possessive, &Rules::word, &Rules::number}) {
      if (const std::size_t end = (this->*rule)(from)) return end;
    }
    return among(at(from), "*_[]") ? 0 : from + 1;
  }

 private:
  char at(std::size_t place) const { return place < text_.size() ? text_[place] : '\0'; }
  bool has(std::size_t place, std::string_view part) const {
    return text_.substr(place).starts_with(part);
  }

  template <class Test>
  std::size_t run(std::size_t place, Test test) const {
    while (place < text_.size() && test(text_[place])) ++place;
    return place;
  }

  std::size_t url(std::size_t from) const {
    for (const auto opening : {"http://"sv, "https://"sv, "www."sv}) {
      if (!has(from, opening)) continue;
      std::size_t end = run(from, [](char c) { return !is_space(c) && c != '<' && c != '>'; });
      while (end > from + opening.size() && among(at(end - 1), ".,;:!?)]\"'")) --end;
      return end > from + opening.size() ? end : 0;
    }
    return 0;
  }

  std::size_t email(std::size_t from) const {
    if (!is_word(at(from))) return 0;
    std::size_t sign = from;
    while (sign < from + kLongestMailbox && (is_word(at(sign)) || among(at(sign), ".+-"))) ++sign;
    if (at(sign) != '@' || !is_word(at(sign + 1))) return 0;
    std::size_t end = run(sign + 1, [](char c) { return is_word(c) || c == '.' || c == '-'; });
    while (!is_word(at(end - 1))) --end;
    return end > sign + 2 ? end : 0;
  }

  std::size_t code(std::size_t from) const {
    if (at(from) != '`') return 0;
    const std::size_t end = run(from + 1, [](char c) { return c != '`' && c != '\n'; });
    return end > from + 1 && at(end) == '`' ? end + 1 : 0;
  }

  std::size_t initials(std::size_t from) const {
    std::size_t end = from;
    while (is_ascii_letter(at(end)) && at(end + 1) == '.') end += 2;
    const bool undotted = is_upper(at(end)) && !is_word(at(end + 1));
    const bool enough = end >= from + 4 || (end > from && undotted && is_upper(at(from)));
    return enough ? end + undotted : 0;
  }

  std::size_t possessive(std::size_t from) const {
    return is_apostrophe(at(from)) && at(from + 1) == 's' && !is_word(at(from + 2)) ? from + 2 : 0;
  }

  std::size_t word(std::size_t from) const {
    if (!is_letter(at(from))) return 0;
    std::size_t end = run(from, is_letter);
    while (is_apostrophe(at(end)) && is_letter(at(end + 1)) && !possessive(end))
      end = run(end + 1, is_letter);
    return end;
  }

  std::size_t number(std::size_t from) const {
    const bool bare_point = at(from) == '.' && from > 0 && is_space(at(from - 1));
    if (!is_digit(at(from + bare_point))) return 0;
    std::size_t end = run(from + bare_point, is_digit);
    for (const auto ending : {"st", "nd", "rd", "th"}) {
      if (!bare_point && has(end, ending) && !is_word(at(end + 2))) return end + 2;
    }
    while (among(at(end), ".,") && is_digit(at(end + 1))) end = run(end + 1, is_digit);
    return end;
  }

  std::string_view text_;
};

}  // namespace

std::vector<Span> split_tokens(std::string_view classes) {
  const Rules rules(classes);
  std::vector<Span> spans;
  for (std::size_t at = 0, end; at < classes.size(); at = end > 0 ? end : at + 1) {
    end = 0;
    if (is_space(classes[at]) || (end = rules.markup(at))) continue;
    if ((end = rules.token(at))) spans.push_back({at, end});
  }
  return spans;
}

}  // namespace factsum::linking
