// Uploads joins the store to the judge. A submission is committed before it is acknowledged, and
// its whole result in one later transaction, so each gets exactly one result whatever crashes
// between.
#pragma once

#include <optional>
#include <string>

#include "server/judge/pool.hpp"
#include "server/judge/workshop.hpp"
#include "server/net/recorder.hpp"
#include "server/store/uploads.hpp"

namespace parley::net {

class Uploads {
 public:
  // Resumes the queue that is in the store. With no workshop, uploads are refused.
  Uploads(const game::Catalog& catalog, store::Store& store, Recorder& recorder, game::Clock clock,
          std::unique_ptr<judge::Workshop> workshop, int judges);

  // Why uploads are refused, all of them or those in one language. It may wait for a trial.
  judge::Problem problem(const runner::Language* language = nullptr) const;

  // Waits for the commit. Refuses what cannot be judged, and what would overfill the queue.
  protocol::Expected<> accept(const store::Upload& upload);

  std::optional<judge::Progress> progress_of(const store::Attempt& attempt) const;
  std::size_t queue_size() const { return pool_.size(); }

 private:
  void work_on(const std::string& id, const judge::OnProgress& on_progress);
  void judge_and_store(const std::string& id, const judge::OnProgress& on_progress);
  judge::Job job_for(const store::Upload& upload) const;
  judge::JobResult judge_with_retries(const judge::Job& job, const judge::OnProgress& on_progress);

  const game::Catalog& catalog_;
  store::Store& store_;
  Recorder& recorder_;
  game::Clock clock_;
  std::unique_ptr<judge::Workshop> workshop_;
  judge::Pool pool_;
};

}  // namespace parley::net
