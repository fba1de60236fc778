#include <spdlog/spdlog.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <optional>
#include <stdexcept>

#include "protocol/text.hpp"
#include "server/api/routes.hpp"
#include "server/base/clock.hpp"
#include "server/cli/announcement.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/contest_files.hpp"
#include "server/cli/named_tasks.hpp"
#include "server/cli/workers.hpp"
#include "server/cluster/coverage.hpp"
#include "server/cluster/dispatcher.hpp"
#include "server/cluster/overview.hpp"
#include "server/contest/acts.hpp"
#include "server/contest/task_use.hpp"
#include "server/contest/timekeeper.hpp"
#include "server/contest/warnings.hpp"
#include "server/net/server.hpp"
#include "server/play/lobby.hpp"
#include "server/store/attempts.hpp"
#include "server/store/forbid_sql.hpp"
#include "server/store/journal.hpp"
#include "server/store/ranked.hpp"
#include "server/submissions/local_queue.hpp"
#include "server/submissions/worker.hpp"

namespace parley::cli {
namespace {

void warn_of_closed_tasks(const contest::Definition& definition,
                          const submissions::Uploads& uploads) {
  for (const contest::ContestTask& task : definition.tasks) {
    if (task.accepts_remote) continue;
    if (const judge::Problem problem = uploads.judges().problem(nullptr)) {
      spdlog::warn("contest {}: {} takes only uploads, so nobody can attempt it: {}", definition.id,
                   task.id, *problem);
    }
  }
}

void load_contests(store::Database& database, const std::vector<contest::Definition>& definitions,
                   base::Time now) {
  for (const contest::Definition& definition : definitions) {
    for (const std::string& note : contest::load_contest(database, definition, now))
      spdlog::warn("contest {}: {}", definition.id, note);
  }
  for (const contest::Contest& contest : contest::all_contests(database)) {
    for (const std::string& warning : contest::warnings_of(database, contest, now))
      spdlog::warn("contest {}: {}", contest.definition.id, protocol::printable(warning));
    if (!contest.is_sealed(now)) continue;
    for (const std::string& warning : contest::missing_tasks(database, contest))
      spdlog::warn("contest {}: {}", contest.definition.id, warning);
  }
}

// Null if the server is to run no programs. Workers take only uploads and runs, so a server that
// has them still adds packages and plays them live by itself.
std::unique_ptr<judge::CheckedJudge> open_judge(const library::Library& library,
                                                const ServeOptions& options,
                                                const cluster::Access& access) {
  if (options.judges == 0 && access.url.empty()) return nullptr;
  sandbox::SandboxSettings sandbox = library.sandbox_settings(options.cgroup);
  if (!options.tls_key_file.empty()) sandbox.secrets.emplace_back(options.tls_key_file);
  sandbox.secrets.insert(sandbox.secrets.end(), access.secret_files.begin(),
                         access.secret_files.end());
  return std::make_unique<judge::CheckedJudge>(library.catalog(), library.folder().work_folder(),
                                               sandbox, access.url.empty());
}

void fill_library(library::Library& library, NamedTasks& named, judge::CheckedJudge* checked_judge,
                  const ServeOptions& options) {
  const auto is_untimed = [](const task::Task* task) { return task->spec().timing.has_value(); };
  const bool has_work =
      named.has_packages() || std::ranges::any_of(library.catalog().tasks(), is_untimed);
  const bool can_judge = has_work && checked_judge != nullptr && !checked_judge->settle_sandbox();
  const library::AddOptions adding{.judge = can_judge ? checked_judge : nullptr,
                                   .threads = std::max(1, options.judges),
                                   .is_served = true,
                                   .keeps_package = !options.is_offline};
  for (const std::string& sentence : named.add_to(library, adding)) spdlog::info("{}", sentence);
  if (can_judge) library.measure_time_limits(adding);
  library.remove_leftovers();
}

submissions::Judges judges_of(judge::CheckedJudge* checked_judge, submissions::JobQueue& queue,
                              submissions::JobQueue& hidden_queue) {
  const auto problem = [=](const languages::Language* language) -> judge::Problem {
    if (checked_judge == nullptr) return judge::why_no_judge;
    return language == nullptr ? checked_judge->present_problem()
                               : checked_judge->problem_with(*language);
  };
  const auto reason_to_refuse = [=](const languages::Language& language) -> judge::Problem {
    if (checked_judge == nullptr) return judge::why_no_judge;
    // A busy machine may take longer to try a language than a client waits for its receipt.
    return checked_judge->reason_to_refuse(language, std::chrono::seconds(3));
  };
  const auto known_problem = [=](const languages::Language& language) -> judge::Problem {
    if (checked_judge == nullptr) return judge::why_no_judge;
    return checked_judge->known_problem_with(language);
  };
  return {queue, hidden_queue, problem, reason_to_refuse, known_problem};
}

std::optional<net::Certificate> given_certificate(const ServeOptions& options) {
  if (options.tls_certificate_file.empty() && options.tls_key_file.empty()) return std::nullopt;
  if (options.plain_http)
    throw std::runtime_error("give either --plain-http, or --tls-cert and --tls-key");
  if (options.tls_certificate_file.empty() || options.tls_key_file.empty())
    throw std::runtime_error("give both --tls-cert and --tls-key; they may name one file");
  return net::Certificate(options.tls_certificate_file, options.tls_key_file);
}

}  // namespace

int serve(const std::filesystem::path& data, ServeOptions options) {
  // A closed pipe or a full file is an error for whoever writes to it, not the server's end.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  const cluster::Access access = cluster::access_for(options.queue, cluster::Role::server);
  const bool has_queue = !access.url.empty();
  store::limit_logged_errors();
  std::optional<net::Certificate> certificate = given_certificate(options);
  NamedTasks named(data);
  for (const std::string& path : options.packages) named.load(path, options.package, true);
  const auto contests = read_contest_files(options.contest_files, named);

  fit_to_open_files(options);
  options.net.max_thinking_time = options.play.deadlines.move;
  play::Metrics metrics;
  const auto server = net::Server::listen(options.net, metrics.connections);
  const auto folder = store::DataFolder::create(data);
  const store::ServerLock lock(folder);
  folder.open().check_integrity();
  library::Library library(folder);
  const auto checked_judge = open_judge(library, options, access);
  fill_library(library, named, checked_judge.get(), options);
  const auto in_bytes = [](double mib) { return static_cast<std::int64_t>(mib * (1U << 20U)); };
  const store::Quotas quotas{in_bytes(options.guest_quota_mib),
                             in_bytes(options.account_quota_mib)};
  store::Journal journal(folder, quotas);
  store::Store store(folder, quotas);
  contest::Timekeeper timekeeper(store, contest::clocks_from(options.clock_file));
  const base::Clock clock = [&timekeeper] { return timekeeper.now(); };
  if (!certificate && !options.plain_http && !server->is_on_loopback())
    certificate = net::Certificate::own(folder.certificate_file());
  store.write([&](store::Database& database) {
    store::interrupt_attempts(database);
    store::prepare_ranked_key(database);
    load_contests(database, contests, clock());
  });

  play::Recorder recorder(store, journal, metrics, *server);
  const base::Clock steady_clock =
      options.clock_file.empty() ? base::steady_time : base::clock_from(options.clock_file);
  play::Lobby lobby({library.catalog(), options.play, options.net, clock, store, recorder, metrics,
                     checked_judge.get(), steady_clock});

  judge::CheckedJudge* own_judge = options.judges > 0 ? checked_judge.get() : nullptr;
  if (has_queue) options.fleet.reference_file = folder.path() / "reference-machine.json";
  cluster::Fleet fleet(base::steady_time, own_judge, options.judges, options.fleet);
  const int hidden_judges = submissions::hidden_judges_for(options.judges);
  submissions::LocalQueue queue(options.judges, base::steady_time);
  submissions::LocalQueue hidden_queue(hidden_judges, base::steady_time);
  const submissions::Judges own_judges = judges_of(own_judge, queue, hidden_queue);
  std::atomic<int> erasures = 0;
  // Its delays run on the machine's clock, since a rehearsal's may stand still.
  submissions::Uploads uploads(
      {store, library.catalog(), has_queue ? cluster::with_workers(own_judges, fleet) : own_judges,
       clock, base::steady_time, std::bind_front(&play::Recorder::tell_of, &recorder), [&] {
         ++erasures;
         if (checked_judge) checked_judge->forget_builds();
       }});
  std::optional<cluster::Dispatcher> dispatcher;
  if (has_queue) {
    dispatcher.emplace(cluster::Dispatcher::Context{
        access, fleet, [&fleet] { return fleet.own_pool(); }, queue, hidden_queue, store,
        store::BlobFolder(folder.blobs_folder()), erasures});
  }
  const auto judge_job =
      fleet.own_meter().counting(std::bind_front(submissions::judge_or_wait, own_judge));
  const submissions::Worker hidden_worker(hidden_queue, hidden_judges, judge_job);
  const submissions::Worker worker(queue, options.judges, judge_job);
  const std::jthread polling(std::bind_front(&submissions::Uploads::poll_every_second, &uploads));
  // It leaves half of the cores to uploads.
  library::Jobs library_jobs(library, checked_judge.get(), std::max(1, options.judges / 2));

  const auto overview = [&] {
    return cluster::overview_json(fleet, uploads.judges(),
                                  dispatcher ? dispatcher->problem() : std::nullopt);
  };
  const OverviewFile overview_file(folder, overview);

  const api::Context context{
      .store = store,
      .catalog = library.catalog(),
      .library = library,
      .library_jobs = library_jobs,
      .uploads = uploads,
      .metrics = metrics,
      .workers = overview,
      .clock = clock,
      .steady_clock = steady_clock,
      .max_name_characters = options.play.max_name_characters,
      .max_seed_bytes = options.net.max_message_bytes,  // as over the WebSocket
      .is_offline = options.is_offline,
      .classroom_urls = server->classroom_urls(certificate ? "https" : "http"),
      .fingerprint = certificate ? std::optional(certificate->fingerprint()) : std::nullopt};
  const net::Router router = api::make_router(context);

  if (!has_queue) {
    for (const auto& definition : contests) warn_of_closed_tasks(definition, uploads);
  }
  announce(folder, server->url(), context.classroom_urls, context.fingerprint);
  spdlog::info("results are kept in {}", std::filesystem::absolute(data).string());
  const store::ForbidSql on_the_network_thread;
  server->run(router, lobby, certificate ? &*certificate : nullptr);
  return 0;
}

}  // namespace parley::cli
