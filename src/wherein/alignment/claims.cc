#include "wherein/alignment/claims.h"

#include <algorithm>
#include <ranges>

namespace wherein {
namespace {

// Past this prior, a word is taken for a heading or a name when it stands beside others.
constexpr float kLikelyInvisible = 0.6F;

// The spellings of one canonical word.
struct Node {
  const Term* term;
  std::vector<std::string> spellings;
  std::vector<int> broader;  // Nearest first.
  bool has_narrower = false;

  bool LikelyInvisible() const { return term->profile.kind.invisible > kLikelyInvisible; }
};

std::vector<std::string> Levels(std::string_view keyword) {
  std::vector<std::string> levels;
  for (const auto level : std::views::split(keyword, '|')) {
    if (!level.empty()) levels.emplace_back(level.begin(), level.end());
  }
  return levels;
}

class WordTree {
 public:
  WordTree(const Metadata& metadata, const Glossary& glossary) {
    for (std::string& word : SpokenWords(metadata)) {
      const Term& term = glossary.Find(word);
      const auto [place, added] = places_.emplace(term.key(), nodes_.size());
      if (added) nodes_.push_back({&term});
      nodes_[place->second].spellings.push_back(std::move(word));
    }
    for (const std::string& keyword : metadata.keywords) {
      if (!keyword.contains('|')) continue;
      std::vector<int> chain;
      for (const std::string& level : Levels(keyword)) {
        const int node = places_.at(glossary.Find(level).key());
        for (const int above : chain | std::views::reverse) LinkAsWritten(node, above);
        chain.push_back(node);
      }
    }
    for (int node = 0; node < nodes_.size(); ++node) {
      if (nodes_[node].LikelyInvisible()) continue;
      for (const std::string& ancestor : nodes_[node].term->ancestors) {
        const auto above = places_.find(ancestor);
        if (above != places_.end() && !nodes_[above->second].LikelyInvisible()) Link(node, above->second);
      }
    }
  }

  std::vector<WordClaim> Claims() const {
    std::vector<WordClaim> claims;
    for (const Node& node : nodes_) {
      if (node.has_narrower || node.term->RuledInvisible()) continue;
      WordClaim claim{
          node.spellings.front(), node.term->key(), {node.spellings.begin() + 1, node.spellings.end()}, node.term};
      bool meaningful = node.term->Understood() && !node.LikelyInvisible();
      for (const int place : node.broader) {
        const Node& above = nodes_[place];
        if (above.LikelyInvisible()) continue;
        claim.aliases.append_range(above.spellings);
        if (!meaningful && above.term->Understood()) {
          claim.term = above.term;
          meaningful = true;
        }
      }
      claims.push_back(std::move(claim));
    }
    return claims;
  }

 private:
  // Under "dog", "Rex" names the dog; under "beach", "2019" names nothing.
  void LinkAsWritten(int node, int above) {
    const bool may_be_named = !nodes_[above].term->profile.detectors.empty() || nodes_[above].LikelyInvisible();
    if (!nodes_[node].term->RuledInvisible() && (may_be_named || !nodes_[node].LikelyInvisible())) Link(node, above);
  }

  void Link(int node, int above) {
    if (node == above || std::ranges::contains(nodes_[above].broader, node) ||
        std::ranges::contains(nodes_[node].broader, above)) {
      return;
    }
    nodes_[node].broader.push_back(above);
    nodes_[above].has_narrower = true;
  }

  std::vector<Node> nodes_;
  std::map<std::string_view, int> places_;
};

}  // namespace

bool WordClaim::Names(std::string_view spelt) const { return word == spelt || std::ranges::contains(aliases, spelt); }

std::vector<std::string> SpokenWords(const Metadata& metadata) {
  std::vector<std::string> words;
  const auto add = [&](std::vector<std::string> more) {
    for (std::string& word : more) {
      if (!std::ranges::contains(words, word)) words.push_back(std::move(word));
    }
  };
  for (const std::string& keyword : metadata.keywords) add(Levels(keyword));
  if (!metadata.caption.empty()) add(CaptionNouns(metadata.caption));
  return words;
}

std::vector<WordClaim> ClaimsOf(const Photo& photo, const Glossary& glossary) {
  std::vector<WordClaim> claims = WordTree(photo.metadata, glossary).Claims();
  if (claims.size() > kMostClaims) {
    std::ranges::stable_sort(claims, {}, [](const WordClaim& claim) { return claim.term->profile.kind.invisible; });
    claims.resize(kMostClaims);
  }
  for (const Label& label : photo.labels) {
    if (label.kind == LabelKind::kDetection) continue;
    const Term& term = glossary.Find(label.word);
    if (!std::ranges::contains(claims, term.key(), &WordClaim::key)) {
      claims.push_back({.word = label.word, .key = term.key(), .term = &term, .spoken = false});
    }
  }
  return claims;
}

}  // namespace wherein
