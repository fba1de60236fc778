#include "server/game/scoring.hpp"

#include <algorithm>

namespace parley::game {
namespace {

using protocol::CaseResult;
using protocol::Place;

double score_group(const protocol::Group& group, const std::vector<Place>& places,
                   const std::vector<CaseResult>& results) {
  const auto size = std::ranges::count(places, group.name, &Place::group);
  double sum = 0;
  for (const CaseResult& result : results) {
    if (result.place->group == group.name) sum += result.score;
  }
  // Full marks never pass through a division, which could leave 99.999...
  const double full = 100.0 * static_cast<double>(size);
  if (sum == full) return group.max_score;
  return group.scoring == protocol::Scoring::sum ? group.max_score * sum / full : 0;
}

}  // namespace

std::vector<Place> places_of(const protocol::Manifest& manifest, const Suite& suite) {
  std::vector<Place> places;
  places.reserve(suite.size());
  for (const SuiteCase& item : suite) {
    places.push_back(
        {static_cast<int>(places.size()), manifest.groups.at(item.group).name, item.hidden});
  }
  return places;
}

protocol::Report score_suite(const protocol::Manifest& manifest, const std::vector<Place>& places,
                             std::vector<CaseResult> results) {
  std::ranges::sort(results, {},
                    [](const CaseResult& result) { return result.place.value().index; });
  protocol::Report report{.task = manifest.id};
  for (const protocol::Group& group : manifest.groups) {
    report.groups.push_back({group.name, score_group(group, places, results), group.max_score});
    report.score += report.groups.back().score;
  }
  const auto lost = std::ranges::find_if(
      results, [](const CaseResult& result) { return result.verdict != Verdict::accepted; });
  if (lost != results.end()) {
    report.verdict = lost->verdict;
  } else {
    report.verdict = results.size() == places.size() ? Verdict::accepted : Verdict::abandoned;
  }
  report.cases = std::move(results);
  return report;
}

protocol::Report score_single_case(const protocol::Manifest& manifest, CaseResult result) {
  return {.task = manifest.id,
          .verdict = result.verdict,
          .score = result.score,
          .cases = {std::move(result)}};
}

}  // namespace parley::game
