// The tasks that a server offers, and its records of them. These functions block, and throw
// Failure.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "client/sdk/address.hpp"
#include "protocol/json.hpp"
#include "protocol/manifest.hpp"

namespace parley::sdk {

struct Task {
  protocol::Manifest manifest;
  std::string statement;             // Markdown
  bool is_statement_closed = false;  // until its contest starts; `statement` then only says so
  protocol::Json details;            // the whole answer; see `package_task` in protocol/schema.json
};

std::vector<protocol::Manifest> tasks(const Server& server);
// The same as JSON, each package with the fields of `package_task` that describe a solution.
protocol::Json tasks_with_solutions(const Server& server);
Task task(const Server& server, std::string_view id);

// One for each language that the task takes, as the schema's `starter`.
protocol::Json starters(const Server& server, std::string_view id);

// The stored record of a session, as docs/protocol.md describes it.
protocol::Json record(const Server& server, std::string_view id);

// Each gives a file to `take`, a block at a time.
using TakeBlock = std::function<void(std::string_view)>;
void read_attachment(const Server& server, std::string_view task, std::string_view name,
                     const TakeBlock& take);
void read_pdf(const Server& server, std::string_view task, std::string_view language,
              const TakeBlock& take);
// `part` is one of the record's `downloads`.
void read_case_file(const Server& server, std::string_view session, std::string_view part,
                    const TakeBlock& take);

}  // namespace parley::sdk
