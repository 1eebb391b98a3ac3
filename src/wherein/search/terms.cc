#include "wherein/search/terms.h"

#include "wherein/lexicon/spelling.h"

namespace wherein {

TermSet::TermSet(const Segment& segment, std::span<const Answer> answers) {
  std::vector<Member> found;
  for (const Answer& answer : answers) {
    if (const auto term = segment.FindTerm(TermKind::kWord, answer.spelling)) {
      found.push_back({*term, answer.closeness, answer.guesses_only});
    }
  }
  std::ranges::sort(
      found, {}, [](const Member& member) { return std::tuple(member.term, member.guesses_only, -member.closeness); });
  for (const Member& member : found) {
    if (members_.empty() || members_.back().term != member.term) Add(member);
  }
}

TermSet TermSet::Folders(const Segment& segment, std::string_view name) {
  std::string wanted = Fold(name);
  if (!wanted.ends_with('/')) wanted += '/';
  if (!wanted.starts_with('/')) wanted.insert(0, "/");
  TermSet folders;
  const auto [first, end] = segment.TermsOf(TermKind::kFolder);
  for (TermId term = first; term < end; ++term) {
    if (('/' + Fold(segment.Spelling(term)) + '/').contains(wanted)) folders.Add({term});
  }
  return folders;
}

void TermSet::Add(const Member& member) {
  members_.push_back(member);
  sieve_ |= BitOf(member.term);
}

}  // namespace wherein
