#include "wherein/search/categories.h"

#include <algorithm>

#include "wherein/search/bits.h"

namespace wherein {

Categories::Categories(const SearchIndex& index, const WordList& words) : index_(index), words_(words) {
  std::map<std::string_view, int> of_canonical;
  for (std::size_t i = 0; i < words.spellings().size(); ++i) {
    const auto [category, is_new] = of_canonical.try_emplace(words.canonical()[i], names_.size());
    if (is_new) names_.push_back(words.folded()[i]);
    of_spelling_.emplace(words.spellings()[i], category->second);
  }
}

std::vector<int> Categories::Answering(std::string_view word) const {
  std::vector<Answer> answers = *words_.AnswersTo(word);
  std::ranges::stable_sort(answers, std::greater(), &Answer::closeness);
  std::vector<int> categories;
  for (const Answer& answer : answers) {
    const int category = of_spelling_.at(answer.spelling);
    if (!answer.guesses_only && !std::ranges::contains(categories, category)) categories.push_back(category);
  }
  return categories;
}

void Categories::ForEachPhoto(const Monitor& monitor, const std::function<void(const PhotoInstances&)>& visit) const {
  std::vector<NumberedObject> instances;
  for (std::uint32_t part = 0; part < index_.parts.size(); ++part) {
    const Segment& segment = *index_.parts[part].segment;
    const auto [first, end] = segment.TermsOf(TermKind::kWord);
    std::vector<int> categories;
    for (TermId term = first; term < end; ++term) categories.push_back(of_spelling_.at(segment.Spelling(term)));
    ForEachBit(index_.parts[part].live, [&](std::uint32_t document) {
      if (document % 1024 == 0) monitor.ThrowIfStopping();
      const DocumentView view = segment.View(document);
      instances.clear();
      for (std::uint32_t i = 0; i < view.entries.size(); ++i) {
        const Entry& entry = view.entries[i];
        const bool is_alias = i > 0 && view.entries[i - 1].object == entry.object;
        if (!entry.Located() || !entry.Sure() || is_alias) continue;
        instances.push_back({categories[entry.term - first], entry.extent.Unpack(), entry.Confidence(), i});
      }
      visit({part, document, view, instances});
    });
  }
}

Priors Categories::LearnPriors(std::vector<Relation> relations, const Monitor& monitor) const {
  Priors priors(std::move(relations));
  ForEachPhoto(monitor, [&](const PhotoInstances& photo) { priors.AddPhoto(photo.instances); });
  return priors;
}

}  // namespace wherein
