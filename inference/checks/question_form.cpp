#include "inference/checks/question_form.h"

#include <algorithm>
#include <ranges>
#include <span>

#include "inference/checks/findings.h"

namespace radask {
namespace {

using WordSpan = std::span<const Word>;

const WordList articles("a an the");
const WordList asking("what which where whereabouts how why when who whose");
const WordList connectives("or vs versus");
const WordList commands("describe name list tell locate explain specify give state");
const WordList auxiliaries("is are was were do does did can could has have had will would should may might");
const WordList ofPresence("there any anything evidence sign see rule");

const WordList aspects(
    "diagnosis differential impression finding disease pathology abnormality cause etiology location "
    "position site side size shape color shade density intensity number count type kind orientation region "
    "part system organ modality plane weighting sequence function treatment prevention symptom");

bool has(WordSpan words, const Word& word) { return std::ranges::count(words, word.stem, &Word::stem) > 0; }

bool hasAny(WordSpan words, const WordList& list) {
  return std::ranges::any_of(words, [&](const Word& word) { return list.has(word); });
}

WordSpan opening(const Words& words, std::size_t count) {
  return WordSpan(words).first(std::min(count, words.size()));
}

/// "In which plane…" and "Can you describe…" ask for more than yes or no; "Is it the organ which…" does not.
bool asksOpenly(const Words& clause) {
  const bool isRequest = clause.size() > 2 && auxiliaries.has(clause[0]) && clause[1].text == "you";
  if (auxiliaries.has(clause[0]) && !isRequest) return false;
  return hasAny(isRequest ? opening(clause, 5) : clause, asking) ||
         hasAny(opening(clause, isRequest ? 4 : 2), commands);
}

bool asksYesOrNo(const Words& clause) { return auxiliaries.has(clause[0]) || ofPresence.has(clause[0]); }

/// "Liver seen?" and "Lungs normal?" leave out their verb.
bool endsInAState(const Words& words) {
  static const WordList states(
      "present seen shown visible visualized included fov normal abnormal healthy unremarkable ok");
  return words.size() > 1 && states.has(words.back()) && !hasAny(words, aspects);
}

/// "Pneumothorax?" asks whether there is one. "Diagnosis?" and "Size of the mass?" do not.
bool isBareFinding(std::string_view question) {
  const auto words = wordsOf(question);
  return words.size() <= 4 && !hasAny(words, aspects) && !findingIn(question).empty();
}

/// The word nearest to "or" that the other options do not have: t1 and t2 in "T1 weighted or T2 weighted".
template <typename Side>
Word tellingWord(const Side& side, const std::vector<WordSpan>& others) {
  const auto tells = [&](const Word& word) {
    return !articles.has(word) &&
           std::ranges::none_of(others, [&](WordSpan other) { return has(other, word); });
  };
  const auto found = std::ranges::find_if(side, tells);
  return found == side.end() ? side.front() : *found;
}

/// One word for each option in "a, b or c".
Words optionsIn(const std::vector<Words>& clauses) {
  const auto isOr = [](const Word& word) { return connectives.has(word); };
  const auto last =
      std::ranges::find_if(clauses, [&](const Words& clause) { return std::ranges::any_of(clause, isOr); });
  if (last == clauses.end()) return {};
  const auto connective = std::ranges::find_if(*last, isOr);
  const WordSpan before(last->begin(), connective), after(connective + 1, last->end());
  if (after.empty() || after.front().text == "not") return {};

  const auto first = std::ranges::find_if(clauses.begin(), last, asksYesOrNo);
  const auto listed = first != last || last == clauses.begin() ? first : clauses.begin() + 1;
  std::vector<WordSpan> sides(listed, last);
  if (!before.empty()) sides.push_back(before);
  if (sides.empty()) return {};
  Words options;
  for (std::size_t side = 0; side < sides.size(); ++side) {
    auto others = sides;
    others[side] = after;
    options.push_back(tellingWord(sides[side] | std::views::reverse, others));
  }
  options.push_back(tellingWord(after, sides));
  return options;
}

}  // namespace

QuestionReader::QuestionReader(const std::vector<KnownAnswer>& answers) {
  for (const auto& answer : answers) {
    std::erase_if(answers_.emplace_back(wordsOf(answer.label)),
                  [](const Word& word) { return articles.has(word); });
  }
}

bool QuestionReader::isJust(int answer, std::string_view word) const {
  return answers_[answer].size() == 1 && answers_[answer].front().text == word;
}

Reading QuestionReader::operator()(std::string_view question) const {
  const auto clauses = clausesOf(question);
  const bool isOpen = std::ranges::any_of(clauses, asksOpenly);
  const auto closed = isOpen ? clauses.end() : std::ranges::find_if(clauses, asksYesOrNo);
  // "Is there a fracture or a dislocation?" asks whether there is either.
  const bool asksPresence = closed != clauses.end() && hasAny(opening(*closed, 4), ofPresence);
  if (const auto options = optionsIn(clauses); !options.empty() && !asksPresence) {
    auto choice = readChoice(wordsOf(question), options);
    // "Which organ or structure is this?" offers no choice.
    if (choice.unknownOption.empty() || !isOpen || clauses.size() > 1) return choice;
  }
  if (closed == clauses.end() && (isOpen || !(isBareFinding(question) || endsInAState(wordsOf(question)))))
    return {};

  Reading reading{QuestionForm::YesOrNo};
  for (int answer = 0; answer < std::ssize(answers_); ++answer) {
    if (isYesOrNo(answer)) reading.fitting.push_back(answer);
  }
  if (reading.fitting.size() < 2) reading.fitting.clear();
  return reading;
}

Reading QuestionReader::readChoice(const Words& question, const Words& options) const {
  std::set<int> fitting;
  for (const auto& option : options) {
    bool isKnown = false;
    for (int answer = 0; answer < std::ssize(answers_); ++answer) {
      const auto& words = answers_[answer];
      if (!has(words, option) ||
          !std::ranges::all_of(words, [&](const Word& word) { return has(question, word); }))
        continue;
      fitting.insert(answer);
      isKnown = true;
    }
    if (!isKnown) return {.form = QuestionForm::Choice, .unknownOption = option.text};
  }
  return {QuestionForm::Choice, {fitting.begin(), fitting.end()}};
}

}  // namespace radask
