#include "server/api/replays.hpp"

namespace parley::api {

Expected<task::Replay> replay_of(const task::Catalog& catalog, const task::SessionRecord& record) {
  return catalog.find(record.task, record.task_version).and_then([&](const task::Task* task) {
    return replay(*task, record);
  });
}

void add_replay(Json& json, const task::Catalog& catalog, const task::SessionRecord& record) {
  const auto replayed = replay_of(catalog, record);
  if (!replayed) return;
  Json& frames = json["frames"] = Json::array();
  for (const task::Frame& frame : replayed->frames) {
    frames.push_back({{"score", protocol::score_json(frame.attainable_score)},
                      {"drawing", Json::parse(frame.drawing)}});
  }
  json["scene"] = Json::parse(replayed->scene);
  protocol::put_if(json, "first_mistake", replayed->first_mistake);
}

}  // namespace parley::api
