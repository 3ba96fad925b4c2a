#include "text/porter.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace factsum {
namespace {

using std::string_view;

struct Rule {
  string_view suffix, replacement;
};

// A word that is being stemmed. It never grows past its first length.
struct Word {
  char* letters;
  std::size_t length;

  operator string_view() const { return {letters, length}; }
  std::size_t size() const { return length; }
  char operator[](std::size_t at) const { return letters[at]; }
  char& back() { return letters[length - 1]; }
  void operator+=(char letter) { letters[length++] = letter; }
  void operator+=(string_view more) {
    for (const char letter : more) *this += letter;
  }
};

constexpr Rule kIrregular[] = {
    {"skies", "sky"},      {"sky", "sky"},         {"dying", "die"},        {"lying", "lie"},
    {"tying", "tie"},      {"news", "news"},       {"innings", "inning"},   {"inning", "inning"},
    {"outings", "outing"}, {"outing", "outing"},   {"cannings", "canning"}, {"canning", "canning"},
    {"howe", "howe"},      {"proceed", "proceed"}, {"exceed", "exceed"},    {"succeed", "succeed"}};

constexpr Rule kStep2[] = {
    {"ational", "ate"}, {"tional", "tion"}, {"enci", "ence"},   {"anci", "ance"},
    {"izer", "ize"},    {"bli", "ble"},     {"entli", "ent"},   {"eli", "e"},
    {"ousli", "ous"},   {"ization", "ize"}, {"ation", "ate"},   {"ator", "ate"},
    {"alism", "al"},    {"iveness", "ive"}, {"fulness", "ful"}, {"ousness", "ous"},
    {"aliti", "al"},    {"iviti", "ive"},   {"biliti", "ble"},  {"fulli", "ful"}};

constexpr Rule kStep3[] = {{"icate", "ic"}, {"ative", ""}, {"alize", "al"}, {"iciti", "ic"},
                           {"ical", "ic"},  {"ful", ""},   {"ness", ""}};

constexpr Rule kStep4[] = {{"al", ""},   {"ance", ""}, {"ence", ""}, {"er", ""},    {"ic", ""},
                           {"able", ""}, {"ible", ""}, {"ant", ""},  {"ement", ""}, {"ment", ""},
                           {"ent", ""},  {"ou", ""},   {"ism", ""},  {"ate", ""},   {"iti", ""},
                           {"ous", ""},  {"ive", ""},  {"ize", ""}};

bool is_vowel(char letter, bool after_consonant) {
  return letter == 'a' || letter == 'e' || letter == 'i' || letter == 'o' || letter == 'u' ||
         (letter == 'y' && after_consonant);
}

bool consonant_at(string_view word, std::size_t at) {
  std::size_t first = at;  // a run of y's alternates, so start before it
  while (first > 0 && word[first] == 'y') --first;
  bool consonant = false;
  for (std::size_t i = first; i <= at; ++i) consonant = !is_vowel(word[i], consonant);
  return consonant;
}

// Porter's m: how often a consonant follows a vowel.
int measure(string_view stem) {
  int count = 0;
  bool consonant = false, vowel = false;
  for (const char letter : stem) {
    consonant = !is_vowel(letter, consonant);
    count += consonant && vowel;
    vowel = !consonant;
  }
  return count;
}

bool has_vowel(string_view stem) {
  for (std::size_t i = 0; i < stem.size(); ++i) {
    if (is_vowel(stem[i], i > 0)) return true;
  }
  return false;
}

// Porter's *o: a short final syllable, as in "hop".
bool ends_short(string_view stem) {
  const std::size_t n = stem.size();
  if (n < 2 || !consonant_at(stem, n - 1) || consonant_at(stem, n - 2)) return false;
  const char last = stem.back();
  return n == 2 || (consonant_at(stem, n - 3) && last != 'w' && last != 'x' && last != 'y');
}

inline bool ends(string_view word, string_view suffix) {
  if (word.size() < suffix.size()) return false;
  for (std::size_t back = 1; back <= suffix.size(); ++back) {
    if (word[word.size() - back] != suffix[suffix.size() - back]) return false;
  }
  return true;
}

string_view without(string_view word, std::size_t letters) {
  return word.substr(0, word.size() - letters);
}

void chop(Word& word, std::size_t letters) { word.length -= letters; }

// Letters by their low five bits. Digits alias some letters, which only costs a wasted look.
constexpr std::size_t last_two(string_view word) {
  return (word[word.size() - 2] & 31) * 32 + (word.back() & 31);
}

// For each pair of final letters, a bit for each rule whose suffix ends with them.
template <const auto& kRules>
constexpr auto kByEnding = [] {
  std::array<std::uint32_t, 32 * 32> table{};
  for (std::size_t r = 0; r < std::size(kRules); ++r) table[last_two(kRules[r].suffix)] |= 1u << r;
  return table;
}();

// For each last letter but one, a bit for each last letter of a word that some rule may change.
constexpr auto kChangeable = [] {
  std::array<std::uint32_t, 32> table{};
  const auto add = [&](string_view suffix) {
    table[last_two(suffix) / 32] |= 1u << last_two(suffix) % 32;
  };
  for (const Rule& rule : kStep2) add(rule.suffix);
  for (const Rule& rule : kStep3) add(rule.suffix);
  for (const Rule& rule : kStep4) add(rule.suffix);
  for (const string_view suffix : {"ed", "ing", "alli", "logi", "ion", "ll"}) add(suffix);
  for (auto& letters : table) letters |= 1u << ('e' & 31) | 1u << ('s' & 31) | 1u << ('y' & 31);
  return table;
}();

bool changeable(string_view word) {
  return word.size() >= 2 && (kChangeable[last_two(word) / 32] >> last_two(word) % 32 & 1);
}

// The first rule whose suffix ends the word.
template <const auto& kRules>
const Rule* find_rule(string_view word) {
  if (word.size() < 2) return nullptr;
  for (std::uint32_t rules = kByEnding<kRules>[last_two(word)]; rules != 0; rules &= rules - 1) {
    const Rule& rule = kRules[std::countr_zero(rules)];
    if (ends(word, rule.suffix)) return &rule;
  }
  return nullptr;
}

template <const auto& kRules>
void apply(Word& word, int least_measure) {
  const Rule* rule = find_rule<kRules>(word);
  if (rule == nullptr || measure(without(word, rule->suffix.size())) < least_measure) return;
  chop(word, rule->suffix.size());
  word += rule->replacement;
}

void strip_plural(Word& word) {
  if (ends(word, "ies")) return chop(word, word.size() == 4 ? 1 : 2);
  if (ends(word, "sses")) return chop(word, 2);
  if (ends(word, "s") && !ends(word, "ss")) chop(word, 1);
}

void strip_participle(Word& word) {
  if (ends(word, "ied")) return chop(word, word.size() == 4 ? 1 : 2);
  if (ends(word, "eed")) return chop(word, measure(without(word, 3)) > 0 ? 1 : 0);
  const std::size_t suffix = ends(word, "ed") ? 2 : ends(word, "ing") ? 3 : 0;
  if (suffix == 0 || !has_vowel(without(word, suffix))) return;
  chop(word, suffix);
  const std::size_t n = word.size();
  if (ends(word, "at") || ends(word, "bl") || ends(word, "iz")) {
    word += 'e';
  } else if (n >= 2 && word[n - 1] == word[n - 2] && consonant_at(word, n - 1)) {
    if (word.back() != 'l' && word.back() != 's' && word.back() != 'z') chop(word, 1);
  } else if (measure(word) == 1 && ends_short(word)) {
    word += 'e';
  }
}

void strip_derivations(Word& word) {
  if (ends(word, "alli") && measure(without(word, 4)) > 0) chop(word, 2);
  if (ends(word, "logi")) {
    if (measure(without(word, 3)) > 0) chop(word, 1);
  } else {
    apply<kStep2>(word, 1);
  }
  apply<kStep3>(word, 1);
  if (ends(word, "sion") || ends(word, "tion")) {
    if (measure(without(word, 3)) > 1) chop(word, 3);
  } else {
    apply<kStep4>(word, 2);
  }
}

void tidy_ending(Word& word) {
  if (ends(word, "e")) {
    const string_view stem = without(word, 1);
    const int m = measure(stem);
    if (m > 1 || (m == 1 && !ends_short(stem))) chop(word, 1);
  }
  if (ends(word, "ll") && measure(without(word, 1)) > 1) chop(word, 1);
}

}  // namespace

// Every way for a rule to reach one of the first three letters.
constinit const std::array<std::array<std::uint32_t, 256>, 4> kShortRoots = [] {
  constexpr string_view kAny = "abcdefghijklmnopqrstuvwxyz0123456789", kVowel = "aeiouy",
                        kOther = "bcdfghjklmnpqrstvwxyz0123456789";
  std::array<std::array<std::uint32_t, 256>, 4> table{};
  int patterns = 0;
  const auto allow = [&](std::array<string_view, 4> places) {
    for (std::size_t place = 0; place < 4; ++place) {
      for (const unsigned char letter : places[place]) table[place][letter] |= 1u << patterns;
    }
    ++patterns;
  };
  allow({"s", "ks", "ei", "es"});     // skies, sses
  allow({kVowel, "ei", "dn", "gs"});  // -eds and -ing after one letter
  allow({kVowel, kAny, "e", "d"}), allow({kAny, kVowel, "e", "d"});
  allow({kVowel, kAny, "i", "n"}), allow({kAny, kVowel, "i", "n"});
  allow({kAny, kOther, "y", "eisy"});  // a y that becomes i
  allow({kVowel, kOther, "a", "t"}), allow({kVowel, kOther, "f", "u"});
  allow({kVowel, kOther, "n", "e"});  // -ative, -ful and -ness after two letters
  for (const char& letter : string_view("bcdfghjkmnpqrtvwx"))  // a double one that is halved
    allow({kVowel, {&letter, 1}, {&letter, 1}, "ei"});
  allow({kVowel, kAny.substr(26), kAny.substr(26), "ei"});
  return table;
}();

std::size_t porter_stem(char* letters, std::size_t length) {
  Word word{letters, length};
  if (length <= 2 || !changeable(word)) return length;
  if (const Rule* rule = find_rule<kIrregular>(word); rule && rule->suffix.size() == length) {
    return rule->replacement.copy(letters, length);
  }
  strip_plural(word);
  strip_participle(word);
  if (!changeable(word)) return word.size();
  if (word.size() > 2 && word.back() == 'y' && consonant_at(word, word.size() - 2)) {
    word.back() = 'i';
  }
  strip_derivations(word);
  tidy_ending(word);
  return word.size();
}

std::string perl_stem(std::string letters) {
  if (letters.size() <= 2) return letters;
  Word word{letters.data(), letters.size()};
  // Replaces the suffix, if the word has it after a stem of that measure.
  const auto swap = [&](string_view suffix, string_view replacement, int least_measure) {
    const bool fits = ends(word, suffix) && measure(without(word, suffix.size())) >= least_measure;
    if (fits) chop(word, suffix.size()), word += replacement;
    return fits;
  };
  const auto is_short = [](string_view stem) {
    return stem.size() > 2 && measure(stem) == 1 && ends_short(stem);
  };

  if (!swap("sses", "ss", 0) && !swap("ies", "i", 0) && !ends(word, "ss")) swap("s", "", 0);
  const std::size_t participle = ends(word, "ed") ? 2 : ends(word, "ing") ? 3 : 0;
  if (ends(word, "eed")) {
    swap("eed", "ee", 1);
  } else if (participle > 0 && has_vowel(without(word, participle))) {
    chop(word, participle);
    const bool doubled = word.size() >= 2 && word.back() == word[word.size() - 2];
    if (ends(word, "at") || ends(word, "bl") || ends(word, "iz") || is_short(word)) {
      word += 'e';
    } else if (doubled && string_view("aeiouylsz").find(word.back()) == string_view::npos) {
      chop(word, 1);
    }
  }
  if (ends(word, "y") && has_vowel(without(word, 1))) word.back() = 'i';

  if (!swap("alli", "al", 1) && !swap("logi", "log", 1) && !ends(word, "fulli"))
    apply<kStep2>(word, 1);
  apply<kStep3>(word, 1);
  if (!ends(word, "ent") || ends(word, "ement")) apply<kStep4>(word, 2);
  swap("ment", "", 2);
  if (!swap("ent", "", 2) && (ends(word, "sion") || ends(word, "tion"))) swap("ion", "", 2);

  if (ends(word, "e") && !is_short(without(word, 1))) swap("e", "", 1);
  if (ends(word, "ll") && measure(word) > 1) chop(word, 1);
  letters.resize(word.size());
  return letters;
}

}  // namespace factsum
